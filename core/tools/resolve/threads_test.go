package resolve

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/core/text"
	"copilot-review-reader/internal/testhost"
)

func TestARepeatedCallWritesNothing(t *testing.T) {
	s := newScene(t, 3)
	const items = `{"id": "pr:1", "reply": "Fixed."}, {"id": "pr:2"}, {"id": "pr:3", "reply": "Why?", "resolve": false}`
	s.expect(s.resolve(items), repliedResolved, resolved, replied)
	s.expectWrites("reply 1: Fixed.", "reply 3: Why?", "resolve 1", "resolve 2")
	s.expectRequests("POST replies", "Thread", "Thread", "POST replies", "Thread", "Thread", "ChangeThreads")
	assert.Empty(t, s.Log)

	wasThere := note.ReplyWasThere{}
	s.expect(s.resolve(items), want{"alreadyResolved +reply +done", wasThere}, alreadyResolved, want{"replied +reply", wasThere})
	s.expectRequests()
}

func TestTheLookAfterAReplyServesItsResolve(t *testing.T) {
	s := newScene(t, 1)
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Fixed."}`), repliedResolved)
	s.expectRequests("POST replies", "Thread", "ChangeThreads")
}

func TestThreadsGoInBatchesAndEachLaterOneFollowsALook(t *testing.T) {
	s := newScene(t, github.MostChanges+2)
	var items []string
	for line := 1; line <= len(s.pull.Threads); line++ {
		items = append(items, fmt.Sprintf(`{"id": "pr:%d"}`, line))
	}
	s.GitHub.Before = on("ChangeThreads", 1, s.objection(github.MostChanges+1))
	wants := append(slices.Repeat([]want{resolved}, github.MostChanges), want{"failed", fault.NewsInThread}, resolved)
	s.expect(s.resolve(strings.Join(items, ",")), wants...)
	s.expectRequests("ChangeThreads", "Thread", "ChangeThreads")
	assert.False(t, s.thread(github.MostChanges+1).IsResolved)
}

func TestABatchHoldsOnePullRequest(t *testing.T) {
	s := newScene(t, 2)
	s.Clones = append(s.Clones, testhost.NewClone("/other", "acme/gadgets"))
	s.GitHub.Pulls = append(s.GitHub.Pulls, &testhost.Pull{Repository: "acme/gadgets", Threads: []*testhost.Thread{testhost.NewThread(9, "Why?")}})
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:9"}, {"id": "pr:2"}`), resolved, resolved, resolved)
	s.expectWrites("resolve 1", "resolve 2", "resolve 9")

	s.expect(s.resolve(`{"id": "pr:9", "reopen": true}, {"reply": "Look again."}`), reopened, replied)
	s.expectWrites("reopen 9", "comment acme/gadgets#7: Look again.")
	assert.Contains(t, s.marks(), "pr:9 resolved after")
	s.expect(s.resolve(`{"reply": "Where?"}`), want{"failed", fault.SeveralPullsToPostOn})
}

func TestItemsAboutOneThreadKeepTheirOrder(t *testing.T) {
	s := newScene(t, 1)
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:1", "reopen": true}, {"id": "pr:1"}, {"id": "pr:1"}`), resolved, reopened, resolved, alreadyResolved)
	s.expectWrites("resolve 1", "reopen 1", "resolve 1")

	s = newScene(t, 2)
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:1"}, {"id": "pr:2"}`), resolved, alreadyResolved, resolved)
	s.expectRequests("ChangeThreads")

	s = newScene(t, 1)
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:1", "reply": "Done."}`), resolved, want{"alreadyResolved +reply +done", nil})
	s.expectWrites("resolve 1", "reply 1: Done.")
}

func TestAFinishedItemHoldsNoBatchUp(t *testing.T) {
	s := newScene(t, 2)
	s.thread(1).IsResolved = true
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:2"}, {"id": "pr:1", "reopen": true}`), alreadyResolved, resolved, reopened)
	s.expectRequests("ChangeThreads")
}

func TestReopening(t *testing.T) {
	s := newScene(t, 3)
	s.thread(1).IsResolved, s.thread(3).IsResolved = true, true
	items := `{"id": "pr:1", "reopen": true}, {"id": "pr:2", "reopen": true}, {"id": "pr:3", "reopen": true, "reply": "Not yet."}`
	s.expect(s.resolve(items), reopened, want{"reopened", note.WasOpen{}}, want{"reopened +reply", nil})
	s.expectWrites("reply 3: Not yet.", "reopen 1", "reopen 3")
}

