package readiness

import (
	"cmp"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
)

// Evidence is a pull request that was read with its checks and its standing. None of it needs a clone.
type Evidence struct {
	*turns.Discussion
	// Reports lacks the caller's own job, which OwnJob names.
	Reports model.CheckReports
	OwnJob  string
	// Counting has the checks that count, compared with the base's.
	Counting []model.Check
	Push     Push
	// HeadWhenAsked returns the head at the time when this tool posted a command to a bot, or "" for any other post.
	HeadWhenAsked func(postID string) string
}

// PushOf has the signs of a push that GitHub gives. A clone and a wait can add theirs.
func PushOf(p *model.PullRequest) Push {
	return Push{Head: p.Head, CommittedAt: p.HeadAt, OpenedAt: p.Standing.OpenedAt, UpdatedAt: p.Checks.UpdatedAt}
}

// Facts gives what e shows, and a failure for each part that it lacks.
func (e Evidence) Facts(now time.Time) (p *Pull, failures note.List) {
	standing := e.Standing
	p = &Pull{
		Number: e.Number, Title: standing.Title, Link: e.Link(), Head: e.Head, Base: e.Base.Name, Author: e.Description.Author.Login,
		Stage: e.Stage, Queue: QueueOf(e.PullRequest, e.Reports, now), Stack: standing.Stack, BaseOf: standing.BaseOf,
		Rules: standing.Rules, AwaitsTeam: standing.AwaitsTeam, OwnJob: e.OwnJob, HasAutoMerge: e.HasAutoMerge, RanBefore: standing.RanBefore,
		Branch: e.Branch, HeadRepository: standing.HeadRepository, IsOthers: !e.Description.ByViewer, HasOwnReview: e.OwnReview().At != "",
		PushedAt: e.Push.Latest(now), DoubtEnd: e.Push.DoubtEnd(e.Counting, now),
	}
	gateErr := cmp.Or(standing.Err, e.Checks.QueueErr)
	p.Gate.Value, p.Gate.IsWhole = standing.Gate, gateErr == nil
	if gateErr != nil {
		failures.Add(note.GateUnread{Why: gateErr})
	}
	p.Checks.Value, p.Checks.IsWhole = e.Counting, e.Checks.Err == nil
	if e.Checks.Err != nil {
		failures.Add(note.ChecksUnread{Why: e.Checks.Err})
	}

	head := turns.Head{Commit: e.Head, At: e.Push.ReviewableAt()}
	review := turns.HeadReview{Head: head, Now: now, Checks: e.Counting, HeadWhenAsked: e.HeadWhenAsked}
	p.Reviewers.Value, p.Reviewers.IsWhole = e.Reviewers(standing.Activity.Value, review), e.IsWhole && standing.Activity.IsWhole
	for _, t := range e.Threads {
		if !t.IsResolved {
			p.OpenThreads++
		}
	}
	return p, failures
}

// TallyOf counts comments. unanswered are those that a read of what is unanswered would give, so merged.
func TallyOf(comments []*model.Comment, unanswered []*model.Placed) (t Tally) {
	for _, c := range unanswered {
		if c.Request.EndsWithBot {
			t.BotIDs = append(t.BotIDs, c.ID)
			t.HasBotProse = t.HasBotProse || c.Kind != model.ThreadKind || len(c.Replies) > 0
		} else {
			t.PeopleWaiting = append(t.PeopleWaiting, c.Author)
			for _, reply := range c.Replies {
				t.PeopleWaiting = append(t.PeopleWaiting, reply.Author)
			}
		}
		if c.IsOlder {
			t.OlderIDs = append(t.OlderIDs, c.ID)
			continue
		}
		t.Unanswered++
		t.UnansweredIDs = append(t.UnansweredIDs, c.ID)
	}
	for _, c := range comments {
		if c.Answered && !c.Resolved {
			t.Answered++
		}
		if c.IsFixLost {
			t.LostFixIDs = append(t.LostFixIDs, c.ID)
		}
		if c.AwaitsReply {
			t.AwaitingReply++
			t.AwaitingIDs = append(t.AwaitingIDs, c.ID)
		}
	}
	return t
}
