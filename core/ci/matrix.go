package ci

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

// When one job of a matrix fails, GitHub cancels the others. Which of them fails first is a matter of chance.

func isOfSameRun(a, b model.Check) bool {
	return a.App == model.ActionsApp && b.App == a.App && a.WorkflowID == b.WorkflowID && a.Workflow == b.Workflow && a.Event == b.Event
}

// isOfSameMatrix goes by GitHub's own names, such as "test (18)" and "test (20)".
func isOfSameMatrix(a, b model.Check) bool {
	matrix, _, isOfMatrix := strings.Cut(a.Name, " (")
	return isOfSameRun(a, b) && isOfMatrix && strings.HasPrefix(b.Name, matrix+" (")
}

func isOwnFailure(c model.Check) bool {
	return c.State == model.CheckFailed && c.Conclusion != model.Cancelled
}

// failuresInPlaceOf returns the jobs that failed among a commit's checks, if its run of wanted was cancelled beside them.
func failuresInPlaceOf(wanted model.Check, checks []model.Check) []model.Check {
	i := slices.IndexFunc(checks, func(c model.Check) bool { return isSameCheck(c, wanted) && c.Conclusion == model.Cancelled })
	return slices.DeleteFunc(slices.Clone(checks), func(c model.Check) bool { return i < 0 || !isOwnFailure(c) || !isOfSameMatrix(c, checks[i]) })
}

// MayBeCancelledByBase reports whether c was cancelled in a run in which some job has failed as on the base.
func MayBeCancelledByBase(c model.Check, checks []model.Check) bool {
	return c.State == model.CheckFailed && c.Conclusion == model.Cancelled && c.NodeID != "" &&
		slices.ContainsFunc(checks, func(other model.Check) bool { return isOfSameRun(other, c) && other.BaseLink != "" })
}

// CancellerOf returns the index in checks of the base's failure that has cancelled f, or -1. It is that only if no failure
// of the branch's own may have, and f gives no other reason, such as its time limit.
func CancellerOf(f *model.FailedCheck, checks []model.Check) int {
	saysSo := WasCancelledForAnother(f)
	isSibling := func(c model.Check) bool { return isOwnFailure(c) && isOfSameMatrix(c, f.Check) }
	if saysSo && !slices.ContainsFunc(checks, isSibling) { // a matrix can have names of its own
		isSibling = func(c model.Check) bool { return isOwnFailure(c) && isOfSameRun(c, f.Check) }
	}
	if !saysSo && HasErrors(f) || slices.ContainsFunc(checks, func(c model.Check) bool { return isSibling(c) && c.BaseLink == "" }) {
		return -1
	}
	return slices.IndexFunc(checks, isSibling)
}
