// Package checkruns works out how a commit's checks stand, from all that has been reported on it.
package checkruns

import (
	"slices"
	"strings"

	"copilot-review-reader/core/check"
)

// Reports is all that has been reported on a commit, with the runs that later ones have replaced. No State is set.
type Reports struct {
	Runs []Run
	// Statuses are the commit statuses, whose Conclusion is their state.
	Statuses []check.Check
	Suites   []Suite
}

// Run is one run of a check.
type Run struct {
	check.Check
	Status string // such as QUEUED or COMPLETED
}

// Suite is one run of a workflow, or the place where another app puts its runs.
type Suite struct {
	ID                 string
	Workflow, Event    string
	Status, Conclusion string
	Link, CreatedAt    string
	HasJobs            bool
}

var statusStates = map[string]check.State{"SUCCESS": check.Passed, "PENDING": check.Running, "EXPECTED": check.Expected}

// Current returns the latest run of each check, and then each workflow whose jobs do not tell how it stands.
func (r Reports) Current() []check.Check {
	var all []check.Check
	for _, run := range r.Runs {
		run.State = stateOf(run.Status, run.Conclusion)
		all = append(all, run.Check)
	}
	for _, status := range r.Statuses {
		status.State = statusStates[status.Conclusion]
		all = append(all, status)
	}
	checks := check.Latest(all)

	var workflows []check.Check
	hasJobs := map[string]bool{}
	for _, s := range r.Suites {
		if s.Workflow != "" { // other apps leave a suite queued for ever
			workflows = append(workflows, s.asCheck())
			hasJobs[s.ID] = s.HasJobs
		}
	}
	for _, w := range check.Latest(workflows) {
		if isUntold(w, hasJobs[w.JobID], checks) {
			w.JobID = ""
			checks = append(checks, w)
		}
	}
	return checks
}

// asCheck has the suite's id in JobID, by which check.Latest orders runs.
func (s Suite) asCheck() check.Check {
	return check.Check{
		Name: s.Workflow, App: check.Actions, Workflow: s.Workflow, Event: s.Event,
		State: stateOf(s.Status, s.Conclusion), Conclusion: s.Conclusion, Link: s.Link, StartedAt: s.CreatedAt, JobID: s.ID,
	}
}

// stateOf takes a conclusion that it does not know for a failure.
func stateOf(status, conclusion string) check.State {
	switch {
	case status == "WAITING" || conclusion == "ACTION_REQUIRED":
		return check.NeedsApproval
	case status != "COMPLETED":
		return check.Running
	case conclusion == "SUCCESS" || conclusion == "NEUTRAL" || conclusion == "SKIPPED":
		return check.Passed
	}
	return check.Failed
}

// isUntold reports whether the workflow w has not passed, and no job says so. It has none while it waits for approval,
// is queued behind another run or has a syntax error, and a job that `needs` another appears only when that has ended.
func isUntold(w check.Check, hasJobs bool, checks []check.Check) bool {
	isTold := slices.ContainsFunc(checks, func(job check.Check) bool { return isOfWorkflow(job, w) && job.State == w.State })
	if w.State == check.Passed || isTold {
		return false
	}
	return w.State != check.Failed || !hasJobs || standsBehind(w, checks)
}

func isOfWorkflow(job, w check.Check) bool { return job.Workflow == w.Workflow && job.Event == w.Event }

// standsBehind reports whether the jobs that count are those of the run w. They can all pass while it fails, as when a
// later job's matrix cannot be evaluated. A run that was started by hand has none among checks, and a rerun of an older
// run replaces them.
func standsBehind(w check.Check, checks []check.Check) bool {
	isOwn := func(job check.Check) bool { return strings.HasPrefix(job.Link, w.Link+"/") }
	replaces := func(job check.Check) bool {
		isJob := strings.Contains(job.Link, "/job/") // and not a test reporter's check, which lands in any suite
		isLater := job.StartedAt == "" || job.StartedAt > w.StartedAt
		return isOfWorkflow(job, w) && isJob && !isOwn(job) && isLater
	}
	return slices.ContainsFunc(checks, isOwn) && !slices.ContainsFunc(checks, replaces)
}
