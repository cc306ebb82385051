package following

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

var now = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func discussion(stage model.Stage, isWhole bool) *turns.Discussion {
	finding := model.Post{ID: "1", Body: "This leaks.", Author: model.Account{Login: "cursor", IsBot: true}}
	threads := []model.Thread{{Posts: []model.Post{finding}, Path: "a.js", Commit: "aaaaaaa1"}}
	return turns.New(&model.PullRequest{Stage: stage, Head: "ccccccc3", HasAllPosts: isWhole, Threads: threads}, turns.Clone{})
}

func TestFollowingBeginsOnlyOnAnOpenPullRequestThatWasReadWhole(t *testing.T) {
	by, open := model.Asking{Ticket: "t", Worktree: "/repo", Branch: "topic"}, discussion(model.Open, true)
	begun := Wish{Begins: true}.Grant(nil, open, by, now)
	assert.Equal(t, &model.Following{
		Asking: by, Until: now.Add(4 * time.Hour), MaxRounds: 5, Before: []string{"aaaaaaa1", "ccccccc3"},
	}, begun)

	assert.Nil(t, Wish{MaxRounds: 3}.Grant(nil, open, by, now))
	assert.Nil(t, Wish{Begins: true}.Grant(nil, discussion(model.Open, false), by, now))
	assert.Nil(t, Wish{Begins: true}.Grant(begun, discussion(model.Merged, true), by, now))
}

func TestAskingAgainKeepsTheRoundsThatWereUsed(t *testing.T) {
	before := &model.Following{Asking: model.Asking{Ticket: "t"}, Until: now, MaxRounds: 2, Since: []string{"b"}}
	inPart := discussion(model.Open, false)
	assert.Equal(t, &model.Following{Asking: model.Asking{Ticket: "t"}, Until: now, MaxRounds: 9, Since: []string{"b"}}, Wish{MaxRounds: 9}.Grant(before, inPart, model.Asking{}, now))
	assert.Equal(t, &model.Following{Until: now.Add(lasts), MaxRounds: 2, Since: []string{"b"}}, Wish{Begins: true}.Grant(before, inPart, model.Asking{}, now))
}

func TestAFollowingLapses(t *testing.T) {
	assert.True(t, IsLive(model.Following{Until: now.Add(time.Second), MaxRounds: 1}, now))
	assert.False(t, IsLive(model.Following{Until: now, MaxRounds: 1}, now))
	assert.False(t, IsLive(model.Following{Until: now.Add(time.Second), MaxRounds: 1, WasEnded: true}, now))
	assert.False(t, IsLive(model.Following{Until: now.Add(time.Second)}, now))
}

func TestEachRoundCountsOnce(t *testing.T) {
	f := &model.Following{MaxRounds: 5, Before: []string{"aaaaaaa1"}}
	rounds := []turns.Round{{Commit: "aaaaaaa1"}, {Commit: "bbbbbbb2"}}
	head := func(commit string, state model.CheckState) readiness.Facts {
		return readiness.Facts{Pull: &readiness.Pull{Head: commit, Checks: model.Part[[]model.Check]{Value: []model.Check{{State: state}}}}}
	}
	assert.True(t, CountRounds(f, rounds, head("bbbbbbb2", model.CheckFailed)))
	assert.False(t, CountRounds(f, rounds, head("ccccccc3", model.CheckPassed)))
	assert.False(t, CountRounds(f, rounds, head("aaaaaaa1", model.CheckFailed)))
	assert.True(t, CountRounds(f, rounds, head("ccccccc3", model.CheckFailed)))
	assert.Equal(t, &readiness.Budget{Rounds: 2, MaxRounds: 5}, BudgetOf(f))
}

func TestTheNamesOfThePullRequestsBranch(t *testing.T) {
	pull := func(branch string) *model.PullRequest {
		return &model.PullRequest{Ref: model.Ref{Number: 7}, Branch: branch, Base: &model.Base{Name: "main"}}
	}
	assert.Equal(t, []string{"refs/heads/topic", "refs/pull/7/head"}, RefsOf(pull("topic"), "topic"))
	assert.Equal(t, []string{"refs/heads/mine", "refs/heads/topic", "refs/pull/7/head"}, RefsOf(pull("topic"), "mine"))
	assert.Equal(t, []string{"refs/pull/7/head"}, RefsOf(pull("main"), ""))
}

func TestAWishWithoutEffectIsRemarkedOn(t *testing.T) {
	unread := readiness.Judgement{State: readiness.Unknown}
	unfollowed := readiness.Judgement{State: readiness.Ready, Facts: readiness.Facts{Pull: &readiness.Pull{}}}
	followed := readiness.Judgement{State: readiness.Ready, Facts: readiness.Facts{Pull: &readiness.Pull{Budget: &readiness.Budget{}}}}
	assert.Equal(t, note.List{note.FollowingEnded{}}, Wish{Ends: true}.Remarks(unread, true))
	assert.Equal(t, note.List{note.FollowingNotBegun{IsPullUnread: true}}, Wish{Begins: true}.Remarks(unread, true))
	assert.Equal(t, note.List{note.FollowingNotBegun{}}, Wish{Begins: true}.Remarks(unfollowed, true))
	assert.Equal(t, note.List{note.RoundsWithoutFollowing{}}, Wish{MaxRounds: 1}.Remarks(unfollowed, true))
	assert.Empty(t, Wish{Ends: true}.Remarks(unread, false))
	assert.Empty(t, Wish{Ends: true}.Remarks(unfollowed, true))
	assert.Empty(t, Wish{Begins: true, MaxRounds: 1}.Remarks(followed, true))
}

func TestAPulseStandsInWhileNothingThatIsAwaitedHasEnded(t *testing.T) {
	pulse := func(underWay int) model.Pulse { return model.Pulse{Fingerprint: "same", UnderWay: underWay} }
	busy, idle := NewWatch(pulse(5), 3), NewWatch(pulse(2), 0)
	assert.True(t, busy.IsSteady(pulse(3)))
	assert.False(t, busy.IsSteady(pulse(2)))
	assert.False(t, busy.IsSteady(model.Pulse{Fingerprint: "other", UnderWay: 5}))
	assert.True(t, idle.IsSteady(pulse(2)))
	assert.False(t, idle.IsSteady(pulse(3)))
	assert.Equal(t, []time.Duration{10 * time.Minute, 16 * time.Minute}, []time.Duration{LongestSteady(1), LongestSteady(8)})
}
