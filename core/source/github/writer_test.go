package github

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/internal/testhost"
)

type object = testhost.Object

// writing gives a Writer the answers in turn. It returns the names of the requests that were made.
func writing(t *testing.T, write func(*Writer), answers ...any) []string {
	h := testhost.New(&pull{Threads: []*testhost.Thread{testhost.NewThread(1, "Why?")}})
	named(h, "7", func(p *Pull) {
		h.GitHub.Requests = nil
		h.GitHub.Before = func(testhost.Request) (answer any) {
			if len(answers) > 0 {
				answer, answers = answers[0], answers[1:]
			}
			return answer
		}
		write(p.Writer)
	})
	assert.Empty(t, answers)
	return h.GitHub.TakeRequests()
}

func data(fields object, problems ...object) object {
	return testhost.Reply(200, object{"data": fields, "errors": problems})
}

func refusal(status int) object { return testhost.Reply(status, object{"message": "No."}) }

// codeOf is the outermost code or cause of err.
func codeOf(err error) any {
	switch err := err.(type) {
	case *fault.Fault:
		return err.Code
	case *fault.GitHub:
		return err.Cause
	}
	return err
}

func TestACommentIsPostedOrRefusedOrUncertain(t *testing.T) {
	for _, c := range []struct{ answer, want any }{
		{nil, nil},
		{refusal(422), fault.Refused},
		{refusal(502), fault.CommentUncertain},
		{data(object{"addComment": nil}), fault.CommentUncertain},
	} {
		requests := writing(t, func(w *Writer) {
			post, err := w.Comment("Hello.")
			assert.Equal(t, []any{c.want, err == nil}, []any{codeOf(err), post.Body == "Hello."})
		}, c.answer)
		assert.Equal(t, []string{"Comment"}, requests)
	}
}

func TestAReplyIsSentOnceAndCanBeReadBack(t *testing.T) {
	writing(t, func(w *Writer) {
		assert.NotNil(t, w.Reply("1", "Lost."))
		assert.Nil(t, w.Reply("1", "Fixed."))
		assert.Error(t, w.ReadThreads([]string{"1"})[0].Err)
		posts := w.ReadThreads([]string{"1"})[0].Posts
		assert.Equal(t, []string{"Why?", "Fixed."}, []string{posts[0].Body, posts[1].Body})
	}, refusal(502), nil, refusal(500))
}

func TestOnlyAThreadsOwnStateSaysThatItWasChanged(t *testing.T) {
	thread := func(isResolved any) object {
		return object{"thread": object{"isResolved": isResolved, "posts": object{"totalCount": 3}}}
	}
	problem := func(kind string) object { return object{"type": kind, "path": []string{"resolve0"}} }
	for name, c := range map[string]struct {
		answer, want any
		isUncertain  bool
	}{
		"resolved":               {data(object{"resolve0": thread(true)}), nil, false},
		"in spite of an error":   {data(object{"resolve0": thread(true)}, problem("INTERNAL")), nil, false},
		"left open":              {data(object{"resolve0": thread(false)}), fault.LeftOpen, false},
		"left open by an error":  {data(object{"resolve0": thread(false)}, problem("INTERNAL")), fault.QueryFailed, false},
		"refused":                {data(object{"resolve0": nil}, problem("NOT_FOUND")), fault.NotFound, false},
		"failed":                 {data(object{"resolve0": nil}, problem("INTERNAL")), fault.QueryFailed, true},
		"no thread":              {data(object{"resolve0": nil}), fault.NotInAnswer, true},
		"a thread with no state": {data(object{"resolve0": thread(nil)}), fault.Gap, true},
		"no answer":              {refusal(502), fault.ServerError, true},
	} {
		writing(t, func(w *Writer) {
			result := w.ChangeThreads([]ThreadChange{{NodeID: "1", Resolves: true}})[0]
			assert.Equal(t, []any{c.want, c.isUncertain, c.want == nil}, []any{codeOf(result.Err), result.IsUncertain, result.PostCount == 3}, name)
		}, c.answer)
	}
	writing(t, func(w *Writer) {
		results := w.ChangeThreads([]ThreadChange{{NodeID: "1"}, {NodeID: "2", Resolves: true}, {NodeID: "3"}})
		assert.Equal(t, []error{fault.LeftResolved, nil, nil}, []error{results[0].Err, results[1].Err, results[2].Err})
	}, data(object{"reopen0": thread(true), "resolve0": thread(true), "reopen1": thread(false)}))
}

