package github

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/workspace"
)

// ReadWithChecks is ReadNamed, or ReadCurrent if ref is nil, with the first page of Pull.Checks in the same request.
func ReadWithChecks(w *workspace.Workspace, ref *Ref) ([]*Pull, notes.Notes) {
	return readWith(w, ref, headChecks)
}

// headChecks has a field of its own, so that a token which may not read checks costs nothing else.
func headChecks(d *document, ref Ref) string {
	return "checks:" + inPull(d, ref, "commits(last:1){nodes{commit{oid "+checksOfCommit(d, ref)+"}}}")
}

func checksOfCommit(d *document, ref Ref) string {
	return d.optionalObject("Commit", "statusCheckRollup", contextsList(ref).firstPage) + " " + suitesList.firstPage(d)
}

var suitesList = connection{"checkSuites", "workflows", func(d *document) string {
	return "databaseId status conclusion createdAt url runs:checkRuns{totalCount} " + workflowOf(d)
}}

func contextsList(ref Ref) connection {
	return connection{"contexts", "checks", func(d *document) string {
		required := func(typeName string) string {
			if d.optional(typeName, "isRequired") == "" {
				return ""
			}
			return fmt.Sprintf("isRequired(pullRequestNumber:%s)", d.variable("number", "Int!", ref.Number))
		}
		return "__typename ... on CheckRun{id databaseId name title status conclusion startedAt detailsUrl permalink " + required("CheckRun") +
			" checkSuite{app{slug} " + workflowOf(d) + "}} " +
			"... on StatusContext{context state description targetUrl createdAt creator{login} " + required("StatusContext") + "}"
	}}
}

func workflowOf(d *document) string {
	return d.optionalObject("CheckSuite", "workflowRun", func(d *document) string { return "url workflow{name} " + d.optional("WorkflowRun", "event") })
}

func inCommit(d *document, ref Ref, commit, fields string) string {
	return fmt.Sprintf("repository(owner:%s,name:%s){object(oid:%s){... on Commit{%s}}}",
		d.variable("owner", "String!", ref.Owner), d.variable("name", "String!", ref.Name), d.variable("commit", "GitObjectID!", commit), fields)
}

// Head is the commit that GitHub has as the pull request's last.
func (p *Pull) Head() string { return p.head }

// Checks returns the latest run of each of the head commit's checks. With an error, it returns those that could be read.
// The pull request must have been read with its checks.
func (p *Pull) Checks() ([]check.Check, error) {
	commit, failure := p.first.data.Get("checks.pullRequest.commits.nodes.0.commit"), p.first.problemWith("checks")
	if failure == nil && commitOf(commit) != p.head && p.head != "" {
		// Commits are listed by their dates, so after a rebase the head need not be the last.
		r := p.client.query("Checks", func(d *document) string { return inCommit(d, p.Ref, p.head, checksOfCommit(d, p.Ref)) })
		commit, failure = r.data.Get("repository.object"), r.problemWith("repository")
	}

	var runs, workflows []check.Check
	var errs [2]error
	rollup, hasJobs := commit.Get("statusCheckRollup"), map[string]bool{}
	p.client.host.Parallel(
		func() {
			if rollup.IsObject() {
				errs[0] = p.client.readPages(contextsList(p.Ref), rollup.Get("contexts"), "repository", "object.statusCheckRollup",
					func(d *document, page string) string {
						return inCommit(d, p.Ref, p.head, "statusCheckRollup{"+page+"}")
					},
					func(node gjson.Result) { runs = append(runs, parseCheck(node)) })
			}
		},
		func() {
			errs[1] = p.client.readPages(suitesList, commit.Get(suitesList.field), "repository", "object",
				func(d *document, page string) string { return inCommit(d, p.Ref, p.head, page) },
				func(node gjson.Result) {
					if workflow := parseWorkflow(node); workflow.Workflow != "" { // other apps leave a suite queued for ever
						workflows, hasJobs[workflow.JobID] = append(workflows, workflow), node.Get("runs.totalCount").Int() > 0
					}
				})
		},
	)
	checks := withWorkflows(check.Latest(runs), check.Latest(workflows), hasJobs)

	switch {
	case p.client.lacks("Commit.statusCheckRollup"):
		return checks, errors.New("this server is too old to list them; look at the checks on the web")
	case failure != nil && failure.refused && !failure.lasting:
		return checks, fmt.Errorf("%w. A fine-grained or an app's token needs read access to Checks, Commit statuses and Actions", failure)
	case failure != nil:
		return checks, failure
	case !rollup.Exists() || slices.ContainsFunc(runs, func(c check.Check) bool { return c.Name == "" }):
		return checks, p.client.count(lackOf("the checks"))
	}
	return checks, cmp.Or(errs[:]...)
}

