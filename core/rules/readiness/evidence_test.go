package readiness

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
)

func evidence() Evidence {
	p := &model.PullRequest{
		Stage: model.Open, HasAllPosts: true, Threads: []model.Thread{{IsResolved: true}, {}, {}},
		Base: &model.Base{}, Checks: &model.Checks{}, Standing: &model.Standing{Activity: whole(model.Activity{})},
	}
	return Evidence{Discussion: turns.New(p, turns.Clone{}), Push: PushOf(p)}
}

func TestEachPartThatWasNotReadIsAFailure(t *testing.T) {
	why := errors.New("down")
	for name, c := range map[string]struct {
		spoil    func(Evidence)
		isWhole  [3]bool // the gate, the checks and the reviewers
		failures note.List
	}{
		"whole":        {func(Evidence) {}, [3]bool{true, true, true}, nil},
		"the gate":     {func(e Evidence) { e.Standing.Err = why }, [3]bool{false, true, true}, note.List{note.GateUnread{Why: why}}},
		"the queue":    {func(e Evidence) { e.Checks.QueueErr = why }, [3]bool{false, true, true}, note.List{note.GateUnread{Why: why}}},
		"the checks":   {func(e Evidence) { e.Checks.Err = why }, [3]bool{true, false, true}, note.List{note.ChecksUnread{Why: why}}},
		"some posts":   {func(e Evidence) { e.IsWhole = false }, [3]bool{true, true, false}, nil},
		"the activity": {func(e Evidence) { e.Standing.Activity.IsWhole = false }, [3]bool{true, true, false}, nil},
	} {
		e := evidence()
		c.spoil(e)
		p, failures := e.Facts(now)
		assert.Equal(t, c.isWhole, [3]bool{p.Gate.IsWhole, p.Checks.IsWhole, p.Reviewers.IsWhole}, name)
		assert.Equal(t, c.failures, failures, name)
		assert.Equal(t, 2, p.OpenThreads, name)
	}
}

func TestCommentsAreTalliedByWhomTheyWaitFor(t *testing.T) {
	comments := []*model.Comment{
		{ID: "open", Author: "maya", Replies: []model.Reply{{Author: "sam"}}},
		{ID: "answered", Turn: model.Turn{Answered: true}},
		{ID: "waiting", Turn: model.Turn{Answered: true, AwaitsReply: true}},
		{ID: "resolved", Turn: model.Turn{Answered: true, Resolved: true}},
	}
	want := Tally{Unanswered: 1, UnansweredIDs: []string{"open"}, Answered: 2, AwaitingReply: 1, AwaitingIDs: []string{"waiting"}}
	want.PeopleWaiting = []string{"maya", "sam"}
	assert.Equal(t, want, TallyOf(comments, []*model.Placed{{Comment: comments[0]}}))
}

func TestARemovalFromTheQueueIsOfAnEarlierHeadIfEverySuiteIsLater(t *testing.T) {
	p := &model.PullRequest{Checks: &model.Checks{Queue: model.Queue{Removal: &model.QueueRemoval{At: now, Reason: "failed_checks"}}}}
	isKept := func(times ...string) bool {
		reports := model.CheckReports{Runs: []model.CheckRun{{Check: model.Check{IsRequired: true}}}}
		for _, at := range times {
			reports.Suites = append(reports.Suites, model.CheckSuite{CreatedAt: at})
		}
		return QueueOf(p, reports, now).Removal != nil
	}
	const before, after = "2026-03-01T11:00:00Z", "2026-03-01T13:00:00Z"
	assert.Equal(t, []bool{false, true, true}, []bool{isKept(after, ""), isKept(after, before), isKept(before, after)})
}

func TestAWindowIsAsReadyAsItsWorstPullRequest(t *testing.T) {
	assert.Equal(t, NeedsWork, FurthestFromReady([]Judgement{{State: Ready}, {State: NeedsWork}, {State: Waiting}}).State)
}

func TestOnlyAFindingInAThreadOfItsOwnIsNoProse(t *testing.T) {
	byBot := func(kind model.Kind, replies ...model.Reply) *model.Placed {
		return &model.Placed{Comment: &model.Comment{Kind: kind, Replies: replies, Request: model.Request{EndsWithBot: true}}}
	}
	hasProse := func(unanswered ...*model.Placed) bool { return TallyOf(nil, unanswered).HasBotProse }
	finding, summary := byBot(model.ThreadKind), byBot(model.ReviewKind)
	assert.False(t, hasProse(finding))
	assert.True(t, hasProse(summary, finding))
	assert.True(t, hasProse(byBot(model.ThreadKind, model.Reply{})))

	summary.IsOlder = true
	tally := TallyOf(nil, []*model.Placed{summary, finding})
	assert.Equal(t, []int{1, 1}, []int{len(tally.OlderIDs), tally.Unanswered})
}
