package present

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

// nextStep says which tool to call, if any.
func (s speaker) nextStep(r readiness.Reason) string {
	switch {
	case r.Cause == readiness.RoundLimit:
		return s.advice(" Push nothing more, and report what is left.")
	case r.Cause == readiness.SignOff:
		return s.advice(" An agent may mend a cause, and never accepts one. %s shows them.", s.withPull(s.Tool("reviewReport")))
	case r.Cause == readiness.Comments && s.pull.Budget.IsSpent() && !s.isAtLimit:
		return s.advice(" The budget of %s is spent: fix only people's comments and what is `major` or worse, and decline or defer "+
			"the rest without a push. Read them with %s.", counted(s.pull.Budget.MaxRounds, "round"), s.call("reviewComments", "unanswered", ""))
	case r.Cause == readiness.Comments:
		return s.advice(" Read them with %s.", s.call("reviewComments", "unanswered", ""))
	case r.Cause == readiness.CheckFailed, r.Cause == readiness.QueueFailed && !s.pull.Queue.Removal.IsConflict():
		return s.advice(" Read why with %s.", s.call("reviewComments", "source", "checks"))
	case r.Cause == readiness.ReviewMissed:
		return s.advice(" Ask again with %s, or have a person do without it.", s.withPull(s.Tool("startReview")))
	case r.Cause == readiness.AskAgain:
		return s.advice(" Do so with %s.", s.withPull(s.Tool("startReview")))
	case r.Cause == readiness.ChangesRequested && slices.ContainsFunc(r.Reviewers, isNotAsked):
		return s.advice(" Once their points are dealt with, ask with %s.", s.withPull(s.Tool("startReview")))
	case r.State == readiness.Waiting && s.hasFlags():
		return s.advice(" Wait with %s.", s.call("reviewStatus", "waitSeconds", "SECONDS"))
	case r.State == readiness.Waiting:
		return s.advice(" Wait with %s.", s.withPull(s.input("waitSeconds")))
	}
	return ""
}

func isNotAsked(r turns.Reviewer) bool { return !r.Signs.IsRequested }

func (s speaker) call(tool, input, value string) string {
	return s.withPull(s.toolWith(tool, input, value))
}

// withPull adds the pull request that the caller named, as a call without it would be about the branch's.
func (s speaker) withPull(call string) string {
	switch {
	case s.Named == "":
		return call
	case s.hasFlags():
		return fmt.Sprintf("%s %s %s`", strings.TrimSuffix(call, "`"), s.CommandLine["pr"], s.Named)
	}
	return fmt.Sprintf("%s and %s %s", call, s.input("pr"), s.Named)
}
