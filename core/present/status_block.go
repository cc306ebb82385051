package present

import (
	"fmt"
	"strings"

	"copilot-review-reader/core/rules/readiness"
)

// BlockReason is why an agent may not end its turn. A client hands it to the model as if the user had typed it, so it has only
// our own words, codes and numbers: no title, name or path. It is "" without a pull request.
func BlockReason(j readiness.Judgement) string {
	p := j.Facts.Pull
	if p == nil {
		return ""
	}
	var reasons []string
	for _, r := range j.Reasons {
		if r.State != readiness.NeedsWork && r.State != readiness.Waiting {
			continue
		}
		if r.Count > 0 {
			reasons = append(reasons, fmt.Sprintf("%s (%d)", r.Code, r.Count))
		} else {
			reasons = append(reasons, r.Code)
		}
	}

	next := fmt.Sprintf("Call reviewStatus, or run `review-reader status --pr %d`, and do as its reasons say.", p.Number)
	if j.State == readiness.Waiting {
		next = "There is nothing to mend yet. End your turn again, and the wait goes on."
	} else if p.Budget.IsSpent() {
		next += " The budget of rounds is spent, so fix only people's comments and what is major or worse."
	}
	return fmt.Sprintf("You are following pull request #%[1]d, and it is not ready. Its state is %[2]s, for these reasons: %[3]s. %[4]s "+
		"If the user now wants something else, `review-reader status --no-follow --pr %[1]d` ends this.",
		p.Number, j.State, strings.Join(reasons, ", "), next)
}
