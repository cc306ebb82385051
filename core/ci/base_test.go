package ci

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

var failedTest = model.Check{Name: "test", App: model.ActionsApp, Workflow: "CI", Event: "pull_request", Conclusion: "FAILURE"}

// commitsOf reads a conclusion for each commit, newest first. "-" has no such check, and "*" marks those that the head holds.
func commitsOf(conclusions string) (commits []model.CommitChecks) {
	for i, word := range strings.Fields(conclusions) {
		conclusion, isInHead := strings.CutSuffix(word, "*")
		run := failedTest
		run.Event, run.Conclusion, run.Link = "push", conclusion, fmt.Sprint(i)
		run.State = stateOf(model.ActionsApp, "COMPLETED", conclusion)
		if conclusion == "-" {
			run.Name, run.Conclusion = "lint", "FAILURE"
		}
		commits = append(commits, model.CommitChecks{ID: fmt.Sprint(i), Checks: []model.Check{run}, IsInHead: isInHead})
	}
	return commits
}

func TestSuspect(t *testing.T) {
	for history, want := range map[string]string{
		"FAILURE SUCCESS":               "0 final",
		"FAILURE FAILURE":               "0 final",
		"- SKIPPED CANCELLED* FAILURE*": "3 final",
		"- -":                           "",
		"SUCCESS* FAILURE*":             "mended final",
		"SUCCESS FAILURE* FAILURE*":     "1 mended final",
		"SUCCESS SUCCESS* FAILURE*":     "mended final",
		"SUCCESS -* FAILURE*":           "2 mended final",
		"SUCCESS FAILURE":               "1 mended",
		"SUCCESS FAILURE -* FAILURE*":   "1 mended final",
		"SUCCESS FAILURE SUCCESS FAILURE FAILURE FAILURE": "1 3 4 mended final",
	} {
		s := Suspect(failedTest, commitsOf(history))
		var got []string
		for _, run := range s.Runs {
			got = append(got, run.Link)
		}
		if s.IsMended {
			got = append(got, "mended")
		}
		if s.IsFinal {
			got = append(got, "final")
		}
		assert.Equal(t, want, strings.Join(got, " "), history)
	}
}

func TestOnlyTheSameCheckIsSuspected(t *testing.T) {
	wanted := failedTest
	wanted.WorkflowID = "ci.yml"
	for _, c := range []struct {
		change func(*model.Check)
		want   int
	}{
		{func(c *model.Check) { c.WorkflowID = "" }, 1},
		{func(c *model.Check) { c.WorkflowID = "nightly.yml" }, 0},
		{func(c *model.Check) { c.Workflow = "Nightly" }, 0},
		{func(c *model.Check) { c.App = "other" }, 0},
	} {
		run := wanted
		c.change(&run)
		assert.Len(t, Suspect(wanted, []model.CommitChecks{{Checks: []model.Check{run}}}).Runs, c.want, run)
	}
}

func TestPassedOn(t *testing.T) {
	assert.Equal(t, "3", PassedOn(failedTest, commitsOf("FAILURE - SKIPPED SUCCESS SUCCESS")))
	assert.Empty(t, PassedOn(failedTest, commitsOf("FAILURE -")))
}

func TestARerunIsQueuedAnew(t *testing.T) {
	assert.Equal(t, "1", model.CheckSuite{Attempt: 1, CreatedAt: "1", UpdatedAt: "2"}.QueuedAt())
	assert.Equal(t, "2", model.CheckSuite{Attempt: 2, CreatedAt: "1", UpdatedAt: "2"}.QueuedAt())
}

func TestOnlyALaterPassEndsAnAcceptance(t *testing.T) {
	for history, want := range map[string]bool{"FAILURE SUCCESS FAILURE": true, "FAILURE FAILURE SUCCESS": false, "- SKIPPED FAILURE": false} {
		commits := commitsOf(history)
		for i := range commits {
			commits[i].Checks[0].StartedAt = fmt.Sprint(3 - i)
		}
		assert.Equal(t, want, HasPassedSince(failedTest, commits, "1"), history)
	}
}

func TestWhichJobsAFailureKeptFromRunning(t *testing.T) {
	failed := failedTest
	failed.StartedAt = "2"
	var checks []model.Check
	for name, change := range map[string]func(*model.Check){
		"needs it":          func(*model.Check) {},
		"has no time":       func(c *model.Check) { c.StartedAt = "" },
		"its own condition": func(c *model.Check) { c.StartedAt = "1" },
		"passed":            func(c *model.Check) { c.Conclusion = model.Success },
		"another workflow":  func(c *model.Check) { c.Workflow = "Docs" },
		"a namesake":        func(c *model.Check) { c.WorkflowID = "9" },
		"another event":     func(c *model.Check) { c.Event = "push" },
		"another app":       func(c *model.Check) { c.App = "circleci" },
	} {
		c := failed
		c.Name, c.Conclusion = name, model.Skipped
		change(&c)
		checks = append(checks, c)
	}
	assert.ElementsMatch(t, []string{"needs it", "has no time"}, SkippedAfter(failed, checks))
}
