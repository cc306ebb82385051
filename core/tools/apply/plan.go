package apply

import (
	"slices"

	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/tools"
)

// finder returns an id's placed comment, or why there is none.
type finder func(id string) (*model.Placed, error)

// plan is the edits for some ids, and why the others have none.
type plan struct {
	*tools.Session
	outcomes []present.Outcome
	steps    []step
	// claimed holds the steps, and the suggestions found applied, which an overlapping one must not follow either.
	claimed []step
}

// step is an edit, with the outcome that it will decide.
type step struct {
	patch.Proposal
	outcome *present.Outcome
}

func newPlan(s *tools.Session, ids []string, find finder) *plan {
	p := &plan{Session: s, outcomes: make([]present.Outcome, len(ids))}
	for i, id := range ids {
		o := &p.outcomes[i]
		o.ID = id
		c, err := find(id)
		if err == nil {
			o.File = c.File
			err = p.add(c, o)
		}
		if err != nil {
			p.refuse(o, err)
		}
	}
	return p
}

func (p *plan) refuse(o *present.Outcome, why error) {
	o.Success, o.Status, o.Message = false, present.Refused, p.Caller.Paragraph(note.NotApplied{Why: why})
}

func (p *plan) add(c *model.Placed, o *present.Outcome) error {
	proposal, err := patch.ProposalOf(c, p.File(c.Path))
	if err != nil {
		return err
	}
	next := step{proposal, o}
	if next.Standing == patch.Present || p.LeftTheFileSo(proposal) {
		o.Success, o.Status = true, present.AlreadyApplied
		p.claimed = append(p.claimed, next)
		return nil
	}
	if err := p.obstacleTo(next); err != nil {
		return err
	}
	p.steps, p.claimed = append(p.steps, next), append(p.claimed, next)
	return nil
}

func (p *plan) obstacleTo(s step) error {
	earlier, wasApplied := p.appliedTable(s).Get(s.Comment.ID)
	switch {
	case s.Misfit != nil:
		return s.Misfit
	case wasApplied && earlier.Before != s.DigestBefore(): // it may be applied again only if it was undone
		return fault.AppliedBefore
	case s.Standing == patch.Unclear:
		return fault.MayBeApplied
	case s.Comment.Source == model.PullSource && text.MayHaveCaretNotation(text.Join(s.With), text.Join(s.Old())):
		return fault.CaretNotation
	case s.File.Lossy:
		return fault.OtherEncoding.Of(s.Comment.File)
	case text.MixesLineEnds(s.File.Text):
		return fault.MixedLineEnds.Of(s.Comment.File)
	}
	for _, other := range p.claimed {
		if other.File.RealPath == s.File.RealPath && other.Lines.Overlaps(s.Lines) && !other.isSameEdit(s) {
			return fault.Overlaps.Of(other.Comment.ID)
		}
	}
	return nil
}

func (p *plan) appliedTable(s step) store.Table[store.Application] {
	return store.Applied(p.Workspace, s.File.RealPath)
}

func (s step) isSameEdit(other step) bool {
	return s.Lines == other.Lines && slices.Equal(s.With, other.With)
}

func (p *plan) edits() present.Edits {
	edits := present.Edits{LeftOut: len(p.outcomes) - len(p.steps)}
	for _, s := range p.steps {
		edits.Proposals = append(edits.Proposals, s.Proposal)
	}
	if p.IsOtherCheckout {
		edits.Worktree = p.Folders[0].Name
	}
	return edits
}