// withWorkflows adds each workflow whose jobs do not tell how it stands. It has none while it waits for approval, is
// queued behind another run or has a syntax error, and a job that `needs` another appears only when that has ended.
func withWorkflows(checks, workflows []check.Check, hasJobs map[string]bool) []check.Check {
	for _, w := range workflows {
		isTold := slices.ContainsFunc(checks, func(c check.Check) bool { return c.Workflow == w.Workflow && c.Event == w.Event && c.State == w.State })
		if w.State != check.Passed && !isTold && (w.State != check.Failed || !hasJobs[w.JobID] || standsBehind(w, checks)) {
			w.JobID = ""
			checks = append(checks, w)
		}
	}
	return checks
}

// standsBehind reports whether the jobs that count are those of the run w. They can all pass while it fails, as when a
// later job's matrix cannot be evaluated. A run that was started by hand has none among checks, and a rerun of an older
// run replaces them.
func standsBehind(w check.Check, checks []check.Check) bool {
	isOwn := func(job check.Check) bool { return strings.HasPrefix(job.Link, w.Link+"/") }
	return slices.ContainsFunc(checks, isOwn) && !slices.ContainsFunc(checks, func(job check.Check) bool {
		isJob := strings.Contains(job.Link, "/job/") // and not a test reporter's check, which lands in any suite
		return job.Workflow == w.Workflow && job.Event == w.Event && isJob && !isOwn(job) && (job.StartedAt == "" || job.StartedAt > w.StartedAt)
	})
}

func parseCheck(node gjson.Result) check.Check {
	f := node.Map()
	if f["__typename"].Str == "StatusContext" {
		states := map[string]check.State{"SUCCESS": check.Passed, "PENDING": check.Running, "EXPECTED": check.Expected}
		return check.Check{
			Name: f["context"].Str, App: f["creator"].Get("login").Str, State: states[f["state"].Str], Conclusion: f["state"].Str,
			Description: f["description"].Str, Link: f["targetUrl"].Str, IsRequired: f["isRequired"].Bool(), StartedAt: f["createdAt"].Str,
		}
	}
	run := f["checkSuite"].Get("workflowRun")
	return check.Check{
		Name: f["name"].Str, App: f["checkSuite"].Get("app.slug").Str, Workflow: run.Get("workflow.name").Str, Event: run.Get("event").Str,
		State: stateOf(f["status"].Str, f["conclusion"].Str), Conclusion: f["conclusion"].Str, Description: f["title"].Str,
		Link: cmp.Or(f["detailsUrl"].Str, f["permalink"].Str), IsRequired: f["isRequired"].Bool(), StartedAt: f["startedAt"].Str,
		NodeID: f["id"].Str, JobID: digitsOf(f["databaseId"].String()),
	}
}

// parseWorkflow has the suite's id in JobID, by which check.Latest orders runs.
func parseWorkflow(suite gjson.Result) check.Check {
	f := suite.Map()
	name := f["workflowRun"].Get("workflow.name").Str
	return check.Check{
		Name: name, App: check.Actions, Workflow: name, Event: f["workflowRun"].Get("event").Str,
		State: stateOf(f["status"].Str, f["conclusion"].Str), Conclusion: f["conclusion"].Str,
		Link: cmp.Or(f["workflowRun"].Get("url").Str, f["url"].Str), StartedAt: f["createdAt"].Str, JobID: digitsOf(f["databaseId"].String()),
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
