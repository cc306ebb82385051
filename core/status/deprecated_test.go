package status

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/check"
)

func TestJudge(t *testing.T) {
	assert.Equal(t, Unknown, Judge(Facts{Pull: &Pull{}}).State)
	assert.Equal(t, State("noPullRequest"), Judge(Facts{}).State)

	now := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	p := &Pull{Number: 7, State: "OPEN", Mergeable: "MERGEABLE", MergeState: "CLEAN", Checks: []check.Check{{Name: "lint", State: check.Passed}}}
	ready := Judge(Facts{Now: now, Pull: p})
	assert.Equal(t, []any{State("ready"), 7, 1}, []any{ready.State, ready.Pull.Number, ready.Checks.Passed})

	p.Earlier = []Commit{{ID: "c2", Checks: []string{"e2e Wait with timeout"}}}
	p.NotePush(now, now)
	waiting := Judge(Facts{Now: now, Pull: p})
	assert.True(t, waiting.Outweighs(ready))
	assert.Equal(t, "Not started yet: e2e Wait with timeout.", waiting.Reasons[0].Fact())
}
