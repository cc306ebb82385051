package apply

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/tools"
	"copilot-review-reader/internal/testhost"
)

const (
	file     = "/repo/a.js"
	reviewed = "one();\ntwo();\nthree();\nfour();\n"
)

// scene is a pull request with suggestions on a.js, and an editor that makes the edits.
type scene struct {
	*testhost.Host
	t       *testing.T
	pull    *testhost.Pull
	options tools.Options
	// editorSays is its answer for each file, and saved what it makes of an edited text.
	editorSays any
	saved      func(string) string
}

func newScene(t *testing.T, threads ...*testhost.Thread) *scene {
	s := &scene{t: t, pull: &testhost.Pull{Threads: threads}, editorSays: "saved", saved: func(edited string) string { return edited }}
	s.Host = testhost.New(s.pull)
	s.review(reviewed)
	s.Intercept = func(kind string, params gjson.Result) any {
		if _, fails := s.editorSays.(testhost.Failure); kind != "edit" {
			return nil
		} else if fails {
			return s.editorSays
		}
		return s.edit(params)
	}
	return s
}

func (s *scene) review(content string) {
	s.Files[file], s.Clones[0].Committed["a.js"] = content, content
}

func (s *scene) edit(params gjson.Result) (answers []any) {
	for _, f := range params.Get("files").Array() {
		content := f.Get("text").Str
		lines := strings.SplitAfter(content, "\n")
		offset := func(at gjson.Result) int {
			return len(strings.Join(lines[:at.Get("line").Int()], "")) + int(at.Get("character").Int())
		}
		for _, e := range slices.Backward(f.Get("edits").Array()) {
			content = content[:offset(e.Get("range.start"))] + e.Get("newText").Str + content[offset(e.Get("range.end")):]
		}
		if s.editorSays != "changed" {
			s.Files[f.Get("path").Str] = s.saved(content)
		}
		answers = append(answers, s.editorSays)
	}
	return answers
}

// suggestion is the thread "pr:<id>" on the lines from first to last.
func suggestion(id, first, last int, with string) *testhost.Thread {
	t := testhost.NewThread(id, fmt.Sprintf("Point %d.\n\n```suggestion\n%s\n```", id, with))
	t.StartLine, t.Line = first, last
	return t
}

func (s *scene) run(operation tools.Operation, ids ...string) (value any) {
	input := gjson.ParseBytes(rawjson.Compact(map[string]any{"ids": ids}))
	s.Run(func(h *host.Host) {
		result, err := operation(h, tools.Call{Input: input, Options: s.options, Environment: s.Environment()})
		assert.NoError(s.t, err)
		value = result.Value
	})
	return value
}

// expect applies "pr:1", "pr:2" and so on. Each of wants is a status, the fault of a refusal, or the note on an edit.
func (s *scene) expect(wants ...any) {
	s.t.Helper()
	var ids []string
	for i := range wants {
		ids = append(ids, fmt.Sprint("pr:", i+1))
	}
	for i, outcome := range s.run(Run, ids...).([]any) {
		got := outcome.(present.ApplyOutcome)
		want := present.ApplyOutcome{ID: ids[i], File: got.File, Success: true, Status: present.Applied}
		switch w := wants[i].(type) {
		case present.OutcomeStatus:
			want.Status, want.File = w, "a.js"
		case error:
			want.Success, want.Status, want.Message = false, present.Refused, present.Caller{}.Paragraph(note.NotApplied{Why: w})
		case note.Note:
			want.Message = present.Caller{}.Paragraph(w)
		}
		assert.Equal(s.t, want, got)
	}
}

func TestSuggestionsAreOneEditAndAreAppliedOnce(t *testing.T) {
	s := newScene(t, suggestion(1, 1, 1, "a();\nb();"), suggestion(2, 3, 4, "c();"))
	s.expect(present.Applied, present.Applied)
	s.expect(present.AlreadyApplied, present.AlreadyApplied)
	assert.Equal(t, "a();\nb();\ntwo();\nc();\n", s.Files[file])
	assert.Len(t, slices.DeleteFunc(s.Asked, func(kind string) bool { return kind != "edit" }), 1)
}

func TestOfOverlappingSuggestionsTheFirstWins(t *testing.T) {
	s := newScene(t, suggestion(1, 1, 2, "a();"), suggestion(2, 2, 3, "a();"), suggestion(3, 1, 2, "b();"), suggestion(4, 1, 2, "a();"))
	s.expect(present.Applied, fault.Overlaps.Of("pr:1"), fault.Overlaps.Of("pr:1"), present.Applied)
	assert.Equal(t, "a();\nthree();\nfour();\n", s.Files[file])
}

func TestOneThatWasAppliedStillClaimsItsLines(t *testing.T) {
	s := newScene(t, suggestion(1, 2, 2, "two();\ncheck();"), suggestion(2, 2, 2, "second();"))
	s.expect(present.Applied)
	s.expect(present.AlreadyApplied, fault.Overlaps.Of("pr:1"))
}

