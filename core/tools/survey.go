package tools

import (
	"slices"
	"strconv"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github"
)

// Survey is one look at everything that a status rests on. Each of its Pulls has its Checks and its Standing.
type Survey struct {
	*Session
	Gathered
	// named is the pull request as the caller named it, or "".
	named string
	// compared holds each pull request's checks once they have been compared with the base's.
	compared map[*Pull][]model.Check
	audits   map[*Pull]*audit
}

// Survey reads the pull request ref, or if that is nil, the branches'.
func (s *Session) Survey(ref *model.Ref) *Survey {
	v := s.surveyOf(func() Reading { return s.ReadPulls(ref, github.WithStanding, github.NoPages) })
	if ref != nil && ref.Host != "" {
		v.named = ref.Link()
	} else if ref != nil {
		v.named = strconv.Itoa(ref.Number)
	}
	return v
}

// SurveyEntry reads a pull request of an inbox. Its session shares the clones and their journals with s, and counts its own setbacks.
func (s *Session) SurveyEntry(e *github.Entry) *Survey {
	own := *s
	own.GitHub, own.Traffic = e.Source(), &e.Traffic
	own.pulls, own.isOneOfMany = map[model.Ref]*Pull{}, true
	return own.surveyOf(func() Reading { return own.takeIn(own.reader(github.WithStanding, github.NoPages).Listed(e)) })
}

// surveyOf takes pull requests that were read with or without a clone.
func (s *Session) surveyOf(read func() Reading) *Survey {
	everything := turns.Options{IncludeResolved: true, Unanswered: true, WithLeftOut: true}
	v := &Survey{Session: s, compared: map[*Pull][]model.Check{}, audits: map[*Pull]*audit{}}
	s.Host.Parallel(
		func() { v.Gathered = s.Gather(s.PullSource(read, everything), s.local) },
		v.askGitEarly,
		func() { s.Host.Each(len(s.Repositories), func(i int) { s.Followed(s.JournalOf(s.Repositories[i])) }) },
	)
	return v
}

// ChecksOf returns the checks that count, and says of each failure whether it is the base's.
func (v *Survey) ChecksOf(p *Pull) []model.Check {
	if _, isKnown := v.compared[p]; !isKnown {
		v.compared[p] = judgedChecks(p, &v.PullRemarks)
	}
	return v.compared[p]
}

// JudgeEach judges the window itself if it has no pull request. seenAt is when a wait saw the head change, if it did.
func (v *Survey) JudgeEach(seenAt time.Time) (each []readiness.Judgement) {
	if len(v.Pulls) == 0 {
		return []readiness.Judgement{readiness.Judge(v.Facts(nil, seenAt))}
	}
	for _, p := range v.Pulls {
		j := readiness.Judge(v.Facts(p, seenAt))
		if a := v.audits[p]; a != nil {
			j.Facts.Pull.Ended = a.conclude(j)
		}
		each = append(each, j)
	}
	return each
}

// Facts are those of p, or of the window if p is nil.
func (v *Survey) Facts(p *Pull, seenAt time.Time) readiness.Facts {
	comments := slices.DeleteFunc(slices.Clone(v.Comments), func(c *model.Comment) bool {
		if c.Source.IsPrivate() {
			return p != nil && !p.IsCheckedOut()
		}
		return p == nil || !p.Discussion.Holds(c.ID)
	})
	unanswered := v.Unanswered(comments)
	f := readiness.Facts{
		Now: v.Now, Failures: v.Notes.Failures(), HasNoPull: p == nil && !v.Notes.HasFailure(), Named: v.named,
		Comments:           model.Part[readiness.Tally]{Value: readiness.TallyOf(comments, unanswered.Shown), IsWhole: !v.Notes.HasFailure()},
		IsReviewingLocally: v.isReviewingLocally(),
	}
	if p == nil {
		return f
	}

	evidence := v.evidenceOf(p, seenAt)
	var failures note.List
	f.Pull, failures = evidence.Facts(v.Now)
	f.Failures.Add(failures...)
	if !p.IsOpen() {
		return f
	}
	f.Pull.Viewer = viewerOf(p, f.Pull)
	if p.IsCheckedOut() {
		f.Pull.Push = model.PushTarget{Remote: p.PushRemote(), Branch: p.Branch}
	}
	f.Pull.Budget = v.budgetOf(p, f)
	f.HasAgent = v.IsFollowed(p) || v.hasReadUnanswered(p, f.Comments.Value.OlderIDs)
	f.Pull.Indecision = recordIndecision(p, f.Pull, v.Now)
	f.Pull.Annotated = annotatedAmong(p, evidence.Counting)

	var err error
	if f.Pull.IsInGap(v.Now) && len(f.Failures) == 0 {
		f.Pull.Earlier.Value, err = p.History.EarlierNames(p.Base.Tip)
		if f.Pull.Earlier.IsWhole = err == nil; err != nil {
			f.Failures.Add(note.ExpectedChecksUnread{Why: err})
		}
	}

	a := v.audit(p, f.Pull, comments)
	f.Pull.Waivers = model.Part[[]model.Waiver]{Value: a.waivers, IsWhole: len(a.failures) == 0}
	f.Failures.Add(a.failures...)
	f.Clone.Value, err = v.compareClone(p, evidence.Push, comments, unanswered.Placed, a.neededFiles)
	if f.Clone.IsWhole = err == nil; err != nil {
		f.Failures.Add(note.CloneNotCompared{Why: err})
	}
	return f
}

