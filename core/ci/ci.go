// Package ci works out how a commit's checks stand from all that has been reported on it, which runs of the base a
// failure must be compared with, and which comments the failures make.
package ci

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/model"
)

var statusStates = map[string]model.CheckState{model.Success: model.CheckPassed, model.Pending: model.CheckRunning, model.Expected: model.CheckExpected}

// Current returns the run that counts of each check, and then each workflow whose jobs do not tell how it stands.
func Current(r model.CheckReports) []model.Check {
	workflows := gather(r)
	var checks []model.Check
	standing := workflows.standingJobs()
	for _, j := range standing {
		checks = append(checks, j.Check)
	}
	for _, status := range r.Statuses {
		status.State = statusStates[status.Conclusion]
		checks = append(checks, status)
	}
	checks = append(latest(checks), latest(workflows.untold(standing))...)
	keepFilesOfNamesakes(checks)
	return checks
}

// keepFilesOfNamesakes clears WorkflowFile wherever the names alone tell a check from all others.
func keepFilesOfNamesakes(checks []model.Check) {
	names := func(c model.Check) [3]string { return [3]string{c.Name, c.Workflow, c.Event} }
	files, isShared := map[[3]string]string{}, map[[3]string]bool{}
	for _, c := range checks {
		if file, isKnown := files[names(c)]; isKnown && file != c.WorkflowFile {
			isShared[names(c)] = true
		}
		files[names(c)] = c.WorkflowFile
	}
	for i, c := range checks {
		if !isShared[names(c)] {
			checks[i].WorkflowFile = ""
		}
	}
}

// stateOf takes a conclusion that it does not know for a failure. Only Actions means an approval by ACTION_REQUIRED.
func stateOf(app, status, conclusion string) model.CheckState {
	switch {
	case status == model.RunWaiting || conclusion == model.ActionRequired && app == model.ActionsApp:
		return model.CheckNeedsApproval
	case status != model.RunCompleted:
		return model.CheckRunning
	case conclusion == model.Success || conclusion == model.Neutral || conclusion == model.Skipped:
		return model.CheckPassed
	}
	return model.CheckFailed
}

// IsOfChange reports whether an event is one by which a change is tested. A review or a schedule is not.
func IsOfChange(event string) bool {
	return slices.Contains([]string{"push", "pull_request", "pull_request_target", "merge_group"}, event)
}

// compareIDs orders the numbers that GitHub gives out one after another.
func compareIDs(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

// CurrentOnEach is Current for each of commits.
func CurrentOnEach(commits []model.CommitReports) (current []model.CommitChecks) {
	for _, c := range commits {
		current = append(current, model.CommitChecks{ID: c.ID, Checks: Current(c.CheckReports), IsInHead: c.IsInHead})
	}
	return current
}
