package github

import (
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// readTimers tells the jobs that wait for an environment's timer from those that wait for its reviewers, as GitHub has one
// status for both. One that it may not ask about is left to a person.
func readTimers(c connection, reports *model.CheckReports) error {
	var ids gh.Each
	var suites []string
	for _, run := range reports.Runs {
		if run.Status == model.RunWaiting && !slices.Contains(suites, run.Suite.ID) {
			ids, suites = append(ids, run.NodeID), append(suites, run.Suite.ID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	r := c.client.Query("Waiting", gh.Variables{"run": ids})
	for i, suite := range suites {
		if failure := r.ProblemWith(gh.Indexed("run", i)); failure != nil && !failure.IsRefusal() && failure.Cause != fault.QueryFailed {
			return failure
		}
		requests := r.Data.Get(gh.Indexed("run", i) + ".checkSuite.workflowRun.pendingDeploymentRequests.nodes").Array()
		needsPerson := func(request gjson.Result) bool {
			return request.Get("waitTimer").Int() == 0 || request.Get("reviewers.totalCount").Raw != "0"
		}
		if len(requests) > 0 && !slices.ContainsFunc(requests, needsPerson) {
			delay(reports, suite)
		}
	}
	return nil
}

func delay(reports *model.CheckReports, suite string) {
	for i, run := range reports.Runs {
		if run.Suite.ID == suite && run.Status == model.RunWaiting {
			reports.Runs[i].Status = model.RunDelayed
		}
	}
	for i, s := range reports.Suites {
		if s.ID == suite && s.Status == model.RunWaiting {
			reports.Suites[i].Status = model.RunDelayed
		}
	}
}
