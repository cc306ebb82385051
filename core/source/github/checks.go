package github

import (
	"cmp"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

var (
	contextsList = gh.List{Name: "checks", NextPage: "NextPageOfChecks", Path: "repository.object.statusCheckRollup.contexts"}
	suitesList   = gh.List{Name: "workflows", NextPage: "NextPageOfSuites", Path: "repository.object.checkSuites"}
)

// firstChecks is a commit with the first page of its checks, or why that is not whole.
type firstChecks struct {
	commit  gjson.Result
	failure *fault.GitHub
}

func (c connection) checksOf(commit string) gh.Variables {
	return c.variables().With(gh.Variables{"commit": commit, "withHints": true})
}

func askChecks(c connection, commit string) firstChecks {
	r := c.client.Query("Checks", c.checksOf(commit))
	return firstChecks{r.Data.Get("repository.object"), r.ProblemWith("repository")}
}

// readHeadChecks goes on from the first answer, or asks anew if that does not have the head's checks.
func readHeadChecks(c connection, head string, first gh.Result) *model.Checks {
	page := firstChecks{first.Data.Get("checks.pullRequest.commits.nodes.0.commit"), first.ProblemWith("checks")}
	if page.failure == nil && commitOf(page.commit) != head && head != "" {
		page = askChecks(c, head) // commits are listed by their dates, so after a rebase the head need not be the last
	}
	checks := &model.Checks{UpdatedAt: first.Data.Get("repository.pullRequest.updatedAt").Time()}
	checks.CheckReports, checks.Err = readChecks(c, head, page)
	checks.Err = cmp.Or(checks.Err, readTimers(c, &checks.CheckReports))
	checks.Queue = parseQueue(first.Data.Get("queue.pullRequest"))
	if failure := first.ProblemWith("queue"); failure != nil {
		checks.QueueErr = failure
	}
	return checks
}

// readChecks returns what it could read, also with an error.
func readChecks(c connection, commit string, first firstChecks) (reports model.CheckReports, err error) {
	rollup := first.commit.Get("statusCheckRollup")
	hasAllNames := true
	takeContext := func(node gjson.Result) {
		f := node.Map()
		addContext(&reports, f)
		if f["id"].Exists() && f["__typename"].Str != "StatusContext" {
			reports.Runs[len(reports.Runs)-1].Errors = parseHint(f["annotations"], c.client)
		}
		hasAllNames = hasAllNames && f["name"].Str+f["context"].Str != ""
	}
	takeSuite := func(node gjson.Result) { reports.Suites = append(reports.Suites, parseSuite(node.Map())) }

	var contextsErr, suitesErr error
	c.client.Host.Parallel(
		func() {
			if rollup.IsObject() {
				contextsErr = contextsList.Read(rollup.Get("contexts"), c.checksOf(commit), c.client.Query, takeContext)
			}
		},
		func() {
			suitesErr = suitesList.Read(first.commit.Get("checkSuites"), c.checksOf(commit), c.client.Query, takeSuite)
		},
	)
	switch {
	case c.client.Lacks("Commit.statusCheckRollup"):
		return reports, fault.ServerLacksChecks
	case first.failure != nil:
		return reports, aboutChecks(first.failure)
	case !rollup.Exists() || !hasAllNames:
		return reports, c.client.Count(fault.Lacking("statusCheckRollup"))
	}
	return reports, cmp.Or(contextsErr, suitesErr)
}

// aboutChecks marks a refusal as one to read checks, which has a cure of its own and which no retry will change.
func aboutChecks(p *fault.GitHub) error {
	marked := *p
	marked.IsOfChecks = p.IsRefusal() && !p.IsLasting() && p.Cause != fault.NotFound
	return &marked
}

func parseQueue(pull gjson.Result) (q model.Queue) {
	if entry := pull.Get("mergeQueueEntry"); entry.IsObject() {
		q.Entry = &model.QueueEntry{Position: int(entry.Get("position").Int()), Since: entry.Get("enqueuedAt").Time()}
	}
	if event := pull.Get("timelineItems.nodes.0"); event.Get("createdAt").Exists() {
		q.Removal = &model.QueueRemoval{At: event.Get("createdAt").Time(), Reason: event.Get("reason").Str, Group: commitOf(event.Get("beforeCommit"))}
		for _, parent := range event.Get("beforeCommit.parents.nodes").Array() {
			q.Removal.GroupParents = append(q.Removal.GroupParents, commitOf(parent))
		}
	}
	return q
}

func addContext(reports *model.CheckReports, f map[string]gjson.Result) {
	if f["__typename"].Str == "StatusContext" {
		reports.Statuses = append(reports.Statuses, parseStatus(f))
	} else {
		reports.Runs = append(reports.Runs, parseRun(f))
	}
}

func parseStatus(f map[string]gjson.Result) model.Check {
	return model.Check{
		Name: f["context"].Str, App: f["creator"].Get("login").Str, Conclusion: f["state"].Str, Description: f["description"].Str,
		Link: f["targetUrl"].Str, IsRequired: f["isRequired"].Bool(), StartedAt: f["createdAt"].Str,
	}
}

func parseRun(f map[string]gjson.Result) model.CheckRun {
	suite, app := parseSuite(f["checkSuite"].Map()), f["checkSuite"].Get("app.slug").Str
	if app == "" && suite.Workflow != "" {
		app = model.ActionsApp
	}
	return model.CheckRun{Status: f["status"].Str, CompletedAt: f["completedAt"].Str, Suite: suite, Check: model.Check{
		Name: f["name"].Str, App: app, Workflow: suite.Workflow, WorkflowID: suite.File, Event: suite.Event,
		Conclusion: f["conclusion"].Str, Description: f["title"].Str, Link: cmp.Or(f["detailsUrl"].Str, f["permalink"].Str),
		IsRequired: f["isRequired"].Bool(), StartedAt: f["startedAt"].Str, NodeID: f["id"].Str, JobID: gh.Digits(f["databaseId"].String()),
		Attempt: suite.Attempt, QueuedAt: suite.QueuedAt(), Version: versionOf(f),
	}}
}

func parseSuite(f map[string]gjson.Result) model.CheckSuite {
	run := f["workflowRun"].Map()
	workflow := run["workflow"].Map()
	return model.CheckSuite{
		ID: gh.Digits(f["databaseId"].String()), Workflow: workflow["name"].Str, Event: run["event"].Str,
		File:    cmp.Or(gh.Digits(workflow["databaseId"].String()), workflow["resourcePath"].Str, run["file"].Get("path").Str),
		Attempt: int(run["runAttempt"].Int()),
		Status:  f["status"].Str, Conclusion: f["conclusion"].Str, HasJobs: f["runs"].Get("totalCount").Int() > 0,
		Link: cmp.Or(run["url"].Str, f["url"].Str), CreatedAt: f["createdAt"].Str, UpdatedAt: f["updatedAt"].Str,
	}
}

// parseHint takes as much of a run's annotations as comes with the checks.
func parseHint(page gjson.Result, client *gh.Client) (h model.ErrorHint) {
	isUnread := !page.IsObject() && !client.Lacks("CheckRun.annotations")
	if isUnread || page.Get("pageInfo.hasNextPage").Bool() {
		h = model.MayHaveErrors
	}
	for _, node := range page.Get("nodes").Array() {
		switch a := parseAnnotation(node); {
		case !node.IsObject() || a.Level != model.FailureLevel:
		case a.IsOnJob():
			h = model.MayHaveErrors
		default:
			return model.HasErrors
		}
	}
	return h
}

func versionOf(run map[string]gjson.Result) string {
	annotations := run["annotations"]
	if run["status"].Str != model.RunCompleted || !annotations.IsObject() || annotations.Get("pageInfo.hasNextPage").Bool() {
		return ""
	}
	return text.Digest(run["title"].Str, run["startedAt"].Str, run["completedAt"].Str, annotations.Raw)
}
