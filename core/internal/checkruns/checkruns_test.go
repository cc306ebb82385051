package checkruns

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/check"
)

var stateNames = map[check.State]string{
	check.Failed: "failed", check.Passed: "passed", check.Running: "running", check.Expected: "expected", check.NeedsApproval: "held",
}

// job is one of the workflow CI's run number run, which has ended.
func job(name, conclusion string, run int, changes ...func(*Run)) Run {
	r := Run{Status: "COMPLETED", Check: check.Check{
		Name: name, App: check.Actions, Workflow: "CI", Event: "push", Conclusion: conclusion,
		Link: fmt.Sprintf("runs/%d/job/1", run), StartedAt: fmt.Sprint(run, ":01"),
	}}
	for _, change := range changes {
		change(&r)
	}
	return r
}

func suite(status, conclusion string, run int, hasJobs bool) Suite {
	return Suite{
		ID: fmt.Sprint(run), Workflow: "CI", Event: "push", Status: status, Conclusion: conclusion, HasJobs: hasJobs,
		Link: fmt.Sprint("runs/", run), CreatedAt: fmt.Sprint(run, ":00"),
	}
}

func TestCurrent(t *testing.T) {
	in := func(status string) func(*Run) { return func(r *Run) { r.Status = status } }
	startedAt := func(at string) func(*Run) { return func(r *Run) { r.StartedAt = at } }
	otherEvent := func(r *Run) { r.Event = "pull_request" }
	otherWorkflow := func(r *Run) { r.Workflow = "Docs" }
	reporter := func(r *Run) { r.Link = "runs/77" }
	failedSuite := []Suite{suite("COMPLETED", "FAILURE", 2, true)}

	for name, test := range map[string]struct {
		Reports
		want string
	}{
		"nothing": {Reports{}, ""},
		"conclusions": {
			Reports{Runs: []Run{job("a", "SUCCESS", 1), job("b", "NEUTRAL", 1), job("c", "SKIPPED", 1), job("d", "CANCELLED", 1), job("e", "NEW", 1)}},
			"a passed, b passed, c passed, d failed, e failed",
		},
		"not ended": {
			Reports{Runs: []Run{job("a", "", 1, in("QUEUED")), job("b", "", 1, in("WAITING")), job("c", "ACTION_REQUIRED", 1), job("d", "SUCCESS", 1, in(""))}},
			"a running, b held, c held, d running",
		},
		"commit statuses": {
			Reports{Statuses: []check.Check{
				{Name: "a", Conclusion: "SUCCESS"}, {Name: "b", Conclusion: "PENDING"}, {Name: "c", Conclusion: "EXPECTED"}, {Name: "d", Conclusion: "ERROR"}, {Name: "e"},
			}},
			"a passed, b running, c expected, d failed, e failed",
		},
		"the latest run counts":  {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("a", "FAILURE", 1)}}, "a passed"},
		"each event has its own": {Reports{Runs: []Run{job("a", "FAILURE", 1), job("a", "SUCCESS", 2, otherEvent)}}, "a passed, a failed"},

		"a workflow that passed":          {Reports{Suites: []Suite{suite("COMPLETED", "SUCCESS", 1, false)}}, ""},
		"another app's empty suite":       {Reports{Suites: []Suite{{Status: "QUEUED"}}}, ""},
		"a workflow that awaits a person": {Reports{Suites: []Suite{suite("COMPLETED", "ACTION_REQUIRED", 1, false)}}, "CI held"},
		"a workflow that never started":   {Reports{Suites: []Suite{suite("COMPLETED", "STARTUP_FAILURE", 1, false)}}, "CI failed"},
		"a workflow's newer run":          {Reports{Suites: []Suite{suite("COMPLETED", "SUCCESS", 2, true), suite("COMPLETED", "FAILURE", 1, false)}}, ""},
		"a workflow that was run by hand": {Reports{Suites: failedSuite}, ""},
		"a job that is still to come":     {Reports{Runs: []Run{job("a", "SUCCESS", 1)}, Suites: []Suite{suite("IN_PROGRESS", "", 1, true)}}, "a passed, CI running"},
		"a running workflow's first job":  {Reports{Suites: []Suite{suite("IN_PROGRESS", "", 1, true)}}, "CI running"},
		"a job that tells":                {Reports{Runs: []Run{job("a", "FAILURE", 2)}, Suites: failedSuite}, "a failed"},
		"another event's does not":        {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "FAILURE", 3, otherEvent)}, Suites: failedSuite}, "a passed, b failed, CI failed"},
		"nor another workflow's":          {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "FAILURE", 3, otherWorkflow)}, Suites: failedSuite}, "a passed, b failed, CI failed"},
		"a failure behind passing jobs":   {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "SUCCESS", 1)}, Suites: failedSuite}, "a passed, b passed, CI failed"},
		"an older run's job at its time":  {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "SUCCESS", 1, startedAt("2:00"))}, Suites: failedSuite}, "a passed, b passed, CI failed"},
		"a reporter replaces nothing":     {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "SUCCESS", 3, reporter)}, Suites: failedSuite}, "a passed, b passed, CI failed"},
		"a rerun of an older run does":    {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "SUCCESS", 1, startedAt("3:00"))}, Suites: failedSuite}, "a passed, b passed"},
		"even while it is queued":         {Reports{Runs: []Run{job("a", "SUCCESS", 2), job("b", "", 1, in("QUEUED"), startedAt(""))}, Suites: failedSuite}, "a passed, b running"},
	} {
		var got []string
		for _, c := range test.Current() {
			got = append(got, c.Name+" "+stateNames[c.State])
			assert.Empty(t, c.JobID, "%s: a workflow has no log", name)
		}
		assert.Equal(t, test.want, strings.Join(got, ", "), name)
	}
}
