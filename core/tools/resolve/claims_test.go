package resolve

import (
	"strings"
	"testing"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/internal/testhost"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// withFix edits line 1 of a.js in the working tree.
func (s *scene) withFix() *scene {
	s.Files["/repo/a.js"] = strings.Replace(s.Files["/repo/a.js"], "step(1)", "mended(1)", 1)
	s.Clones[0].Says["status --porcelain"] = " M a.js\x00"
	return s
}

func (s *scene) followed() *scene {
	s.Put("following", "https://github.com/acme/widgets/pull/7", model.Following{Until: testhost.Now.Add(time.Hour), MaxRounds: 5})
	return s
}

func (s *scene) closing(id string) gjson.Result { return s.recorded("closing " + id) }

// recorded is an entry of the journal's record of the pull request, which may not exist.
func (s *scene) recorded(key string) gjson.Result {
	for name, table := range s.Tables {
		if strings.HasPrefix(name, "pull-7-") {
			return gjson.ParseBytes(table[key])
		}
	}
	return gjson.Result{}
}

// show has the caller see the comments, by the refusal of a first write.
func (s *scene) show(listed string) {
	s.Run(func(h *host.Host) { _, _ = Run(h, s.call(listed)) })
}

func TestAnItemThatIsRefusedCostsOnlyItself(t *testing.T) {
	s := newScene(t, 5).withGeneral("Add docs.").withLocal()
	token := "ghp_" + strings.Repeat("a1B2", 9)
	s.expect(s.resolve(`{"id": "pr:1", "outcome": "fixed", "reply": "Fixed."}, {"id": "pr:2", "outcome": "declined"}, {"id": "pr:c101", "outcome": "deferred"},
		{"id": "pr:c101", "reply": "`+token+`"}, {"reply": "`+token+`"}, {"id": "pr:9", "outcome": "declined"}, {"id": "local:1", "outcome": "declined"}, {"id": "pr:5", "outcome": "noted"}`),
		want{"failed", fault.FixedWithoutChange}, want{"failed", fault.NoReason}, want{"failed", fault.NoReason},
		want{"failed", fault.SecretInReply}, want{"failed", fault.SecretInReply}, want{"failed", fault.NoSuchComment}, resolved, resolved)
	assert.Len(t, s.GitHub.Writes, 1)
	s.expect(s.resolve(`{"id": "pr:5", "outcome": "fixed"}`), want{"failed +done", fault.FixedWithoutChange})
}

func TestAnOutcomeOrACommitThatMakesNoSenseIsBadInput(t *testing.T) {
	for listed, field := range map[string]string{
		`{"id": "pr:1", "outcome": "done"}`: "outcome", `{"reply": "Hi.", "outcome": "noted"}`: "outcome", `{"id": "pr:1", "reopen": true, "outcome": "fixed"}`: "outcome",
		`{"id": "pr:1", "commit": "--all"}`: "commit", `{"id": "pr:1", "commit": "abcdef1", "outcome": "noted"}`: "commit",
	} {
		_, _, err := parseItems(newScene(t, 1).call(listed))
		var bad *fault.BadInput
		require.ErrorAs(t, err, &bad, listed)
		assert.Equal(t, "items[0]."+field, bad.Field)
	}
}

func TestAFixIsRecordedUntilItsCommentIsReopened(t *testing.T) {
	s := newScene(t, 9).withFix()
	s.expect(s.resolve(`{"id": "pr:1", "commit": "deadbee"}`), want{"failed", fault.UnknownCommit})
	outcomes := s.resolve(`{"id": "pr:1", "commit": "` + testhost.Head + `", "reply": "Done."}, {"id": "pr:9"}`)
	s.expect(outcomes, repliedResolved, resolved)
	assert.Equal(t, []model.Where{model.AtLines, model.InFile}, []model.Where{outcomes[0].Change.Where, outcomes[1].Change.Where})
	assert.Equal(t, "Done.\n\n<!-- review-reader:outcome fixed -->", s.thread(1).Posts[1].Body)
	assert.JSONEq(t, `["fixed", [{"path": "a.js", "end": 1}]]`, s.closing("pr:1").Get("[outcome,fix]").Raw)

	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:9", "outcome": "fixed"}`), alreadyResolved, alreadyResolved)
	assert.Equal(t, []string{"fixed", "fixed"}, []string{s.closing("pr:1").Get("outcome").Str, s.closing("pr:9").Get("outcome").Str})
	s.expect(s.resolve(`{"id": "pr:1", "reopen": true}`), reopened)
	assert.False(t, s.closing("pr:1").Exists())
}

func TestAnAgentThatFollowsMustHaveReadWhatItCloses(t *testing.T) {
	s := newScene(t, 1).followed()
	s.expect(s.resolve(`{"id": "pr:1"}`), want{"failed", fault.CommentUnread})
	s.show(`{"id": "pr:1"}`)
	s.expect(s.resolve(`{"id": "pr:1"}`), want{"resolved +done", note.NeedsSignOff{}})
	assert.True(t, s.closing("pr:1").Get("wasFollowed").Bool())
}

func TestAProjectsRulesBindToolsAndNotClicks(t *testing.T) {
	s := newScene(t, 4).withGeneral("Add docs.")
	s.thread(3).Posts[0].Author = "lint[bot]"
	s.Put("twins", "pr:3", []string{"pr:2"})
	s.Clones[0].Config["review-reader.resolvePeople"], s.Clones[0].Config["review-reader.footer"] = "false", "By an agent."
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Why?"}, {"id": "pr:2"}, {"id": "pr:3"}, {"id": "pr:c101"}`),
		want{"replied +reply", note.LeftForPerson{}}, want{"failed", fault.PeopleResolve}, resolved, resolved)
	assert.Equal(t, "Why?\n\n<!-- review-reader:footer -->\nBy an agent.", s.thread(1).Posts[1].Body)
	assert.False(t, s.thread(1).IsResolved || s.thread(2).IsResolved)

	s.Intercept = func(kind string, params gjson.Result) any {
		if strings.Contains(params.Raw, "--type=bool") {
			return testhost.Exit("fatal: bad boolean config value")
		}
		return nil
	}
	s.expect(s.resolve(`{"id": "pr:4"}, {"reply": "Hello."}`), want{"failed", fault.SettingsUnread}, want{"failed", fault.SettingsUnread})
	s.options.ByClick = true
	s.expect(s.resolve(`{"id": "pr:4", "reply": "Mine."}`), repliedResolved)
	assert.Equal(t, "Mine.", s.thread(4).Posts[1].Body)
}

