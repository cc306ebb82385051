package ci

import (
	"cmp"
	"time"

	"copilot-review-reader/core/model"
)

// Patience is how long a check is waited for. Actions stops a hosted job after as long.
const Patience = 6 * time.Hour

// Awaited counts the checks, and the workflows that test the change, which have not ended and are still waited for.
func Awaited(r model.CheckReports, now time.Time) (count int) {
	add := func(isUnderWay bool, since string) {
		began, err := time.Parse(time.RFC3339, since)
		if isUnderWay && (err != nil || now.Sub(began) <= Patience) {
			count++
		}
	}
	for _, run := range r.Runs {
		add(stateOf(run.App, run.Status, run.Conclusion) == model.CheckRunning, cmp.Or(run.StartedAt, run.Suite.QueuedAt()))
	}
	for _, status := range r.Statuses {
		state := statusStates[status.Conclusion]
		add(state == model.CheckRunning || state == model.CheckExpected, status.StartedAt)
	}
	for _, s := range r.Suites {
		add(IsOfChange(s.Event) && stateOf(model.ActionsApp, s.Status, s.Conclusion) == model.CheckRunning, s.QueuedAt())
	}
	return count
}
