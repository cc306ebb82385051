package github

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/workspace"
)

// A pull request with 500 checks takes many requests to read, too many to repeat all through a wait. Its "pulse" takes
// one, and changes when anything does that could end the wait.

func pulseFields(d *document) string {
	counts := func(*document) string { return "state count" }
	const connection = "StatusCheckRollupContextConnection"
	rollup := d.optionalObject("Commit", "statusCheckRollup", func(d *document) string {
		return "state contexts{__typename " + d.optionalObject(connection, "checkRunCountsByState", counts) + " " + d.optionalObject(connection, "statusContextCountsByState", counts) + "}"
	})
	const reactions = "reactions(last:1){totalCount nodes{content}}" // the count stays when 👍 takes the place of 👀
	suites := " checkSuites(last:100){nodes{status " + d.optionalObject("CheckSuite", "workflowRun", func(*document) string { return "url" }) + "}}"
	return "state headRefOid updatedAt " + gateFields(d) + " reviews{totalCount} reviewRequests{totalCount} " + reactions +
		" comments(last:30){totalCount nodes{updatedAt lastEditedAt " + reactions + "}}" +
		" reviewThreads(last:100){totalCount nodes{isResolved comments{totalCount}}} commits(last:1){nodes{commit{oid " + rollup + suites + "}}}"
}

// pulseOf takes from the checks only how many have failed and whether any runs, so that one more that passes is no change.
func pulseOf(r result) string {
	pull := r.data.Get("pulse.pullRequest")
	if r.problemWith("pulse") != nil {
		return ""
	}
	rollup := pull.Get("commits.nodes.0.commit.statusCheckRollup")
	failed, isRunning := 0, false
	for _, entry := range append(rollup.Get("contexts.checkRunCountsByState").Array(), rollup.Get("contexts.statusContextCountsByState").Array()...) {
		switch state, count := entry.Get("state").Str, int(entry.Get("count").Int()); {
		case slices.Contains([]string{"PENDING", "QUEUED", "IN_PROGRESS", "EXPECTED"}, state):
			isRunning = isRunning || count > 0
		case !slices.Contains([]string{"SUCCESS", "NEUTRAL", "SKIPPED", "COMPLETED"}, state):
			failed += count
		}
	}
	// A workflow ends a moment after its last job, and a bot's clean pass may show only in its app's suite.
	appsDone := 0
	for _, suite := range pull.Get("commits.nodes.0.commit.checkSuites.nodes").Array() {
		if isDone := suite.Get("status").Str == "COMPLETED"; suite.Get("workflowRun").IsObject() {
			isRunning = isRunning || !isDone && suite.Get("status").Str != "WAITING"
		} else if isDone {
			appsDone++
		}
	}
	parts := []string{rollup.Get("state").Str, strconv.Itoa(failed), strconv.Itoa(appsDone), strconv.FormatBool(isRunning)}
	pull.ForEach(func(key, value gjson.Result) bool {
		if key.Str != "commits" {
			parts = append(parts, value.Raw)
		}
		return true
	})
	return digest.Of(parts...)
}

// Pulse identifies a pull request, and how it stood when it was read.
type Pulse struct {
	Ref  Ref    `json:"ref"`
	Root string `json:"root"`
	Beat string `json:"beat"`
}

// Pulse returns nil if it could not be read. The pull request must have been read with its standing.
func (p *Pull) Pulse() *Pulse {
	if beat := pulseOf(p.first); beat != "" {
		return &Pulse{p.Ref, p.Repository.Root, beat}
	}
	return nil
}

// IsSteady reports, in one request, whether the pull request is as it was.
func (last Pulse) IsSteady(w *workspace.Workspace) bool {
	r := w.RepositoryOf(last.Root)
	return r != nil && last.Beat == pulseOf(newClient(w, r, last.Ref.Host).query("Pulse", func(d *document) string {
		return "pulse:" + inPull(d, last.Ref, pulseFields(d))
	}))
}
