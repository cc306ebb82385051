package tools

import (
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/signoff"
)

// audit is one look at what our side has done to an open pull request. It brings the journal's watch up to date, and
// gives the waivers.
type audit struct {
	*Survey
	pull     *Pull
	facts    *readiness.Pull
	comments []*model.Comment
	watch    model.Watch
	// batch holds all that this look would write.
	batch host.Batch
	// windsUp is set if this look is the last of a following.
	windsUp bool

	waivers []model.Waiver
	// neededFiles must be committed if they have changes.
	neededFiles []string
	failures    note.List
}

func (v *Survey) audit(p *Pull, facts *readiness.Pull, comments []*model.Comment) *audit {
	a := &audit{Survey: v, pull: p, facts: facts, watch: p.Record.Watch()}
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
	w := &a.watch
	if a.following() == nil && w.Until.After(a.Now) { // another process may have begun it while GitHub was answering
		delete(a.followed, a.pull.Journal)
	}
	f := a.following()
	if f == nil && w.Until.After(a.Now) && !store.IsInDoubt(a.Host) { // or a look has written over its end
		w.Until = a.Now.UTC()
	}
	if isWhole := a.pull.HasAllPosts && !a.Notes.HasFailure(); w.IsOpen && isWhole && !a.Now.Before(w.Until) {
		a.observe()
		signoff.Close(w)
		a.windsUp = true
	}
	if f != nil && !w.IsOpen && a.pull.HasAllPosts {
		signoff.Begin(w, a.Now.UTC(), a.pull.Code.Newest(), a.comments)
		w.Until = f.Until
	}
	if w.IsOpen && a.Now.Before(w.Until) {
		if f != nil {
			w.Until = f.Until
		}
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
		_, isKnown := p.ClosingOf(c)
		return isKnown
	})
	for i, e := range a.Evidence(p, closed, p.Code.Current) {
		closing := a.NewClosing(p, closed[i], closed[i].Outcome)
		closing.WasFollowed, closing.ByClick = true, false
		p.closings()[closed[i].ID] = signoff.WithFix(closing, e)
		p.Record.Noticed().Put(&a.batch, closed[i].ID, p.closings()[closed[i].ID])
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
