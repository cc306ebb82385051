package operations

import (
	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
)

func parseIDs(h *host.Host, call Call) ([]string, error) {
	in := newInput("", call.Input, h.Door)
	ids := in.ids(true)
	return ids, in.close()
}

func (s *session) planEdits(ids []string) (*apply.Plan, *lookup) {
	l := s.lookUp(ids, ids)
	findUnchanged := l.findUnchanged(true)
	find := func(id string) (*model.Comment, error) {
		c, err := findUnchanged(id)
		if err != nil {
			return nil, err
		}
		return c, checkCheckout(c)
	}
	return apply.NewPlan(s.Workspace, ids, find), l
}

func previewApply(h *host.Host, call Call) (Result, error) {
	ids, err := parseIDs(h, call)
	if err != nil {
		return Result{}, err
	}
	plan, l := openSession(h, call).planEdits(ids)
	return result(plan.Preview(l.reading.Pulls), notes.Notes{}), nil
}

// previewEdit gives the file of one suggestion before and after it, or why it would not be applied.
func previewEdit(h *host.Host, call Call) (Result, error) {
	ids, err := parseIDs(h, call)
	if err != nil {
		return Result{}, err
	}
	plan, _ := openSession(h, call).planEdits(ids[:1])
	return result(plan.Comparison(), notes.Notes{}), nil
}

func applySuggestions(h *host.Host, call Call) (Result, error) {
	ids, err := parseIDs(h, call)
	if err != nil {
		return Result{}, err
	}
	plan, l := openForWriting(h, call).planEdits(ids)
	plan.Write(l.Workspace, call.Options.Shown)

	var outcomes []outcome
	for _, o := range plan.Outcomes {
		outcomes = append(outcomes, outcome{o.ID, o.Status, o.Success, o.Message != "", func(advice string, now *model.Comment) any {
			amended := o
			amended.Message, amended.Comment = o.Message+advice, now
			return amended
		}})
	}
	return l.report(outcomes), nil
}
