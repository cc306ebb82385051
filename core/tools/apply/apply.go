// Package apply is the tool #applySuggestions. It plans the edits that suggestions and patches ask for, and has the host make them.
package apply

import (
	"cmp"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/guard"
	"copilot-review-reader/core/tools"
)

// Run makes the edits.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	ids, err := parseIDs(call)
	if err != nil {
		return tools.Result{}, err
	}
	l := tools.OpenForWriting(h, call).LookUp(nil, ids, ids)
	p := newPlan(l.Session, ids, finderIn(l))
	p.write(call.Options.Shown)
	return l.Answer(p.outcomes, func(o present.Outcome) any {
		return present.ApplyOutcome{ID: o.ID, Success: o.Success, Status: o.Status, File: o.File, Message: o.Message, Comment: o.Comment}
	}), nil
}

// Preview describes them for a person to confirm.
func Preview(h *host.Host, call tools.Call) (tools.Result, error) {
	ids, err := parseIDs(call)
	if err != nil {
		return tools.Result{}, err
	}
	l := tools.Open(h, call).LookUp(nil, ids, ids)
	return tools.Value(newPlan(l.Session, ids, finderIn(l)).edits().Preview()), nil
}

// Compare gives the file of one suggestion before and after it, or why it would not be applied.
func Compare(h *host.Host, call tools.Call) (tools.Result, error) {
	ids, err := parseIDs(call)
	if err != nil {
		return tools.Result{}, err
	}
	l := tools.Open(h, call).LookUp(nil, ids[:1], ids[:1])
	p := newPlan(l.Session, ids[:1], finderIn(l))
	if len(p.steps) == 0 {
		return tools.Value(present.Comparison{Obstacle: cmp.Or(p.outcomes[0].Message, call.Caller.Paragraph(note.AppliedAlready{}))}), nil
	}
	return tools.Value(p.edits().Comparison()), nil
}

func parseIDs(call tools.Call) ([]string, error) {
	in := tools.NewInput(call)
	ids := in.IDs(true)
	return ids, in.Close()
}

// finderIn refuses a comment that says more than its caller was shown, and one whose files may be another branch's.
func finderIn(l *tools.Lookup) finder {
	return func(id string) (*model.Placed, error) {
		c, err := l.Find(id, guard.MayApply)
		if err != nil {
			return nil, err
		}
		p := l.PullOf(c.Comment)
		switch {
		case p == nil || p.Match.Err() == nil:
			return c, nil
		case p.Match.Err() == fault.CheckoutElsewhere:
			return nil, &fault.Fault{Code: fault.OtherCheckout, Pull: p.Ref}
		}
		return nil, &fault.Fault{Code: fault.CheckoutInDoubt, Pull: p.Ref, Why: p.Match.Err()}
	}
}
