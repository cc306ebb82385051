package resolve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/internal/testhost"
)

func TestRepliesToGeneralCommentsGoOutAsOne(t *testing.T) {
	s := newScene(t, 1).withGeneral("Add a test.", "Update the docs.", "Rename the flag.")
	const items = `{"id": "pr:1"}, {"id": "pr:c103"}, {"id": "pr:c101", "reply": "Added."}, {"id": "pr:c102", "reply": "Which?", "resolve": false}`
	s.expect(s.resolve(items), resolved, resolved, repliedResolved, replied)
	s.expectWrites("comment acme/widgets#7: Which?", "resolve 1")
	assert.Contains(t, s.pull.Conversation[3].Body, "Added.")

	wasThere := note.ReplyWasThere{}
	s.expect(s.resolve(items), alreadyResolved, alreadyResolved, want{"alreadyResolved +reply +done", wasThere}, want{"replied +reply", wasThere})
	s.expectWrites()
}

func TestAGeneralCommentIsReopenedInTheJournal(t *testing.T) {
	s := newScene(t, 0).withGeneral("Add a test.", "Update the docs.", "Rename the flag.", "Bump the version.")
	s.resolve(`{"id": "pr:c101"}, {"id": "pr:c102", "reply": "Updated."}, {"id": "pr:c103", "reply": "To what?", "resolve": false}`)
	delete(s.Tables["marks"], "pr:c102") // as in another clone
	items := `{"id": "pr:c101", "reopen": true}, {"id": "pr:c102", "reopen": true}, {"id": "pr:c103", "reopen": true}, {"id": "pr:c104", "reopen": true}`
	wasOpen := want{"reopened", note.WasOpen{}}
	s.expect(s.resolve(items), reopened, reopened, wasOpen, wasOpen)
	s.expectWrites()
	assert.JSONEq(t, "[]", string(s.Tables["marks"]["pr:c102"]))
}

func TestADismissedReviewCannotBeReopened(t *testing.T) {
	s := newScene(t, 0)
	s.pull.Reviews = []*testhost.Post{{ID: 50, Author: "maya", Body: "Add a test.", State: "DISMISSED"}}
	s.expect(s.resolve(`{"id": "pr:r50", "reopen": true}`), want{"failed +done", fault.ReviewDismissed})
}

func TestNoReplySaysDoneOfWhatCannotBeMarked(t *testing.T) {
	s := newScene(t, 0).withGeneral("Add a test.")
	s.failMarks("recall")
	s.expect(s.resolve(`{"id": "pr:c101", "reply": "Added."}`), want{"failed", fault.JournalDenied})
	s.expectWrites()
	s.expect(s.resolve(`{"id": "pr:c101", "reply": "Which?", "resolve": false}`), replied)

	s.failMarks("remember")
	s.expect(s.resolve(`{"id": "pr:c101"}`), want{"failed", fault.JournalDenied})
}

func TestALastingFailureStopsTheNextCommentToo(t *testing.T) {
	s := newScene(t, 1).withGeneral("Add a test.", "Update the docs.")
	s.GitHub.Before = on("Comment", 1, status(401))
	rejected := want{"failed", fault.LoginRejected}
	long := strings.Repeat("word ", turns.MaxComment/8)
	s.expect(s.resolve(fmt.Sprintf(`{"id": "pr:1"}, {"id": "pr:c101", "reply": "A %s"}, {"id": "pr:c102", "reply": "B %[1]s"}`, long)), rejected, rejected, rejected)
	s.expectRequests("Comment")
}

func TestNoCommentBeginsLate(t *testing.T) {
	s := newScene(t, 0).withGeneral("Add a test.")
	s.beLateAfter(0)
	s.expect(s.resolve(`{"id": "pr:c101", "reply": "Added."}`), notAttempted)
	s.expectRequests()
}

func TestAPlainCommentFollowsTheThreadsBeforeItAndIsPostedOnce(t *testing.T) {
	s := newScene(t, 1)
	outcomes := s.resolve(`{"id": "pr:1"}, {"reply": "All done."}, {"reply": "All done."}`)
	s.expect(outcomes, resolved, replied, want{"replied +reply", note.ReplyWasThere{}})
	s.expectRequests("ChangeThreads", "Comment")
	assert.Equal(t, []string{"pr:c201", "pr:c201"}, []string{outcomes[1].ID, outcomes[2].ID})
}

func TestNothingIsPostedAfterACommentThatMayHaveArrived(t *testing.T) {
	s := newScene(t, 1)
	s.GitHub.After = on("Comment", 1, status(502))
	incomplete := want{"failed", fault.PullIncomplete}
	s.expect(s.resolve(`{"reply": "Hello."}, {"reply": "Hello."}, {"id": "pr:1", "reply": "Fixed."}`), want{"failed", fault.CommentUncertain}, incomplete, incomplete)
	assert.Len(t, s.GitHub.Writes, 1)
}

func TestALocalComment(t *testing.T) {
	s := newScene(t, 1).withLocal()
	s.expect(s.resolve(`{"id": "local:1", "reply": "Why?", "resolve": false}`), want{"failed", fault.ReplyToLocal})
	s.expect(s.resolve(`{"id": "local:1", "reply": "Fixed."}`), want{"resolved +done", note.NowhereToReply{}})
	assert.True(t, s.isLocalDone())
	s.expect(s.resolve(`{"id": "local:1", "reply": "Not yet.", "reopen": true}`), want{"reopened", note.NowhereToReply{}})
	assert.False(t, s.isLocalDone())
	assert.Empty(t, s.GitHub.Requests)

	s.Files[stateFile] = `{"version": 1, "branches": {"topic": {"done": {"local:1": ""}}}}`
	s.expect(s.resolve(`{"id": "local:1"}, {"id": "local:1", "reopen": true}, {"id": "local:2"}`),
		alreadyResolved, want{"failed", fault.CommentSettled}, want{"failed", fault.NoSuchComment})
}
