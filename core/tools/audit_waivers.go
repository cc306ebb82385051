package tools

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/signoff"
	"copilot-review-reader/core/rules/weakening"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// This file gathers the waivers of an audit, and records those that a person allows.

func (a *audit) ofClosings() (waivers []model.Waiver) {
	p := a.pull
	var claimed []*model.Comment
	for _, c := range a.comments {
		closing, isKnown := p.ClosingOf(c)
		switch {
		case !isKnown || c.IsFixLost:
		case c.IsClosedByUs:
			a.neededFiles = append(a.neededFiles, p.fixes().unpushed[c.ID]...)
			if signoff.NeedsEvidence(c, closing) {
				claimed = append(claimed, c)
			}
		case c.IsOpen() && a.Keeps == KeepsAll && closing.At.Before(a.Now.Add(-longestWrite)): // somebody has reopened it
			p.Record.Forget(&a.batch, c.ID)
		}
	}

	var unmet []*model.Comment
	for i, e := range a.Evidence(p, claimed, p.Code.Committed) {
		if closing, _ := p.ClosingOf(claimed[i]); !e.Shows(closing.Outcome) {
			unmet = append(unmet, claimed[i])
		}
	}
	for i, e := range a.Evidence(p, unmet, p.Code.Current) {
		if closing, _ := p.ClosingOf(unmet[i]); e.Shows(closing.Outcome) && len(e.Fix) > 0 {
			a.neededFiles = slices.Concat(a.neededFiles, filesOf(e.Fix), e.Files)
		} else {
			waivers = append(waivers, signoff.OfClosing(unmet[i], closing, e.Where))
		}
	}
	return waivers
}

// longestWrite is how long after its start a resolve may still be closing comments that a status has just read as open.
const longestWrite = 15 * time.Minute

func (a *audit) ofWeakenings() (waivers []model.Waiver) {
	p := a.pull
	if len(a.watch.Weakenings) == 0 {
		return nil
	}
	newest := p.Code.Newest()
	standing := signoff.Standing(a.watch, func(since string) []model.Weakening { return weakeningsBetween(p, since, newest) })
	if newest == p.Head { // what is only mended here may never be pushed
		a.watch.Weakenings = standing
	}
	for _, w := range standing {
		waivers = append(waivers, signoff.OfWeakening(w, newest))
	}
	return waivers
}

// weakeningsTable has what was found between two commits.
var weakeningsTable = host.TableSpec{Name: "weakenings"}

func weakeningsBetween(p *Pull, since, last string) (found []model.Weakening) {
	if since == last {
		return nil
	}
	table, key := p.Table(weakeningsTable), text.Digest(since, last, p.Base.Tip)
	if table.Get(key, &found) {
		return found
	}
	var edited []change.Edited
	isWhole := false
	if span := p.Code.Span(since, last); span != nil {
		edited, isWhole = span.Edited(weakening.MayTest)
	}
	if !isWhole {
		return []model.Weakening{{ID: text.Digest(since), Kind: model.NotCompared, Since: since}}
	}
	found = append([]model.Weakening{}, weakening.Find(edited)...)
	for i := range found {
		found[i].Since = since
	}
	table.Put(key, found)
	return found
}

func (a *audit) ofChecks() (waivers []model.Waiver) {
	p := a.pull
	if a.facts.AreChecksOver(a.Now) {
		waivers = signoff.OfVanished(a.watch, a.facts.Checks.Value)
	}
	for _, c := range a.facts.Declined() {
		d, _ := p.Declination(c.Identity())
		waivers = append(waivers, signoff.OfDeclined(p.PullRequest, c, d))
	}
	for _, c := range a.facts.Inherited() {
		if !c.IsCancelledByBase { // the failure that cancelled it names it
			waivers = append(waivers, signoff.OfInherited(p.PullRequest, c))
		}
	}
	return waivers
}

// withoutAllowed records an approval as an acceptance, or the next push would bring its waivers back.
func (a *audit) withoutAllowed(waivers []model.Waiver) []model.Waiver {
	p := a.pull
	approvedAt := p.Discussion.HeadApprovedAt()
	return slices.DeleteFunc(waivers, func(w model.Waiver) bool {
		if version, _ := p.Record.Accepted().Get(w.ID); version == w.Version {
			return true
		}
		if signoff.IsApproved(w, approvedAt, p.Code == nil || p.Code.Newest() == p.Head) {
			p.Record.Accepted().Put(&a.batch, w.ID, w.Version)
			return true
		}
		return signoff.HoldsForRepository(w) && a.isAcceptedInRepository(w.Check)
	})
}

func inheritedKey(p *Pull, c model.Check) string {
	return strings.ToLower(p.Route()) + " " + c.Identity()
}

// isAcceptedInRepository asks for the base's history only if the base has run the check again since it last did so.
func (a *audit) isAcceptedInRepository(c model.Check) bool {
	table, key := a.pull.Journal.Inherited(), inheritedKey(a.pull, c)
	failedAt, isAccepted := table.Get(key)
	if !isAccepted || c.BaseFailedAt <= failedAt {
		return isAccepted
	}
	base, _, err := a.pull.History.OfBase(slices.Max(baseDepths))
	switch {
	case err != nil:
		return false
	case ci.HasPassedSince(c, ci.CurrentOnEach(base), failedAt):
		table.Remove(&a.batch, key)
		return false
	}
	table.Put(&a.batch, key, c.BaseFailedAt)
	return true
}

// place gives each waiver the file and the line at which it is now.
func (a *audit) place() {
	var comments []*model.Comment
	for _, w := range a.waivers {
		if w.Comment != nil {
			comments = append(comments, w.Comment)
		}
	}
	placed := map[string]*model.Placed{}
	for _, c := range a.List(comments, Selection{WithResolved: true, IsUnmerged: true}).Placed {
		placed[c.ID] = c
	}
	for i, w := range a.waivers {
		if c := placed[w.ID]; c != nil {
			a.waivers[i].File, a.waivers[i].Line = c.File, c.Line
		} else if w.Weakening.Path != "" {
			a.waivers[i].File = a.Display(paths.Join(a.pull.root(), w.Weakening.Path))
		}
	}
}

// Accept records that a person has allowed waivers of p.
func (p *Pull) Accept(waivers []model.Waiver) {
	var batch host.Batch
	for _, w := range waivers {
		if signoff.HoldsForRepository(w) {
			p.Journal.Inherited().Put(&batch, inheritedKey(p, w.Check), w.Check.BaseFailedAt)
		} else {
			p.Record.Accepted().Put(&batch, w.ID, w.Version)
		}
	}
	batch.Store()
}

// Withdraw undoes Accept for the waivers with these ids. checks are those of p's head.
func (p *Pull) Withdraw(ids []string, checks []model.Check) {
	var batch host.Batch
	for _, id := range ids {
		p.Record.Accepted().Remove(&batch, id)
	}
	for _, c := range checks {
		if slices.Contains(ids, ci.CommentID(p.Ref, c)) {
			p.Journal.Inherited().Remove(&batch, inheritedKey(p, c))
		}
	}
	batch.Store()
}