func TestTheJournalKnowsAnEditThatAFormatterRewrote(t *testing.T) {
	s := newScene(t, suggestion(1, 2, 2, "two();\ncheck( );"))
	s.saved = func(edited string) string { return strings.ReplaceAll(edited, "( )", "()") }
	s.expect(present.Applied)
	s.expect(present.AlreadyApplied)

	s.Files[file] += "five();\n"
	s.expect(fault.AppliedBefore)

	s.Files[file] = reviewed // undone
	s.expect(present.Applied)
}

func TestAFileThatIsNotAsExpectedIsLeftAlone(t *testing.T) {
	for name, c := range map[string]struct {
		reviewed, now, with string
		why                 error
	}{
		"changed":         {reviewed, strings.Replace(reviewed, "two()", "two(2)", 1), "b();", fault.CodeChanged},
		"mixed line ends": {reviewed, strings.Replace(reviewed, "four();\n", "four();\r\n", 1), "b();", fault.MixedLineEnds.Of("a.js")},
		"gh's notation":   {reviewed, reviewed, "print('^[[31m');", fault.CaretNotation},
		"perhaps applied": {"one();\ntwo();\n}\n}\nfour();\n", "one();\ntwo();\n}\n}\n}\nfive();\n", "two();\n}", fault.MayBeApplied},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, suggestion(1, 2, 2, c.with))
			s.review(c.reviewed)
			s.Files[file] = c.now
			s.expect(c.why)
			assert.NotContains(t, s.Asked, "edit")
		})
	}
}

func TestACommentMustExistAndProposeAnEdit(t *testing.T) {
	newScene(t, testhost.NewThread(1, "Why?")).expect(fault.NoProposal.Because(fault.NoPatch), fault.NoSuchComment)
	for _, operation := range []tools.Operation{Run, Preview, Compare} {
		_, err := operation(nil, tools.Call{})
		assert.ErrorAs(t, err, new(*fault.BadInput))
	}
}

func TestWhatTheEditorSaysDecidesTheOutcome(t *testing.T) {
	for _, c := range []struct{ says, want any }{
		{"wasDirty", note.EditedWhileDirty{File: "a.js"}},
		{"notSaved", note.EditedButNotSaved{File: "a.js"}},
		{"changed", fault.FileChanged.Of("a.js")},
		{testhost.Object{"failure": "read-only"}, fault.FileUnwritten.Of("a.js").Because(fault.Said("read-only"))},
		{testhost.Failure{Code: "other", Message: "closed"}, fault.EditFailed.Because(&fault.Host{Code: "other", Said: "closed"})},
	} {
		s := newScene(t, suggestion(1, 1, 1, "a();"))
		s.editorSays = c.says
		s.expect(c.want)
		_, isRefused := c.want.(error)
		assert.Equal(t, isRefused, len(s.Tables["applied"]) == 0, c.says)
	}
}

func TestAnOutsidersSuggestionNeedsAPersonToConfirmIt(t *testing.T) {
	s := newScene(t, suggestion(1, 1, 1, "a();"), suggestion(2, 4, 4, "d();"))
	s.pull.Threads[0].Posts[0].IsByOutsider = true
	preview := s.run(Preview, "pr:1", "pr:9").(present.EditPreview)
	assert.True(t, preview.FromOutsider)
	assert.Equal(t, reviewed, s.Files[file])

	s.expect(fault.Unconfirmed, present.Applied)
	s.Files[file], s.options.Shown = reviewed, preview.Fingerprints
	s.expect(present.Applied, fault.NotAsConfirmed)
	assert.Equal(t, "a();\ntwo();\nthree();\nfour();\n", s.Files[file])
}

func TestAPreviewCountsWhatIsLeftOut(t *testing.T) {
	p := plan{Session: &tools.Session{Workspace: &workspace.Workspace{}}, outcomes: make([]present.Outcome, 3), steps: make([]step, 1)}
	assert.Equal(t, 2, p.edits().LeftOut)
}

func TestAComparisonShowsTheFileBeforeAndAfter(t *testing.T) {
	s := newScene(t, suggestion(1, 1, 1, "a();"))
	comparison := s.run(Compare, "pr:1").(present.Comparison)
	assert.Equal(t, []string{reviewed, "a();\ntwo();\nthree();\nfour();\n", ""}, []string{comparison.Before, comparison.After, comparison.Obstacle})
	s.expect(present.Applied)
	assert.Equal(t, present.Comparison{Obstacle: present.Caller{}.Paragraph(note.AppliedAlready{})}, s.run(Compare, "pr:1"))
}

func TestAnotherBranchsSuggestionIsRefused(t *testing.T) {
	s := newScene(t, suggestion(1, 1, 1, "a();"))
	s.run(Preview, "pr:1")
	ref := model.Ref{Repo: model.Repo{Host: "github.com", Owner: "acme", Name: "widgets"}, Number: 7}
	s.Clones[0].Branch, s.Clones[0].Head = "other", testhost.Commit("d")
	s.expect(&fault.Fault{Code: fault.OtherCheckout, Pull: ref})

	s.Clones[0].Branch, s.pull.HeadOwner, s.pull.Author = "topic", "stranger", "stranger"
	s.expect(&fault.Fault{Code: fault.CheckoutInDoubt, Pull: ref, Why: fault.OnlyBranchName})
}