func TestWhatGitHubWouldRefuseIsNotSent(t *testing.T) {
	s := newScene(t, 4)
	s.thread(1).CannotReply, s.thread(4).IsResolved = true, true
	items := `{"id": "pr:1", "reply": "Fixed."}, {"id": "pr:3"}, {"id": "pr:4", "reopen": true}, {"id": "pr:4"}`
	s.expect(s.resolve(items), want{"failed", fault.MayNotReply}, resolved, reopened, resolved)
	s.expectWrites("resolve 3", "reopen 4", "resolve 4")

	s.pull.Reviews = []*testhost.Post{{ID: 50, Author: testhost.User, State: "PENDING"}}
	s.expect(s.resolve(`{"id": "pr:2", "reply": "Fixed."}`), want{"failed", fault.DraftReview})
	s.expectRequests()
}

func TestAReplyCountsOnlyOnceItIsSeen(t *testing.T) {
	for name, c := range map[string]struct {
		before, after func(testhost.Request) any
		want          want
	}{
		"refused":              {before: on("POST replies", 1, status(422)), want: want{"failed", fault.Refused}},
		"lost on the way":      {before: on("POST replies", 1, status(502)), want: want{"failed", fault.ReplyUncertain}},
		"its answer was lost":  {after: on("POST replies", 1, status(502)), want: repliedResolved},
		"taken, and not kept":  {before: on("POST replies", 1, status(201)), want: want{"failed +reply", fault.ReplyNotShown}},
		"no look is to be had": {before: on("Thread", 0, status(500)), want: want{"failed +reply", fault.ReplyUnchecked}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, 1)
			s.GitHub.Before, s.GitHub.After = c.before, c.after
			s.expect(s.resolve(`{"id": "pr:1", "reply": "Fixed."}`), c.want)
			assert.Equal(t, c.want == repliedResolved, s.thread(1).IsResolved)
		})
	}
}

func TestAThreadThatCannotBeLookedAtIsLeftAlone(t *testing.T) {
	s := newScene(t, 2)
	s.GitHub.Before = on("Thread", 2, status(500))
	s.expect(s.resolve(`{"id": "pr:1", "reply": "One.", "resolve": false}, {"id": "pr:2", "reply": "Two."}`), replied, want{"failed", fault.ThreadUnchecked})
	s.expectWrites("reply 1: One.")
}

func TestAChangeWithoutAnAnswerIsUncertain(t *testing.T) {
	s := newScene(t, 2)
	s.thread(2).IsResolved = true
	const items = `{"id": "pr:1"}, {"id": "pr:2", "reopen": true}`
	s.GitHub.Before = on("ChangeThreads", 1, status(502))
	s.expect(s.resolve(items), want{"failed", fault.ResolveUncertain}, want{"failed +done", fault.ReopenUncertain})
	s.GitHub.Before = on("ChangeThreads", 1, status(422))
	s.expect(s.resolve(items), want{"failed", fault.Refused}, want{"failed +done", fault.Refused})
}

func TestAPostThatCrossesOurWriteKeepsItsThreadOpen(t *testing.T) {
	s := newScene(t, 1)
	s.GitHub.Before = on("POST replies", 1, s.objection(1))
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Fixed."}`), want{"failed +reply", fault.NewsInThread})
	s.expectWrites("reply 1: Fixed.")

	s = newScene(t, 1)
	s.GitHub.Before = on("POST replies", 1, s.objection(1))
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Why?", "resolve": false}`), want{"replied +reply", note.NewsInThread{}})

	s = newScene(t, 2)
	s.GitHub.Before = on("ChangeThreads", 1, s.objection(2))
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:2"}`), resolved, want{"failed", fault.NewsInThread})
	s.expectWrites("resolve 1", "resolve 2", "reopen 2")

	s = newScene(t, 1)
	s.thread(1).IsResolved = true
	s.GitHub.Before = on("POST replies", 1, s.objection(1))
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Fixed."}`), want{"failed +reply", fault.NewsInThread})
	s.expectWrites("reply 1: Fixed.", "reopen 1")
}

func TestThanksThatCrossAResolveStopNothing(t *testing.T) {
	s := newScene(t, 1)
	s.GitHub.Before = on("ChangeThreads", 1, func() any {
		s.post(1, "maya", "Thanks!")
		return nil
	})
	s.expect(s.resolve(`{"id": "pr:1"}`), resolved)
	s.expectRequests("ChangeThreads", "Thread")
}

func disputed(t *testing.T) *scene {
	s := newScene(t, 1)
	s.post(1, testhost.User, "Fixed.")
	s.post(1, "maya", "No, it still leaks.")
	s.thread(1).IsResolved = true
	return s
}

func TestAnObjectionInAResolvedThread(t *testing.T) {
	s := disputed(t)
	s.expect(s.resolve(`{"id": "pr:1"}`), resolved)
	s.expectWrites()
	s.expect(s.resolve(`{"id": "pr:1"}`), alreadyResolved)

	s = disputed(t)
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Now it is."}`), repliedResolved)
	s.expectWrites("reply 1: Now it is.")
	assert.NotContains(t, s.marks(), "pr:1")

	const question = `{"id": "pr:1", "reply": "Where?", "resolve": false}`
	s = disputed(t)
	s.expect(s.resolve(question), replied)
	s.expectWrites("reply 1: Where?", "reopen 1")

	s = disputed(t)
	s.GitHub.Before = on("ChangeThreads", 1, status(422))
	s.expect(s.resolve(question), want{"failed +reply +done", fault.NotReopened})
}

