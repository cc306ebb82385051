package moves

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

func ref(name string, number int) model.Ref {
	return model.Ref{Repo: model.Repo{Host: model.DotCom, Owner: "acme", Name: name}, Number: number}
}

func own(reasons ...readiness.Reason) Row {
	r := Row{Listed: model.Listed{Ref: ref("widgets", 1), IsOwn: true}}
	r.State, r.Reasons, r.Facts.Pull = readiness.Ready, reasons, &readiness.Pull{Head: "new"}
	if len(reasons) > 0 {
		r.State = reasons[0].State
	}
	return r
}

func because(cause readiness.Cause, reviewers ...turns.Reviewer) readiness.Reason {
	return readiness.Reason{Cause: cause, Reviewers: reviewers}
}

func reviewer(login string, isAsked bool) turns.Reviewer {
	return turns.Reviewer{Login: login, Signs: turns.Signs{IsRequested: isAsked}}
}

// toReview was reviewed at its head.
func toReview(change func(*Row)) Row {
	r := own(because(readiness.Comments))
	r.IsOwn, r.Review = false, Review{Viewer: "me", OwnReview: turns.OwnReview{Commit: "new", At: "then"}}
	r.Facts.Pull.Reviewers = model.Part[[]turns.Reviewer]{Value: []turns.Reviewer{reviewer("maya", true), reviewer("me", false)}, IsWhole: true}
	change(&r)
	return r
}

func TestAnAuthorMovesUnlessAllIsLeftToOthers(t *testing.T) {
	asked, notAsked := reviewer("maya", true), reviewer("sam", false)
	ofTeam := own(because(readiness.ApprovalRequired))
	ofTeam.Facts.Pull.AwaitsTeam = true
	for _, r := range []Row{
		own(because(readiness.ChecksRunning), because(readiness.WorkflowApproval), because(readiness.AwaitingReply)),
		own(because(readiness.ApprovalRequired, asked)), own(because(readiness.ChangesRequested, asked)), ofTeam,
	} {
		assert.False(t, r.IsYours(), "%v", r.Reasons)
	}
	for _, r := range []Row{
		own(), own(because(readiness.Unreadable)), own(because(readiness.SignOff)), own(because(readiness.ChecksRunning), because(readiness.Draft)),
		own(because(readiness.ApprovalRequired)), own(because(readiness.ChangesRequested, asked, notAsked)),
	} {
		assert.True(t, r.IsYours(), "%v", r.Reasons)
		assert.Empty(t, r.Calls())
	}
}

func TestAReviewerIsCalledByARequestAPushOrAnAnswer(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*Row)
		want   []Call
	}{
		"nothing":             {func(*Row) {}, nil},
		"asked":               {func(r *Row) { r.Facts.Pull.Reviewers.Value[1] = reviewer("Me", true) }, []Call{Asked}},
		"the search lags":     {func(r *Row) { r.IsAsked, r.Review.OwnReview = true, turns.OwnReview{} }, nil},
		"a team":              {func(r *Row) { r.IsAsked, r.Facts.Pull.AwaitsTeam, r.Review.OwnReview = true, true, turns.OwnReview{} }, []Call{Asked}},
		"another's team":      {func(r *Row) { r.Facts.Pull.AwaitsTeam, r.Review.OwnReview = true, turns.OwnReview{} }, nil},
		"a team, reviewed":    {func(r *Row) { r.IsAsked, r.Facts.Pull.AwaitsTeam = true, true }, nil},
		"not read":            {func(r *Row) { r.IsAsked, r.Facts.Pull = true, nil }, []Call{Asked}},
		"reviewers not read":  {func(r *Row) { r.IsAsked, r.Facts.Pull.Reviewers.IsWhole = true, false }, []Call{Asked}},
		"login not known":     {func(r *Row) { r.IsAsked, r.Review.Viewer = true, "" }, []Call{Asked}},
		"pushed and answered": {func(r *Row) { r.Review.Commit, r.Review.Answers = "old", []string{"1"} }, []Call{Pushed, Answered}},
	} {
		r := toReview(c.change)
		assert.Equal(t, []any{c.want, c.want != nil}, []any{r.Calls(), r.IsYours()}, name)
	}
}