func TestResolvingMustNotSetOffAMergeTooEarly(t *testing.T) {
	s := newScene(t, 9).withFix().withGeneral("Add docs.")
	s.pull.Fields = testhost.Object{"autoMergeRequest": testhost.Object{"enabledAt": "2026-03-01T00:00:00Z"}}
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Done."}, {"id": "pr:8", "outcome": "noted"}, {"id": "pr:c101"}`),
		want{"failed +reply", fault.WouldMergeUnpushed}, resolved, resolved)
	s.followed().show(`{"id": "pr:9"}`)
	s.expect(s.resolve(`{"id": "pr:9", "outcome": "noted"}`), want{"failed", fault.WouldMergeUnsigned})
	s.options.ByClick = true
	s.expect(s.resolve(`{"id": "pr:1"}`), resolved)
}

func TestOnlyACheckThatFailsCanBeDeclined(t *testing.T) {
	s := newScene(t, 0)
	status := testhost.Object{"__typename": "StatusContext", "context": "deploy", "state": "FAILURE", "creator": testhost.Actor("vercel[bot]")}
	commit := testhost.Object{"oid": testhost.Head, "statusCheckRollup": testhost.Object{"contexts": testhost.ListOf(status)}, "checkSuites": testhost.ListOf()}
	s.pull.Fields = testhost.Object{"commits": testhost.ListOf(testhost.Object{"commit": commit})}
	check := model.Check{Name: "deploy", App: "vercel"}
	id := ci.CommentID(model.Ref{Repo: model.Repo{Host: "github.com", Owner: "acme", Name: "widgets"}, Number: 7}, check)

	s.expect(s.resolve(`{"id": "`+id+`"}, {"id": "`+id+`", "outcome": "declined"}, {"id": "checks:1", "outcome": "declined", "reply": "No."},
		{"id": "`+id+`", "outcome": "declined", "reply": "No secret."}`),
		want{"failed", fault.CommentIsCheck}, want{"failed", fault.NoReason}, want{"failed", fault.CheckNotFailing}, want{"resolved +done", note.DeclinedCheck{}})
	assert.Equal(t, "No secret.", s.recorded("declined "+check.Identity()).Get("reply").Str)
	assert.Empty(t, s.GitHub.Writes)
	s.expect(s.resolve(`{"id": "`+id+`", "reopen": true}`), reopened)
	assert.False(t, s.recorded("declined "+check.Identity()).Exists())
}