// viewerOf asks GitHub only if an approval is awaited from people, and no post shows whether the user is among them.
func viewerOf(p *Pull, facts *readiness.Pull) string {
	login := p.Discussion.KnownViewer()
	isAwaited := func(r turns.Reviewer) bool { return r.State == turns.Requested }
	if login == "" && facts.Gate.Value.Decision == model.ReviewRequired && slices.ContainsFunc(facts.Reviewers.Value, isAwaited) {
		return p.Viewer()
	}
	return login
}

// hasReadUnanswered holds in doubt. It reads the journal only if there are older comments, as nothing else depends on it.
func (v *Survey) hasReadUnanswered(p *Pull, olderIDs []string) bool {
	return len(olderIDs) > 0 && (p.Journal.HasBegun(p.Link(), olderIDs) || store.IsInDoubt(v.Host))
}

// Unanswered lists them as a read would, so merged, but asks nothing to find their lines.
func (s *Session) Unanswered(comments []*model.Comment) List {
	return s.List(comments, Selection{Omits: IsLeftOut, NeedsLines: func(*model.Comment) bool { return false }})
}

func (v *Survey) evidenceOf(p *Pull, seenAt time.Time) readiness.Evidence {
	push := readiness.PushOf(p.PullRequest)
	push.SeenAt = seenAt
	if p.Clone != nil {
		push.Tracked, push.LocalHead = v.lastTracked(p), p.Clone.Head()
	}
	return readiness.Evidence{
		Discussion: p.Discussion, Reports: p.Reports, OwnJob: p.OwnJob, Counting: v.ChecksOf(p), Push: push,
		HeadWhenAsked: func(postID string) string {
			commit, _ := p.Journal.Commands().Get(postID)
			return commit
		},
	}
}

var indecisionTable = host.TableSpec{Name: "indecision"}

// recordIndecision keeps the looks in the cache, as a long wait is made of many calls.
func recordIndecision(p *Pull, seen *readiness.Pull, now time.Time) readiness.Indecision {
	if !seen.Gate.IsWhole {
		return readiness.Indecision{} // a failed look neither ends the series nor adds to it
	}
	var before readiness.Indecision
	table, key := p.Table(indecisionTable), p.Ref.String()
	table.Get(key, &before)
	after := before.After(seen, now)
	if after.Head != "" || before.Head != "" {
		table.Put(key, after)
	}
	return after
}

// Doubts are the remarks on j that its report does not make itself.
func (v *Survey) Doubts(j readiness.Judgement) (n note.List) {
	if j.Facts.Pull != nil && !j.State.IsOver() {
		n = v.PullRemarks
	}
	if p := j.Facts.Pull; p != nil && len(p.Annotated) > 0 {
		n.Add(note.Annotated{Names: p.Annotated})
	}
	if j.State == readiness.Ready {
		n.Add(v.uncommitted()...)
	}
	return n
}

// WhichOfSeveral says, if the window has several pull requests, that the state is that of only one.
func (v *Survey) WhichOfSeveral() note.List {
	if len(v.Pulls) < 2 {
		return nil
	}
	var several note.SeveralPulls
	for _, p := range v.Pulls {
		several.Pulls = append(several.Pulls, p.Ref)
	}
	return note.List{several}
}
