package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
)

// This file is what the hook says. A client hands it to the model as if the user had typed it, or prints it, so it has only our
// own words, codes and numbers: no title, name or path.

// BlockReason is why an agent may not end its turn. newWaivers are those that it is sent back for.
func BlockReason(j readiness.Judgement, newWaivers []model.Waiver) string {
	p := j.Facts.Pull
	reasons := slices.DeleteFunc(slices.Clone(j.Reasons), func(r readiness.Reason) bool {
		return r.State == readiness.NeedsPerson && !(r.Cause == readiness.SignOff && len(newWaivers) > 0)
	})
	next := fmt.Sprintf("Call reviewStatus, or run `review-reader status --pr %d`, and do as its reasons say.", p.Number)
	switch {
	case len(newWaivers) > 0:
		next += fmt.Sprintf(" Your work has made %s (%s). Mend the cause if you can. If you meant it, leave it for a person to sign off.",
			counted(len(newWaivers), "new waiver"), kindsOf(newWaivers))
	case j.State == readiness.Waiting:
		next = "There is nothing to mend yet. End your turn again, and the wait goes on."
	case p.Budget.IsSpent():
		next += " The budget of rounds is spent, so fix only failed checks, people's comments and what is major or worse."
	}
	return fmt.Sprintf("You are following pull request #%[1]d, and it is not ready. Its state is %[2]s, for these reasons: %[3]s. %[4]s "+
		"If the user now wants something else, end this by calling reviewStatus with `follow: false` and `pr: %[1]d`, "+
		"or else with `review-reader status --no-follow --pr %[1]d`.",
		p.Number, j.State, codesOf(reasons), next)
}

func codesOf(reasons []readiness.Reason) string {
	var codes []string
	for _, r := range reasons {
		codes = append(codes, r.Code+when(r.Count > 0, fmt.Sprintf(" (%d)", r.Count)))
	}
	return strings.Join(codes, ", ")
}

func kindsOf(waivers []model.Waiver) string {
	var kinds []string
	for _, w := range waivers {
		kinds = append(kinds, string(w.Kind))
	}
	return strings.Join(slices.Compact(kinds), ", ")
}

// LetGoMessage tells the user why the agent is let go short of ready. why is a model.Ending, or the code of a reason.
func LetGoMessage(number int, why string) string {
	words := cmp.Or(headlines[why], followingEnds[why], stateWords(readiness.State(why)), "it needs a person")
	return fmt.Sprintf("Review Reader let the agent stop before pull request #%[1]d was ready: %[2]s (%[3]s). "+
		"To see what is left, ask the agent for the review report, or run `review-reader report %[1]d`.", number, words, why)
}
