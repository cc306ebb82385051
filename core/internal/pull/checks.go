package pull

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// Checks is what has been reported on the head commit.
type Checks struct {
	model.CheckReports
	// Err says why that is not all.
	Err error
	// IsRefused is set if that is because this login may not read checks, which no retry will change.
	IsRefused bool
	// UpdatedAt is the pull request's last change, which hints at a push while the head has no check.
	UpdatedAt time.Time
	// OwnJob names the job in which the caller runs, if any. It is not among the Reports.
	OwnJob string

	// hints and nodes are by a run's node id.
	hints map[string]hint
	nodes map[string]gjson.Result
	// The queue comes with the checks, as its failures are read with theirs.
	queue    model.Queue
	queueErr error
}

func checksSelection(d *gh.Document, ref model.Ref) string {
	return "checks:" + d.InPull(ref, "commits(last:1){nodes{commit{oid "+checksOfCommit(d, ref)+"}}}") + " " + queueSelection(d, ref)
}

func checksOfCommit(d *gh.Document, ref model.Ref) string {
	return d.OptionalObject("Commit", "statusCheckRollup", contextsList(ref).FirstPage) + " " + suitesList.FirstPage(d)
}

var suitesList = gh.List{Field: "checkSuites", Noun: "workflows", Item: func(d *gh.Document) string {
	return "databaseId status conclusion createdAt updatedAt url runs:checkRuns{totalCount} " + workflowOf(d)
}}

func contextsList(ref model.Ref) gh.List {
	return gh.List{Field: "contexts", Noun: "checks", Item: func(d *gh.Document) string {
		required := func(typeName string) string {
			if d.Extra(typeName, "isRequired") == "" {
				return ""
			}
			return fmt.Sprintf("isRequired(pullRequestNumber:%s)", d.Variable("number", "Int!", ref.Number))
		}
		return contextFields(d, required("CheckRun")+" "+hintFields(d), required("StatusContext"))
	}}
}

func contextFields(d *gh.Document, moreOfRun, moreOfStatus string) string {
	return "__typename ... on CheckRun{id databaseId name title status conclusion startedAt completedAt detailsUrl permalink " +
		moreOfRun + " checkSuite{databaseId createdAt updatedAt app{slug} " + workflowOf(d) + "}} " +
		"... on StatusContext{context state description targetUrl createdAt creator{login} " + moreOfStatus + "}"
}

func workflowOf(d *gh.Document) string {
	return d.OptionalObject("CheckSuite", "workflowRun", func(d *gh.Document) string {
		// In a fragment, the id may be null without making the answer incomplete.
		return "url workflow{name ... on Workflow{databaseId} " + d.Extra("Workflow", "resourcePath") + "} " +
			d.Optional("WorkflowRun", "event") + " " + d.Extra("WorkflowRun", "runAttempt") + " " +
			d.ExtraObject("WorkflowRun", "file", gh.Fields("path"))
	})
}

func (p *Pull) inCommit(d *gh.Document, commit, fields string) string {
	return d.InRepo(p.Repo, fmt.Sprintf("object(oid:%s){... on Commit{%s}}", d.Variable("commit", "GitObjectID!", commit), fields))
}

func (p *Pull) rollupOwner(commit string) gh.Owner {
	return gh.Owner{
		Path: []string{"repository", "object", "statusCheckRollup"},
		Select: func(d *gh.Document, fields string) string {
			return p.inCommit(d, commit, "statusCheckRollup{"+fields+"}")
		},
	}
}

// firstChecks is a commit with the first page of its checks, or why that is not whole.
type firstChecks struct {
	commit  gjson.Result
	failure *gh.Problem
}

func (p *Pull) askChecksOf(commit string) firstChecks {
	r := p.client.Query("Checks", func(d *gh.Document) string { return p.inCommit(d, commit, checksOfCommit(d, p.Ref)) })
	return firstChecks{r.Data.Get("repository.object"), r.ProblemWith("repository")}
}

// ReadChecks goes on from the first answer, or asks anew if that does not have the head's checks.
func (p *Pull) ReadChecks(first gh.Result) *Checks {
	page := firstChecks{first.Data.Get("checks.pullRequest.commits.nodes.0.commit"), first.ProblemWith("checks")}
	if page.failure == nil && commitOf(page.commit) != p.Head && p.Head != "" {
		page = p.askChecksOf(p.Head) // commits are listed by their dates, so after a rebase the head need not be the last
	}
	checks := p.readChecksOf(p.Head, page)
	checks.UpdatedAt = first.Data.Get("repository.pullRequest.updatedAt").Time()
	checks.queue, checks.queueErr = parseQueue(first)
	return checks
}

func (p *Pull) readChecksOf(commit string, first firstChecks) *Checks {
	checks := &Checks{hints: map[string]hint{}, nodes: map[string]gjson.Result{}}
	rollup := first.commit.Get("statusCheckRollup")
	hasAllNames := true
	takeContext := func(node gjson.Result) {
		f := node.Map()
		addContext(&checks.CheckReports, f)
		if f["id"].Exists() {
			checks.hints[f["id"].Str] = p.parseHint(f[hintsList.Field])
			checks.nodes[f["id"].Str] = node
		}
		hasAllNames = hasAllNames && f["name"].Str+f["context"].Str != ""
	}
	takeSuite := func(node gjson.Result) { checks.Suites = append(checks.Suites, parseSuite(node.Map())) }
	ofCommit := gh.Owner{
		Path:   []string{"repository", "object"},
		Select: func(d *gh.Document, fields string) string { return p.inCommit(d, commit, fields) },
	}
	var contextsErr, suitesErr error
	p.client.Host.Parallel(
		func() {
			if rollup.IsObject() {
				contextsErr = contextsList(p.Ref).Read(rollup.Get("contexts"), p.rollupOwner(commit), p.client.NextPage, takeContext)
			}
		},
		func() {
			suitesErr = suitesList.Read(first.commit.Get(suitesList.Field), ofCommit, p.client.NextPage, takeSuite)
		},
	)

	switch refusal := p.client.RefusalOfChecks(first.failure); {
	case p.client.Lacks("Commit.statusCheckRollup"):
		checks.Err = errors.New("this server is too old to list them; look at the checks on the web")
	case refusal != nil:
		checks.Err, checks.IsRefused = refusal, true
	case first.failure != nil:
		checks.Err = first.failure
	case !rollup.Exists() || !hasAllNames:
		checks.Err = p.client.Count(gh.LackOf("the checks"))
	default:
		checks.Err = cmp.Or(contextsErr, suitesErr)
	}
	return checks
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
		Attempt: suite.Attempt, QueuedAt: suite.QueuedAt(),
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
