package operations

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

// survey is one look at everything that a status rests on.
type survey struct {
	*session
	harvest
	pulls []*pull.Pull // each has its Checks and its Gate
	// named is the pull request as the caller named it, or "".
	named string
	// blamed holds each pull request's checks once they have been compared with the base's.
	blamed   map[*pull.Pull][]model.Check
	clones   map[*git.Repository]*clone
	followed map[*git.Repository]map[string]model.Following
}

func (s *session) survey(ref *model.Ref) *survey {
	read := func() pull.Reading { return s.readPulls(ref, pull.WithGate, pull.NoPages) }
	everything := turns.Options{IncludeResolved: true, Unanswered: true, WithLeftOut: true}
	v := &survey{session: s, blamed: map[*pull.Pull][]model.Check{}, clones: map[*git.Repository]*clone{}}
	v.followed = map[*git.Repository]map[string]model.Following{}
	s.Host.Parallel(
		func() { v.harvest = s.gather(s.pullSource(read, everything), s.localSource(false)) },
		v.askGitEarly,
		func() { s.Host.Each(len(s.Repositories), func(i int) { v.followedIn(s.Repositories[i]) }) },
	)
	v.pulls = v.reading.Pulls
	if ref != nil && ref.Host != "" {
		v.named = ref.Link()
	} else if ref != nil {
		v.named = strconv.Itoa(ref.Number)
	}
	return v
}

// checksOf returns the checks that count, and says of each failure whether it is the base's.
func (v *survey) checksOf(p *pull.Pull) []model.Check {
	if _, isKnown := v.blamed[p]; !isKnown {
		v.blamed[p] = blame(p, ci.Current(p.Checks.CheckReports), &v.reading.Remarks)
	}
	return v.blamed[p]
}

// facts are those of p, or of the window if p is nil. seenAt is when a wait saw the head change, if it did.
func (v *survey) facts(p *pull.Pull, seenAt time.Time) readiness.Facts {
	comments := slices.DeleteFunc(slices.Clone(v.comments), func(c *model.Comment) bool {
		if c.Source.IsPrivate() {
			return p != nil && !p.IsCheckedOut()
		}
		return p == nil || !p.Discussion.Holds(c.ID)
	})
	f := readiness.Facts{
		Now: v.Now, Failures: slices.Clone(v.notes.Failures), HasNoPull: p == nil && !v.notes.Failed, Named: v.named,
		Comments:           model.Part[readiness.Tally]{Value: v.tally(comments), IsWhole: !v.notes.Failed},
		IsReviewingLocally: v.options.Review.isRunning(),
	}
	if p == nil {
		return f
	}
	isRead := func(err error, what string) bool {
		if err != nil {
			f.Failures = append(f.Failures, fmt.Sprintf("%s: %v.", what, err))
		}
		return err == nil
	}

	push := readiness.Push{
		Head: p.Head, CommittedAt: p.Discussion.HeadAt, OpenedAt: p.Gate.OpenedAt, SeenAt: seenAt, UpdatedAt: p.Checks.UpdatedAt,
		Tracked: readiness.Move(v.lastTracked(p)),
	}
	queue, queueErr := p.Queue()
	f.Pull = &readiness.Pull{
		Number: p.Number, Title: p.Gate.Title, Link: p.Link(), Head: p.Head, Base: p.Gate.Base, Author: p.Discussion.Description.Author.Login,
		Stage: p.Stage, Queue: queue, Stack: p.Gate.Stack, BaseOf: p.Gate.BaseOf, Rules: p.Gate.Rules, AwaitsTeam: p.Gate.AwaitsTeam,
	}
	f.Pull.Gate.Value = p.Gate.Merge
	f.Pull.Gate.IsWhole = isRead(cmp.Or(p.Gate.Err, queueErr), "Whether the pull request can be merged could not be read")
	f.Pull.Checks.Value, f.Pull.OwnJob = v.checksOf(p), p.Checks.OwnJob
	f.Pull.Checks.IsWhole = isRead(p.Checks.Err, "The checks could not be read")
	headReview := p.HeadReview(turns.Head{Commit: p.Head, At: push.ReviewableAt()}, f.Pull.Checks.Value)
	f.Pull.Reviewers.Value = p.Discussion.Reviewers(p.Gate.Activity.Value, headReview)
	f.Pull.Reviewers.IsWhole = p.Discussion.IsWhole && p.Gate.Activity.IsWhole
	if !p.IsOpen() {
		return f
	}

	var err error
	push.LocalHead = p.Repository.Head()
	f.Pull.PushedAt, f.Pull.DoubtEnd = push.Latest(v.Now), push.DoubtEnd(f.Pull.Checks.Value, v.Now)
	f.Pull.Budget = v.budgetOf(p)
	f.Pull.Indecision = recordIndecision(p, f.Pull, v.Now)
	f.Pull.Annotated = p.Annotated(f.Pull.Checks.Value)
	for _, t := range p.Discussion.Threads {
		if !t.IsResolved {
			f.Pull.OpenThreads++
		}
	}
	f.Clone.Value, err = v.compareClone(p, push, comments)
	f.Clone.IsWhole = isRead(err, "The checkout could not be compared with the pull request")
	if f.Pull.IsInGap(v.Now) && len(f.Failures) == 0 {
		f.Pull.Earlier.Value, err = p.Earlier(p.Gate)
		f.Pull.Earlier.IsWhole = isRead(err, "Which checks to expect could not be read")
	}
	return f
}

// recordIndecision keeps the looks in the cache, as a long wait is made of many calls.
func recordIndecision(p *pull.Pull, seen *readiness.Pull, now time.Time) readiness.Indecision {
	if !seen.Gate.IsWhole {
		return readiness.Indecision{} // a failed look neither ends the series nor adds to it
	}
	var before readiness.Indecision
	table, key := p.Repository.Cache("indecision"), p.Ref.String()
	table.Get(key, &before)
	after := before.After(seen, now)
	if after.Head != "" || before.Head != "" {
		table.Put(key, after)
	}
	return after
}

// tally counts what is unanswered as a read would give it, so merged.
func (v *survey) tally(comments []*model.Comment) readiness.Tally {
	unanswered := v.list(comments, selection{omits: isLeftOut, needsLines: noComment}).shown
	t := readiness.Tally{Unanswered: len(unanswered), UnansweredIDs: idsOf(unanswered)}
	for _, c := range unanswered {
		if turns.IsBotFinding(c) {
			t.BotFindingIDs = append(t.BotFindingIDs, c.ID)
		}
	}
	for _, c := range comments {
		if c.Answered && !c.Resolved {
			t.Answered++
		}
		if c.AwaitsReply {
			t.AwaitingReply++
			t.AwaitingIDs = append(t.AwaitingIDs, c.ID)
		}
	}
	return t
}
