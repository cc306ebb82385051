package ci

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

func isOwnSuite(o model.OwnJob, s model.CheckSuite) bool {
	return o.Run != "" && strings.HasSuffix(s.Link, "/actions/runs/"+o.Run)
}

// mayBeNamed takes "agent", "agent (linux)" in a matrix, and "review / agent" in a workflow that another has called.
func mayBeNamed(o model.OwnJob, name string) bool {
	return slices.ContainsFunc(strings.Split(name, " / "), func(part string) bool {
		return part == o.Key || strings.HasPrefix(part, o.Key+" (")
	})
}

// ownJobAmong returns nil while several jobs could be the caller's. They then all count, until the others have ended.
func ownJobAmong(o model.OwnJob, jobs []*job) *job {
	candidates := slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return j.Status != model.RunInProgress })
	if len(candidates) > 1 {
		candidates = slices.DeleteFunc(candidates, func(j *job) bool { return !mayBeNamed(o, j.Name) })
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

// WithoutOwnJob leaves out the caller's job, which cannot end while the caller waits, and returns its name if it was found.
// The job's run cannot end either, so only its other jobs tell how that stands.
func WithoutOwnJob(r model.CheckReports, own model.OwnJob) (rest model.CheckReports, name string) {
	if own.Run == "" {
		return r, ""
	}
	h := gather(r)
	at := slices.IndexFunc(h.runs, func(run *workflowRun) bool { return isOwnSuite(own, run.CheckSuite) })
	if at < 0 || h.runs[at].Status == model.RunCompleted {
		return r, ""
	}
	ownRun := h.runs[at]
	if j := ownJobAmong(own, ownRun.jobs); j != nil {
		name = j.Name
	}

	// What the job and its run have replaced must not come back: its earlier attempts, and older runs of the workflow.
	isReplaced, standing := map[string]bool{}, h.standingJobs()
	for _, run := range h.runs {
		isReplaced[run.ID] = run.successor == ownRun && !run.stands(standing)
	}
	rest = r
	rest.Suites = slices.DeleteFunc(slices.Clone(r.Suites), func(s model.CheckSuite) bool { return s.ID == ownRun.ID || isReplaced[s.ID] })
	rest.Runs = nil
	for _, j := range h.jobs {
		isOwn := j.in == ownRun && j.Name == name
		if !isOwn && (j.in == nil || !isReplaced[j.in.ID]) {
			rest.Runs = append(rest.Runs, j.CheckRun)
		}
	}
	return rest, name
}
