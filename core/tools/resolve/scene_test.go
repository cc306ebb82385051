package resolve

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/tools"
	"copilot-review-reader/internal/testhost"
)

// scene is a pull request with a thread on each of the first lines of a.js. The thread on line 1 is "pr:1".
type scene struct {
	*testhost.Host
	t       *testing.T
	pull    *testhost.Pull
	options tools.Options
}

func newScene(t *testing.T, threads int) *scene {
	s := &scene{t: t, pull: &testhost.Pull{}}
	s.Host = testhost.New(s.pull)
	var file string
	for line := 1; line <= threads; line++ {
		s.pull.Threads = append(s.pull.Threads, testhost.NewThread(line, fmt.Sprintf("Please change step %d.", line)))
		file += fmt.Sprintf("step(%d);\n", line)
	}
	s.Files["/repo/a.js"], s.Clones[0].Committed["a.js"] = file, file
	return s
}

func (s *scene) thread(line int) *testhost.Thread { return s.pull.Threads[line-1] }

func (s *scene) post(line int, author, body string) {
	s.thread(line).Posts = append(s.thread(line).Posts, s.GitHub.NewPost(author, body))
}

// withGeneral adds "pr:c101" and so on to the conversation.
func (s *scene) withGeneral(bodies ...string) *scene {
	for i, body := range bodies {
		s.pull.Conversation = append(s.pull.Conversation, &testhost.Post{ID: 101 + i, Author: "lee", Body: body})
	}
	return s
}

const stateFile = "/repo/.git/review-reader.json"

// withLocal stores the comment "local:1" of a local review.
func (s *scene) withLocal() *scene {
	s.Files[stateFile] = `{"version": 1, "branches": {"topic": {"reviewed": [{"path": "a.js", "scope": "changes", "comments": [
		{"id": "local:1", "lines": {"start": 1, "end": 1}, "column": 1, "body": "Rename this."}]}]}}}`
	return s
}

func (s *scene) isLocalDone() bool {
	return gjson.Get(s.Files[stateFile], "branches.topic.done.local:1").Exists()
}

// on makes a hook for the nth request of a name, counted from 1. 0 stands for every one.
func on(name string, nth int, answer func() any) func(testhost.Request) any {
	count := 0
	return func(request testhost.Request) any {
		if request.Name != name {
			return nil
		}
		if count++; nth != 0 && count != nth {
			return nil
		}
		return answer()
	}
}

func status(code int) func() any {
	return func() any { return testhost.Reply(code, testhost.Object{"message": "No."}) }
}

func (s *scene) objection(line int) func() any {
	return func() any {
		s.post(line, "maya", "Wait, it also leaks.")
		return nil
	}
}

// beLateAfter lets the time run out once GitHub has taken so many writes.
func (s *scene) beLateAfter(writes int) {
	s.options.StopAt = 1000
	s.Intercept = func(kind string, _ gjson.Result) any {
		if kind != "clock" {
			return nil
		}
		return 1000 + len(s.GitHub.Writes) - writes
	}
}

// failMarks makes requests of a kind fail for the journal's table of marks.
func (s *scene) failMarks(kind string) {
	s.Intercept = func(asked string, params gjson.Result) any {
		if asked != kind || params.Get("table").Str != "marks" {
			return nil
		}
		return testhost.Failure{Code: "denied", Message: "marks.json"}
	}
}

func (s *scene) call(items string) tools.Call {
	return tools.Call{Input: gjson.Parse(`{"items": [` + items + `]}`), Options: s.options, Environment: s.Environment()}
}

// resolve takes the items as JSON, and clears the record of requests and writes before it.
func (s *scene) resolve(listed string) (outcomes []outcome) {
	s.GitHub.Writes, s.GitHub.Requests = nil, nil
	_, items, err := parseItems(s.call(listed))
	require.NoError(s.t, err)
	s.Run(func(h *host.Host) {
		_, outcomes = carryOutChecked(tools.OpenForWriting(h, s.call(listed)), nil, items)
	})
	return outcomes
}

// want is an outcome's status, then "+reply" and "+done" if it says that it replied and that the comment is resolved.
// Its detail is the fault of a failure, or else the only note, if there is one.
type want struct {
	summary string
	detail  any
}

func (s *scene) expect(outcomes []outcome, wants ...want) {
	s.t.Helper()
	require.Len(s.t, outcomes, len(wants))
	for i, o := range outcomes {
		summary := string(o.Status) + map[bool]string{true: " +reply"}[o.Replied] + map[bool]string{true: " +done"}[o.Resolved]
		require.Equal(s.t, wants[i].summary, summary, "item %d: %v", i, o.notes)
		assert.Equal(s.t, o.Status != present.Failed && o.Status != present.NotAttempted, o.Success, "item %d", i)
		switch detail := wants[i].detail.(type) {
		case nil:
			assert.Empty(s.t, o.notes, "item %d", i)
		case fault.Code:
			assert.ErrorIs(s.t, failureOf(o), detail, "item %d", i)
		case fault.Cause:
			failure, isGitHubs := failureOf(o).(*fault.GitHub)
			require.True(s.t, isGitHubs, "item %d: %v", i, o.notes)
			assert.Equal(s.t, detail, failure.Cause, "item %d", i)
		case note.Note:
			assert.Equal(s.t, note.List{detail}, o.notes, "item %d", i)
		}
	}
}

func failureOf(o outcome) error {
	failed, _ := o.notes[len(o.notes)-1].(note.WriteFailed)
	return failed.Why
}

func (s *scene) expectWrites(writes ...string) {
	s.t.Helper()
	assert.Equal(s.t, writes, s.GitHub.Writes)
}

// expectRequests takes those that follow the read of the pull request.
func (s *scene) expectRequests(names ...string) {
	s.t.Helper()
	isRead := func(name string) bool { return name == "FindPull" || name == "Pull" }
	assert.Equal(s.t, strings.Join(names, ", "), strings.Join(slices.DeleteFunc(s.GitHub.TakeRequests(), isRead), ", "))
}

func (s *scene) marks() []string { return slices.Sorted(maps.Keys(s.Tables["marks"])) }

var (
	resolved        = want{"resolved +done", nil}
	repliedResolved = want{"resolved +reply +done", nil}
	alreadyResolved = want{"alreadyResolved +done", nil}
	replied         = want{"replied +reply", nil}
	reopened        = want{"reopened", nil}
	notAttempted    = want{"notAttempted", nil}
)
