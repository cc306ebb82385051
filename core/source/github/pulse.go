package github

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

// fingerprintOf changes when anything does that an answer shows of a pull request. It is how one request tells that the
// many before it need not be repeated, for the next page of a list and for the next look of a wait.
func fingerprintOf(node gjson.Result) string {
	var parts []string
	for key, value := range node.ForEach {
		if key.Str == "commits" {
			parts = append(parts, tallyOf(value).inBrief())
		} else {
			parts = append(parts, value.Raw)
		}
	}
	return text.Digest(parts...)
}

// Pulse asks in one request how a pull request stands that was read in the clone at root. It is nil if that fails.
func (s *Source) Pulse(ref model.Ref, root string) *model.Pulse {
	clone := s.workspace.RepositoryOf(root)
	if clone == nil {
		return nil
	}
	return parsePulse(s.client(clone, ref.Host).Query("Pulse", variablesOf(ref)))
}

func parsePulse(answer gh.Result) *model.Pulse {
	node := answer.Data.Get("pulse.pullRequest")
	if answer.ProblemWith("pulse") != nil || !node.Exists() {
		return nil
	}
	return &model.Pulse{Fingerprint: fingerprintOf(node), UnderWay: tallyOf(node.Get("commits")).underWay}
}

// tally is how the head's checks stand, as far as counts can tell.
type tally struct {
	state            string
	failed, underWay int
	// A bot's clean pass may show only in its app's suite. A workflow that was started by hand may run for hours,
	// and must not hide that the others have ended.
	appsDone, othersUnderWay int
}

// inBrief leaves out underWay, so that one more check that passes is no change.
func (t tally) inBrief() string { return fmt.Sprintln(t.state, t.failed, t.appsDone, t.othersUnderWay) }

func tallyOf(commits gjson.Result) (t tally) {
	commit := commits.Get("nodes.0.commit")
	t.state = commit.Get("statusCheckRollup.state").Str
	contexts := commit.Get("statusCheckRollup.contexts")
	for _, entry := range append(contexts.Get("checkRunCountsByState").Array(), contexts.Get("statusContextCountsByState").Array()...) {
		state, count := entry.Get("state").Str, int(entry.Get("count").Int())
		if slices.Contains([]string{"PENDING", "QUEUED", "IN_PROGRESS", "EXPECTED"}, state) {
			t.underWay += count
		} else if !slices.Contains([]string{"SUCCESS", "NEUTRAL", "SKIPPED", "COMPLETED"}, state) {
			t.failed += count
		}
	}
	for _, suite := range commit.Get("checkSuites.nodes").Array() {
		status := suite.Get("status").Str
		run, isBusy := suite.Get("workflowRun"), status != "COMPLETED" && status != "WAITING"
		switch {
		case isBusy && ci.IsOfChange(run.Get("event").Str):
			t.underWay++ // a workflow ends a moment after its last job
		case isBusy && run.IsObject():
			t.othersUnderWay++
		case status == "COMPLETED" && !run.IsObject():
			t.appsDone++
		}
	}
	return t
}