func TestTheOrder(t *testing.T) {
	at := func(r Row, name string, number int, below ...int) Row {
		r.Ref, r.Facts.Pull.BaseOf = ref(name, number), below
		return r
	}
	unread := at(own(because(readiness.Unreadable)), "b", 4)
	unread.Facts.Pull = nil
	want := []Row{
		at(own(), "a", 9), at(own(), "B", 3), unread, at(own(), "b", 5), at(own(), "b", 2, 5), at(own(), "b", 7, 5), at(own(), "b", 1, 2, 5), at(own(), "b", 6),
		at(toReview(func(r *Row) { r.Review.Commit = "old" }), "a", 1), at(own(because(readiness.ChecksRunning)), "a", 2), at(toReview(func(*Row) {}), "a", 1),
	}
	var rows []Row
	for _, i := range []int{10, 5, 9, 6, 0, 8, 4, 2, 7, 3, 1} {
		rows = append(rows, want[i])
	}
	Sort(rows)
	assert.Equal(t, want, rows)
}

func TestNews(t *testing.T) {
	comments := func(ids ...string) Row { return own(readiness.Reason{Cause: readiness.Comments, IDs: ids}) }
	repliedTo := comments("a")
	repliedTo.Statements = map[string][]string{"a": {"first", "second"}}
	failedOn := func(head string) Row {
		r := own(because(readiness.CheckFailed))
		r.Facts.Pull.Head, r.Facts.Pull.Checks.Value = head, []model.Check{{Name: "test", State: model.CheckFailed}}
		return r
	}
	outage, refused := own(because(readiness.Unreadable)), own(because(readiness.Unreadable))
	outage.HadSetback = true
	waits := own(because(readiness.ChecksRunning))
	pushedTo := func(head string) Row {
		return toReview(func(r *Row) { r.Review.Commit, r.Facts.Pull.Head = "old", head })
	}
	answered := func(ids ...string) Row { return toReview(func(r *Row) { r.Review.Answers = ids }) }
	for name, c := range map[string]struct {
		looks  []Row
		isNews bool
	}{
		"becomes ready":        {[]Row{waits, own()}, true},
		"is left to others":    {[]Row{own(), waits}, false},
		"ready after a wait":   {[]Row{own(), waits, own()}, true},
		"the base has moved":   {[]Row{own(), own(because(readiness.MergeUnknown)), own()}, false},
		"a new reason":         {[]Row{own(), own(because(readiness.Conflict))}, true},
		"a second comment":     {[]Row{comments("a"), comments("a", "b")}, true},
		"one comment fewer":    {[]Row{comments("a", "b"), comments("a")}, false},
		"a reply":              {[]Row{comments("a"), repliedTo}, true},
		"the same failure":     {[]Row{failedOn("1"), failedOn("1")}, false},
		"a failure again":      {[]Row{failedOn("1"), failedOn("2")}, true},
		"an outage":            {[]Row{waits, outage}, false},
		"after an outage":      {[]Row{comments("a"), outage, comments("a")}, false},
		"a lasting failure":    {[]Row{waits, refused}, true},
		"another push":         {[]Row{pushedTo("1"), pushedTo("2")}, true},
		"another answer":       {[]Row{answered("1"), answered("1", "2")}, true},
		"the author's trouble": {[]Row{answered("1"), toReview(func(r *Row) { r.Review.Answers, r.Reasons = []string{"1"}, own(because(readiness.Conflict)).Reasons })}, false},
	} {
		var known Known
		var news []model.Ref
		for _, r := range c.looks {
			known, news = known.After([]Row{r}, false)
		}
		assert.Equal(t, c.isNews, len(news) > 0, name)
	}
}

func TestARowThatAFailedSearchHasMissedIsNoNews(t *testing.T) {
	for _, isPartial := range []bool{true, false} {
		known, _ := Known{}.After([]Row{own()}, false)
		known, _ = known.After(nil, isPartial)
		_, news := known.After([]Row{own()}, false)
		assert.Equal(t, isPartial, len(news) == 0)
	}
}
