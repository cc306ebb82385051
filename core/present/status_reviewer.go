package present

import (
	"fmt"
	"slices"

	"copilot-review-reader/core/rules/readiness"
)

// This file words a status for a person who reads someone else's pull request in a terminal. An agent, or a maintainer who
// has one at work on it, is told what to do as its author would be.

func (s speaker) isReviewer() bool { return s.PrintsText && s.pull.IsOthers && s.pull.Budget == nil }

// factForReviewer is empty where the usual words fit.
func (s speaker) factForReviewer(r readiness.Reason) string {
	switch r.Cause {
	case readiness.Comments:
		return agree(r.Count, "comment", "waits", "wait") + " for the author's answer."
	case readiness.Conflict:
		return fmt.Sprintf("The branch conflicts with %s, which its author must mend.", s.base())
	case readiness.Behind:
		return fmt.Sprintf("Its author must bring the branch up to date with %s.", s.base())
	case readiness.BaseMended:
		return fmt.Sprintf("These failures came from %s, where they now pass, so the author must update the branch: %s.", s.base(), s.list(r.Names))
	case readiness.QueueFailed:
		return s.thrownOut(s.pull.Queue.Removal)
	case readiness.AwaitingReply:
		return agree(r.Count, "answered comment", "stays", "stay") + " open until a reviewer replies or resolves."
	}
	return ""
}

// nextStepForReviewer points to the second look once, at the first reason that comes from reviews.
func (s speaker) nextStepForReviewer(r readiness.Reason) string {
	switch {
	case r.Cause == readiness.ReviewMissed:
		return ""
	case !isFromReviews(r):
		return s.nextStep(r)
	case s.pull.HasOwnReview && r.Cause == s.reasons[slices.IndexFunc(s.reasons, isFromReviews)].Cause:
		return s.advice(" See what has changed since your review with %s.", s.call("reviewReport", "mine", ""))
	}
	return ""
}

func isFromReviews(r readiness.Reason) bool {
	return slices.Contains([]readiness.Cause{readiness.Comments, readiness.AwaitingReply, readiness.ChangesRequested, readiness.ApprovalRequired}, r.Cause)
}
