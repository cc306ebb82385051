package ci

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

// workflowRun is a Suite of Actions with its jobs. Its Status is empty if only its jobs tell of it.
type workflowRun struct {
	model.CheckSuite
	jobs    []*job
	skipped []*job
	worked  map[string]bool // the names of the jobs that were not skipped
	// successor is the newest run that replaces this one, if any does.
	successor *workflowRun
}

// history is Reports with each job in its workflow's run.
type history struct {
	jobs []*job
	runs []*workflowRun // oldest first
}

func gather(r model.CheckReports) (h history) {
	byID := map[string]*workflowRun{}
	runOf := func(s model.CheckSuite) *workflowRun {
		if byID[s.ID] == nil {
			byID[s.ID] = &workflowRun{CheckSuite: s, worked: map[string]bool{}}
			h.runs = append(h.runs, byID[s.ID])
		}
		return byID[s.ID]
	}
	for _, s := range r.Suites {
		if s.Workflow != "" { // other apps leave a suite queued for ever
			runOf(s)
		}
	}
	for _, run := range r.Runs {
		j := &job{CheckRun: run}
		j.State, j.WorkflowFile = stateOf(j.App, j.Status, j.Conclusion), j.Suite.File
		// A check that a test reporter makes lands in any suite, so it does not come and go with that.
		isJob := j.Link == "" || strings.Contains(j.Link, "/job")
		if j.Workflow != "" && j.Suite.ID != "" && isJob {
			runOf(j.Suite).add(j)
		}
		h.jobs = append(h.jobs, j)
	}
	h.runs = slices.DeleteFunc(h.runs, func(run *workflowRun) bool { return !run.counts() })
	slices.SortStableFunc(h.runs, compareRuns)
	for i, run := range h.runs {
		for _, newer := range h.runs[i+1:] {
			if newer.replaces(run) {
				run.successor = newer
			}
		}
	}
	return h
}

func (r *workflowRun) add(j *job) {
	j.in, j.isRerun = r, r.Attempt != 1 || r.worked[j.Name]
	r.jobs = append(r.jobs, j)
	if j.isSkipped() {
		r.skipped = append(r.skipped, j)
	} else {
		r.worked[j.Name] = true
	}
}

func (r *workflowRun) state() model.CheckState {
	return stateOf(model.ActionsApp, r.Status, r.Conclusion)
}

// counts is false for a run that was started by hand, whose jobs GitHub does not list, and for one that a bot's
// review fired and GitHub did not let start. An older server does not name the event.
func (r *workflowRun) counts() bool {
	return len(r.jobs) > 0 || IsOfChange(r.Event) || r.Event == "" && !r.HasJobs
}

func compareRuns(a, b *workflowRun) int {
	return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), compareIDs(a.ID, b.ID))
}

func (r *workflowRun) isNewerThan(other *workflowRun) bool { return compareRuns(r, other) > 0 }

// isIdle reports whether r has ended without doing anything, as when a label fires a workflow that has no use for it.
func (r *workflowRun) isIdle() bool {
	if r.Status != "" && r.state() != model.CheckPassed {
		return false
	}
	hasUnlistedJobs := r.HasJobs && len(r.jobs) == 0 && r.Conclusion == model.Success
	return len(r.worked) == 0 && !hasUnlistedJobs
}

// replaces keeps events apart, as a push tests the head and a pull request tests its merge. But the two often share a
// concurrency group, and then the newer cancels the older.
func (r *workflowRun) replaces(older *workflowRun) bool {
	isOfSameFile := r.File == older.File && (r.File != "" || r.Workflow == older.Workflow)
	tookItsPlace := older.Conclusion == model.Cancelled && IsOfChange(r.Event)
	return isOfSameFile && (r.Event == older.Event || tookItsPlace) && !r.isIdle()
}

// skips reports whether r leaves open how an older run's job would end.
func (r *workflowRun) skips(j *job) bool {
	// Without a file the runs may be of two workflows. GitHub's own, such as its scanners, share one.
	mayBeUnrelated := r.File == "" || r.Event == "dynamic"
	isSkipped := slices.ContainsFunc(r.skipped, func(skipped *job) bool { return skipped.standsFor(j.Name) })
	return !r.worked[j.Name] && (isSkipped || mayBeUnrelated)
}

// takesOver reports whether r does some of the work that older was stopped in.
func (r *workflowRun) takesOver(older *workflowRun) bool {
	return slices.ContainsFunc(older.jobs, func(j *job) bool { return j.isCancelled() && !r.skips(j) })
}

// untold returns the workflows that have not passed, where no job says so. One has no job while it waits for approval,
// is queued behind another run or has a syntax error, and a job that `needs` another appears only when that has ended.
// Its jobs can even all pass while it fails, as when a later job's matrix cannot be evaluated.
func (h history) untold(standing []*job) (checks []model.Check) {
	for _, r := range h.runs {
		if r.Status != "" && r.state() != model.CheckPassed && r.stands(standing) && !r.isTold(standing) {
			checks = append(checks, model.Check{
				Name: r.Workflow, App: model.ActionsApp, Workflow: r.Workflow, WorkflowFile: r.File, Event: r.Event,
				State: r.state(), Conclusion: r.Conclusion, Link: r.Link, StartedAt: r.CreatedAt, Attempt: r.Attempt, QueuedAt: r.QueuedAt(),
			})
		}
	}
	return checks
}

// stands reports whether anything is left of r.
func (r *workflowRun) stands(standing []*job) bool {
	isRerunOfOlder := func(j *job) bool {
		return j.in != nil && j.in.successor == r && j.Event == r.Event && j.isRerunSince(r)
	}
	switch {
	case r.successor == nil:
		return r.Conclusion != model.Cancelled || !slices.ContainsFunc(standing, isRerunOfOlder)
	case r.state() == model.CheckRunning && (len(r.successor.skipped) > 0 || r.Attempt > 1):
		return true // a job that is still to come may be one that the successor does not replace
	}
	return slices.ContainsFunc(standing, func(j *job) bool { return j.in == r && !j.isSkipped() })
}

// isTold reports whether a job says how r stands. A failed job has said so even if it has since been replaced.
func (r *workflowRun) isTold(standing []*job) bool {
	if r.state() == model.CheckFailed && slices.ContainsFunc(countingAmong(r.jobs), func(j *job) bool { return j.State == model.CheckFailed }) {
		return true
	}
	return slices.ContainsFunc(standing, func(j *job) bool {
		return j.State == r.state() && j.Workflow == r.Workflow && j.WorkflowFile == r.File && j.Event == r.Event
	})
}
