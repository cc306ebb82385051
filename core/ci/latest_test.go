package ci

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

// identityChanges each make a check another one. Taking the two for one would let a pass hide a failure.
var identityChanges = map[string]func(*model.Check){
	"name":     func(c *model.Check) { c.Name = "test 2" },
	"workflow": func(c *model.Check) { c.Workflow = "Nightly" },
	"file":     func(c *model.Check) { c.WorkflowFile = "2" },
	"event":    func(c *model.Check) { c.Event = "push" },
	"app":      func(c *model.Check) { c.App = "other" },
}

var plainRun = model.Check{Name: "test", App: model.ActionsApp, Workflow: "CI", Event: "pull_request", JobID: "1"}

func TestLatestKeepsDifferentChecksApart(t *testing.T) {
	for part, change := range identityChanges {
		passed := plainRun
		passed.State, passed.JobID = model.CheckPassed, "2"
		change(&passed)
		assert.Equal(t, []model.Check{plainRun, passed}, latest([]model.Check{passed, plainRun}), part)
	}
}

func TestLatestKeepsTheLastRun(t *testing.T) {
	const early, late = "2026-01-01T10:00:00Z", "2026-01-01T11:00:00Z"
	for name, test := range map[string]struct{ older, newer model.Check }{
		"by time, whatever the ids": {model.Check{StartedAt: early, JobID: "2"}, model.Check{StartedAt: late, JobID: "1"}},
		"by id at the same time":    {model.Check{StartedAt: early, JobID: "1"}, model.Check{StartedAt: early, JobID: "2"}},
		"a queued rerun":            {model.Check{StartedAt: late, JobID: "1"}, model.Check{JobID: "2"}},
		"a run that never started":  {model.Check{JobID: "1"}, model.Check{StartedAt: early, JobID: "2"}},
		"ids are numbers":           {model.Check{JobID: "99"}, model.Check{JobID: "100"}},
	} {
		assert.Equal(t, []model.Check{test.newer}, latest([]model.Check{test.older, test.newer}), name)
		assert.Equal(t, []model.Check{test.newer}, latest([]model.Check{test.newer, test.older}), name)
	}
	assert.Equal(t, []model.Check{{State: model.CheckPassed}}, latest([]model.Check{{State: model.CheckFailed}, {State: model.CheckPassed}}), "of equals, the one listed last")
}