func TestALastingFailureEndsAllWritesToGitHub(t *testing.T) {
	s := newScene(t, 4).withLocal()
	s.thread(4).IsResolved = true
	s.GitHub.Before = on("POST replies", 1, status(401))
	rejected := want{"failed", fault.LoginRejected}
	items := `{"id": "pr:1"}, {"id": "pr:2", "reply": "Two."}, {"id": "pr:3", "reply": "Three."}, {"id": "pr:3"}, {"reply": "All done."},
		{"id": "pr:4", "reopen": true}, {"id": "local:1"}`
	s.expect(s.resolve(items), rejected, rejected, rejected, rejected, rejected, want{"failed +done", fault.LoginRejected}, resolved)
	s.expectRequests("POST replies")
}

func TestWhenTimeRunsOutAnItemThatHasBegunIsFinished(t *testing.T) {
	s := newScene(t, 4)
	s.beLateAfter(1)
	items := `{"id": "pr:1"}, {"id": "pr:2", "reply": "Two."}, {"id": "pr:3", "reply": "Three."}, {"id": "pr:4"}, {"id": "pr:1"}, {"reply": "All done."}`
	s.expect(s.resolve(items), resolved, repliedResolved, notAttempted, notAttempted, alreadyResolved, notAttempted)
	s.expectWrites("reply 2: Two.", "resolve 1", "resolve 2")
}

func TestTwinsAreSettledFirstAndGetNoReply(t *testing.T) {
	s := newScene(t, 3).withLocal()
	s.Put("twins", "pr:1", []string{"pr:2", "local:1"})
	s.expect(s.resolve(`{"id": "pr:1", "reply": "Fixed."}, {"id": "pr:3", "reply": "Why?", "resolve": false}`), repliedResolved, replied)
	s.expectWrites("reply 1: Fixed.", "reply 3: Why?", "resolve 2", "resolve 1")
	assert.True(t, s.isLocalDone())

	s = newScene(t, 2)
	s.Put("twins", "pr:1", []string{"pr:2"})
	s.expect(s.resolve(`{"id": "pr:1"}, {"id": "pr:1", "reopen": true}`), resolved, reopened)
	s.expectWrites("resolve 2", "resolve 1", "reopen 1")
}

func TestATwinThatFailsKeepsItsCommentOpen(t *testing.T) {
	s := newScene(t, 4)
	s.Put("twins", "pr:1", []string{"pr:2", "pr:3", "pr:4"})
	s.thread(3).CannotResolve, s.thread(4).CannotResolve = true, true
	outcomes := s.resolve(`{"id": "pr:1"}`)
	s.expect(outcomes, want{"failed", fault.TwinNotResolved})
	s.expectWrites("resolve 2")
	assert.Equal(t, "pr:3", failureOf(outcomes[0]).(*fault.Fault).Name)
}

func TestMarksRecordHowFarEachCommentHadCome(t *testing.T) {
	s := newScene(t, 7).withLocal().withGeneral("Add a test.")
	s.Put("twins", "pr:1", []string{"pr:2"})
	s.thread(4).IsResolved = true
	s.post(5, testhost.User, "Fixed.")
	s.resolve(`{"reply": "Hello."}, {"id": "pr:99"}, {"id": "local:1"}, {"id": "pr:6", "reply": "Why?", "resolve": false},
		{"id": "pr:1", "reply": "Fixed."}, {"id": "pr:3"}, {"id": "pr:4"}, {"id": "pr:5"}, {"id": "pr:c101"}`)
	assert.Equal(t, []string{
		"pr:1 answered with " + text.ReplyDigest("Fixed."), "pr:2 resolved after", "pr:3 resolved after",
		"pr:6 answered with " + text.ReplyDigest("Why?"), "pr:c101",
	}, s.marks())
}

func TestAReplyInTheUsersOwnThreadIsMarkedAsAnAnswer(t *testing.T) {
	isPosted := func(key string) bool { return strings.HasPrefix(key, "posted ") }
	s := newScene(t, 2)
	s.thread(2).Posts[0].Author = testhost.User
	s.resolve(`{"id": "pr:1", "reply": "Fixed."}`)
	assert.False(t, slices.ContainsFunc(s.marks(), isPosted))
	s.resolve(`{"id": "pr:2", "reply": "Fixed."}`)
	assert.True(t, slices.ContainsFunc(s.marks(), isPosted))
	assert.Empty(t, s.Log)

	s.failMarks("remember")
	s.expect(s.resolve(`{"id": "pr:2", "reply": "And tested.", "resolve": false}`), want{"replied +reply +done", nil})
	assert.Len(t, s.Log, 2)
}