func awaiting(logins ...string) object {
	listed := testhost.Connection(logins, func(login string) object { return object{"login": login} })
	return testhost.Reply(201, object{"requested_reviewers": listed["nodes"]})
}

func TestAPersonCountsAsAskedOnlyIfGitHubListsThem(t *testing.T) {
	writing(t, func(w *Writer) {
		assert.NoError(t, w.AskPerson("maya"))
		assert.ErrorIs(t, w.AskPerson("nobody"), fault.ReviewerNotAdded)
		assert.NoError(t, w.AskPerson("some-app[bot]"))
		assert.Equal(t, fault.Refused, codeOf(w.AskPerson("maya")))
	}, awaiting("Maya"), awaiting("Maya"), awaiting(), refusal(422))
}

func TestAskingCopilot(t *testing.T) {
	copilot, _ := bots.ReviewerNamed("copilot")
	says := func(reason string) object {
		return data(object{"requestCopilotCodeReview": object{"success": reason == "", "failureReason": reason}})
	}
	asked, conflict := says(""), says("REQUEST_CONFLICT")
	lacking := data(nil, object{
		"message":    "Field 'requestCopilotCodeReview' doesn't exist on type 'Mutation'",
		"extensions": object{"code": "undefinedField", "typeName": "Mutation", "fieldName": "requestCopilotCodeReview"},
	})
	askedAt := testhost.Now.Add(-2 * time.Hour)
	// listing is GitHub's answer to a change of the reviewers. A nil reviewer stands for a team.
	listing := func(lastAskedAt time.Time, others ...any) object {
		itself := object{"__typename": "Bot", "login": copilot.Login()}
		requests := []object{{"requestedReviewer": itself}}
		for _, other := range others {
			requests = append(requests, object{"requestedReviewer": other})
		}
		return data(object{"requestReviewsByLogin": object{"pullRequest": object{
			"reviewRequests": object{"totalCount": len(requests), "nodes": requests},
			"timelineItems":  object{"nodes": []object{{"createdAt": lastAskedAt, "requestedReviewer": itself}}},
		}}})
	}
	kept := listing(askedAt, object{"__typename": "User", "login": "maya"})
	for name, c := range map[string]struct {
		isAnew  bool
		answers []any
		want    any
	}{
		"asked":                      {false, []any{asked}, nil},
		"just asked by another":      {false, []any{conflict}, nil},
		"no quota":                   {false, []any{says("NO_QUOTA_REMAINING")}, fault.CopilotQuotaSpent},
		"an unknown reason":          {false, []any{says("NEW")}, fault.CopilotRefused},
		"a failure":                  {false, []any{refusal(502)}, fault.ServerError},
		"an older server":            {false, []any{lacking, awaiting()}, nil},
		"anew":                       {true, []any{asked}, nil},
		"anew, by adding it again":   {true, []any{conflict, listing(testhost.Now)}, nil},
		"anew, once withdrawn":       {true, []any{conflict, kept, kept, asked}, nil},
		"anew on an older server":    {true, []any{lacking, kept, kept, lacking, awaiting()}, nil},
		"not added again":            {true, []any{conflict, refusal(422)}, fault.Refused},
		"not withdrawn":              {true, []any{conflict, kept, refusal(422)}, fault.NotWithdrawn},
		"a team would be dropped":    {true, []any{conflict, listing(askedAt, nil)}, fault.StillRequested},
		"withdrawn, and in conflict": {true, []any{conflict, kept, kept, conflict}, fault.StillRequested},
		"withdrawn in vain":          {true, []any{conflict, kept, kept, says("NO_QUOTA_REMAINING")}, fault.WithdrawnInVain},
	} {
		requests := writing(t, func(w *Writer) {
			ask := map[bool]func(bots.Bot) error{false: w.AskCopilot, true: func(b bots.Bot) error { return w.AskCopilotAnew(b, askedAt) }}[c.isAnew]
			assert.Equal(t, c.want, codeOf(ask(copilot)), name)
		}, c.answers...)
		assert.Len(t, requests, len(c.answers), name)
	}
}
