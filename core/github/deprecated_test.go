//lint:file-ignore SA1019 This tests the deprecated names.

package github_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/status"
	"copilot-review-reader/core/view"
	"copilot-review-reader/core/workspace"
	"copilot-review-reader/internal/fixture"
)

// replay runs a program that was written against version 0.2.0 on a fixture's answers.
func replay(t *testing.T, name string, program func(*workspace.Workspace)) {
	f, err := fixture.Load("../../testdata/fixtures/" + name)
	require.NoError(t, err)
	var env workspace.Environment
	require.NoError(t, json.Unmarshal(rawjson.Compact(f.Call["environment"]), &env))
	hasEnded := false
	h := host.Start(host.NewMemory(gjson.ParseBytes(rawjson.Compact(f.Memory))), func(h *host.Host) {
		program(workspace.Open(h, env))
		hasEnded = true
	})
	// The error is that the program does not ask for all that the recorded operation did.
	_, _ = f.Replay(func(message string) ([]byte, error) {
		for _, answer := range gjson.Get(message, "answers").Array() {
			require.NoError(t, h.Answer(answer))
		}
		requests, _ := h.Advance()
		return rawjson.Compact(map[string]any{"requests": requests}), nil
	})
	require.True(t, hasEnded)
}

func TestAStandingCanStillBeJudged(t *testing.T) {
	replay(t, "status-everything-at-once", func(w *workspace.Workspace) {
		pulls, n := github.ReadWithStanding(w, nil)
		standing, unreadable := pulls[0].Standing(git.Move{})
		bar := view.BarOf(status.Judge(status.Facts{Now: w.Now, Pull: standing, Unreadable: unreadable}), n.Sentences)
		assert.Equal(t, "0 unanswered · needs work", bar.Text)
		assert.Contains(t, bar.Tooltip, "• 1 check failed.\n• The branch conflicts")
		assert.Contains(t, bar.Tooltip, "Changes were requested by maya")
		assert.Equal(t, []any{true, 2}, []any{pulls[0].KnowsReviewers(), w.Traffic.Requests})
	})
}

func TestCommentsCanStillBeRead(t *testing.T) {
	replay(t, "pr-whose-turn", func(w *workspace.Workspace) {
		pulls, _ := github.ReadCurrent(w)
		all, _ := pulls[0].Comments(&state.State{}, github.Options{})
		_, n := pulls[0].Comments(&state.State{}, github.Options{Unanswered: true})
		assert.Len(t, all, 4)
		assert.Contains(t, n.String(), "1 answered comment")
		posted, err := pulls[0].Reply(all[0], "Done.")
		assert.Equal(t, []any{false, nil}, []any{posted, err}, "the reply is there already")
	})
}
