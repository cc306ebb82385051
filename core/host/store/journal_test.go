package store

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/internal/testhost"
)

// inJournal runs one operation.
func inJournal(h *testhost.Host, operation func(*workspace.Workspace, Journal)) {
	h.Run(func(core *host.Host) { operation(workspace.Open(core, h.Environment()), JournalIn(core, "/repo/.git")) })
}

func failing(kinds, code string) func(string, gjson.Result) any {
	return func(kind string, _ gjson.Result) any {
		if !strings.Contains(kinds, kind) {
			return nil
		}
		return testhost.Failure{Code: code, Message: "marks.json"}
	}
}

func TestMarksKeepTheirStoredFormAndOverruleTheStateFile(t *testing.T) {
	h := testhost.New()
	inJournal(h, func(_ *workspace.Workspace, j Journal) {
		assert.NoError(t, errors.Join(j.MarkPosted("reply"), j.MarkDone(map[string]string{"pr:c1": "new"}), j.Reopen("pr:c2"), j.CheckMarks()))
	})
	assert.JSONEq(t, `{"pr:c1": ["new"], "pr:c2": [], "posted reply": true}`, string(rawjson.Compact(h.Tables["marks"])))

	h.Put("marks", "pr:c4", []string{"one", "two"})
	old := &State{Branches: map[string]*Branch{"topic": {Done: map[string]string{"pr:c1": "old", "pr:c2": "old", "pr:c3": "old"}, Posted: []string{"earlier"}}}}
	inJournal(h, func(_ *workspace.Workspace, j Journal) {
		done, posted := j.Marks(old)
		assert.Equal(t, map[string][]string{"pr:c1": {"new"}, "pr:c2": nil, "pr:c3": {"old"}, "pr:c4": {"one", "two"}}, done)
		assert.Equal(t, []string{"earlier", "reply"}, posted)
	})
}

func TestEachGuardThatFailedIsNamed(t *testing.T) {
	h := testhost.New()
	h.Intercept = failing("lock recall remember", "diskFull")
	inJournal(h, func(w *workspace.Workspace, j Journal) {
		Lock(w.Host, w.Repositories)
		assert.False(t, IsInDoubt(w.Host))
		why := fault.JournalDiskFull.Of("marks.json")
		assert.Equal(t, []error{why, why}, []error{j.CheckMarks(), j.Reopen("pr:c1")})
		assert.True(t, IsInDoubt(w.Host))
		assert.Equal(t, note.List{note.WithoutLock{Why: why}, note.JournalUnread{Why: why}, note.JournalUnwritten{Why: why}}, Lapses(w.Host))
	})
	assert.Len(t, h.Log, 1)
}

func TestAHostWithoutAJournalHasNoLapses(t *testing.T) {
	h := testhost.New()
	h.Intercept = failing("lock recall remember", "unsupported")
	inJournal(h, func(w *workspace.Workspace, j Journal) {
		Lock(w.Host, w.Repositories)
		assert.NoError(t, errors.Join(j.CheckMarks(), j.Reopen("pr:c1")))
		assert.Empty(t, Lapses(w.Host))
	})
	assert.Empty(t, h.Log)
}

func TestAFollowingThatCannotBeReadCostsOnlyItself(t *testing.T) {
	h := testhost.New()
	h.Put("following", "damaged", "?")
	inJournal(h, func(_ *workspace.Workspace, j Journal) {
		j.Followings().Store("kept", model.Following{MaxRounds: 3})
		j.Followings().Store("ended", model.Following{MaxRounds: 3})
		var batch host.Batch
		j.Followings().Remove(&batch, "ended")
		batch.Store()
		assert.Equal(t, map[string]*model.Following{"kept": {MaxRounds: 3}}, j.Followed())
	})
}

func TestWhatTheCallersOwnClientShowedCountsFirst(t *testing.T) {
	h := testhost.New()
	public, private := &model.Comment{ID: "pr:1", Source: model.PullSource}, &model.Comment{ID: "local:1", Source: model.LocalSource}
	show := func(client string, c *model.Comment, version string) {
		inJournal(h, func(w *workspace.Workspace, _ Journal) {
			var batch host.Batch
			Seen{w, client}.Put(&batch, c, version)
			batch.Store()
		})
	}
	seen := func(client string, c *model.Comment) (version string) {
		inJournal(h, func(w *workspace.Workspace, _ Journal) { version = Seen{w, client}.Get(c) })
		return version
	}
	show("mcp", public, "first")
	show("editor", public, "second")
	show("editor", private, "own")
	assert.Equal(t, []string{"first", "second", "second", "own"}, []string{seen("mcp", public), seen("editor", public), seen("terminal", public), seen("mcp", private)})

	h.Asked = nil
	show("mcp", public, "first")
	assert.NotContains(t, h.Asked, "remember")

	h.Tables = map[string]map[string]json.RawMessage{"seen": h.Tables["seen"]} // as in another worktree
	assert.Equal(t, []string{"second", ""}, []string{seen("mcp", public), seen("editor", private)})
}

func TestARecordPrefersOurOwnClosingUnlessAPersonHasAskedSince(t *testing.T) {
	h := testhost.New()
	inJournal(h, func(_ *workspace.Workspace, j Journal) {
		r := j.Record("pull")
		var batch host.Batch
		for id, noticedAt := range map[string]string{"same": "1", "later": "2", "forgotten": "1"} {
			r.Closings().Put(&batch, id, model.Closing{AskedAt: "1", Outcome: model.Fixed})
			r.Noticed().Put(&batch, id, model.Closing{AskedAt: noticedAt})
		}
		r.Accepted().Put(&batch, "same", "version")
		r.Forget(&batch, "forgotten")
		batch.Store()
	})
	inJournal(h, func(_ *workspace.Workspace, j Journal) {
		assert.Equal(t, map[string]model.Closing{"same": {AskedAt: "1", Outcome: model.Fixed}, "later": {AskedAt: "2"}}, j.Record("pull").LastClosings())
	})
}
