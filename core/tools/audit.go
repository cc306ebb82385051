package tools

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/signoff"
	"slices"
)

// audit is one look at what our side has done to an open pull request. It brings the journal's watch up to date, and
// gives the waivers.
type audit struct {
	*Survey
	pull     *Pull
	facts    *readiness.Pull
	comments []*model.Comment
	watch    model.Watch
	// noticed has the closings that this look has found. batch holds all that it would write.
	noticed map[string]model.Closing
	batch   host.Batch
	// windsUp is set if this look is the last of a following.
	windsUp bool

	waivers []model.Waiver
	// neededFiles must be committed if they have changes.
	neededFiles []string
	failures    note.List
}

func (v *Survey) audit(p *Pull, facts *readiness.Pull, comments []*model.Comment) *audit {
	a := &audit{Survey: v, pull: p, facts: facts, watch: p.Record.Watch(), noticed: map[string]model.Closing{}}
	a.comments = slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool { return c.Source.IsPrivate() })
	setbacks := v.Traffic.Setbacks
	var waivers []model.Waiver
	if p.Code != nil && p.Head != "" {
		v.audits[p] = a
		a.updateWatch()
		waivers = slices.Concat(a.ofClosings(), a.ofWeakenings())
	}
	a.waivers = a.withoutAllowed(append(waivers, a.ofChecks()...))
	a.place()
	if v.Traffic.Setbacks > setbacks { // what could not be read would pass for no change, or for no pass on the base
		a.failures.Add(note.EvidenceUnread{})
	}
	return a
}

func (a *audit) following() *model.Following { return a.Followed(a.pull.Journal)[a.pull.Link()] }

func (a *audit) updateWatch() {
	w, f := &a.watch, a.following()
	isWhole := a.pull.HasAllPosts && !a.Notes.HasFailure()
	if f == nil && w.Until.After(a.Now) { // a look at the same time has written over its end
		w.Until = a.Now.UTC()
	}
	if w.IsOpen && isWhole && (f == nil || !a.Now.Before(w.Until)) {
		a.observe()
		signoff.Close(w)
		a.windsUp = true
	}
	if f != nil && !w.IsOpen && a.pull.HasAllPosts {
		signoff.Begin(w, a.Now.UTC(), a.pull.Code.Newest(), a.comments)
		w.Until = f.Until
	}
	if f != nil && w.IsOpen && a.Now.Before(w.Until) {
		w.Until = f.Until
		a.observe()
	}
	signoff.ForgetPassed(w, a.facts.Checks.Value)
	a.neededFiles = slices.Clone(w.MadeFiles)
}

// observe notes what has happened during the following.
func (a *audit) observe() {
	p, w := a.pull, &a.watch
	if p.HasAllPosts {
		a.notice(signoff.NoteClosed(w, a.comments))
	}
	last := p.Code.Newest()
	if isOver := a.Now.After(w.Until); isOver && last != w.Start && len(p.Code.Line(last)) > 0 {
		last = signoff.LastCommitIn(*w, p.Code.Line(last))
	}
	signoff.NoteWeakenings(w, weakeningsBetween(p, w.Start, last))
	if a.Now.After(w.Until) {
		return // files and checks do not say since when they have been so
	}

	signoff.NoteFailures(w, a.facts.Failed())
	worktree := w.Worktree
	if f := a.following(); f != nil {
		worktree = f.Worktree
	}
	if worktree == p.Clone.Root && p.IsCheckedOut() {
		if dirty, err := a.cloneOf(p.Clone).dirty(); err == nil {
			signoff.NoteNewFiles(w, worktree, dirty)
		} else {
			a.failures.Add(note.CloneNotCompared{Why: err})
		}
	}
}

// notice records the closings that did not go through us.
func (a *audit) notice(closed []*model.Comment) {
	p := a.pull
	closed = slices.DeleteFunc(closed, func(c *model.Comment) bool {
		_, isKnown := a.closingOf(c)
		return isKnown
	})
	for i, e := range p.Evidence(closed, p.Code.Current) {
		closing := a.NewClosing(p, closed[i], closed[i].Outcome)
		closing.WasFollowed, closing.ByClick = true, false
		a.noticed[closed[i].ID] = signoff.WithFix(closing, e)
		p.Record.Noticed().Put(&a.batch, closed[i].ID, a.noticed[closed[i].ID])
	}
}

func (a *audit) closingOf(c *model.Comment) (model.Closing, bool) {
	if closing, isNew := a.noticed[c.ID]; isNew {
		return closing, true
	}
	return a.pull.Record.ClosingOf(c)
}

// NewClosing is that of c by the caller, now. It has no fix yet.
func (s *Session) NewClosing(p *Pull, c *model.Comment, outcome model.Outcome) model.Closing {
	return model.Closing{
		At: s.Now.UTC(), AskedAt: c.Request.At, Outcome: outcome, After: p.Discussion.LastReviewAt(),
		WasFollowed: s.IsFollowed(p), ByClick: s.Options.ByClick,
	}
}

// conclude writes what the look has found, and says how the last following ended.
func (a *audit) conclude(j readiness.Judgement) *model.Ended {
	w := &a.watch
	if w.Since.IsZero() && a.batch.IsEmpty() {
		return nil
	}
	if !a.Now.After(w.Until) {
		w.Obstacle, w.NeedsPerson = "", j.State == readiness.NeedsPerson
		if len(j.Reasons) > 0 {
			w.Obstacle = j.Reasons[0].Code
		}
	}
	if len(a.failures) > 0 && a.windsUp {
		return signoff.EndOf(*w, a.following() != nil) // the next look winds it up
	}
	if a.Keeps == KeepsAll || a.Keeps == KeepsEnds && a.windsUp {
		if !w.Since.IsZero() {
			a.pull.Record.PutWatch(&a.batch, *w)
		}
		a.batch.Store()
		a.pull.wasAudited = j.State != readiness.Unknown
	}
	return signoff.EndOf(*w, a.following() != nil)
}
