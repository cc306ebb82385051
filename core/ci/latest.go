package ci

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/model"
)

// latest keeps the last run of each check, in the order of their names. Runs with the same app, workflow, event and
// name are one check.
func latest(runs []model.Check) []model.Check {
	identity := func(a, b model.Check) int {
		return slices.Compare(
			[]string{a.Name, a.Workflow, a.Event, a.App, a.WorkflowFile},
			[]string{b.Name, b.Workflow, b.Event, b.App, b.WorkflowFile},
		)
	}
	var latest []model.Check
	for _, run := range slices.SortedStableFunc(slices.Values(runs), identity) {
		last := len(latest) - 1
		if last < 0 || identity(latest[last], run) != 0 {
			latest = append(latest, run)
		} else if !isOlderThan(run, latest[last]) {
			latest[last] = run
		}
	}
	return latest
}

// isOlderThan falls back on ids, which GitHub gives out in order, as a rerun has no time while it is queued.
func isOlderThan(c model.Check, other model.Check) bool {
	if c.StartedAt != "" && other.StartedAt != "" && c.StartedAt != other.StartedAt {
		return c.StartedAt < other.StartedAt
	}
	return cmp.Or(cmp.Compare(len(c.JobID), len(other.JobID)), cmp.Compare(c.JobID, other.JobID)) < 0
}
