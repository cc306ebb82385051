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
	return turns.New(&model.PullRequest{Stage: stage, HasAllPosts: isWhole, Threads: threads}, turns.Clone{})
}

func TestFollowingBeginsOnlyOnAnOpenPullRequestThatWasReadWhole(t *testing.T) {
	by, open := Asker{Worktree: "/repo", Branch: "topic", Conversations: []string{"chat"}}, discussion(model.Open, true)
	begun := Wish{Begins: true}.Grant(nil, open, by, now)
	assert.Equal(t, &model.Following{
		Worktree: "/repo", Branch: "topic", Askers: []string{"chat"}, Until: now.Add(4 * time.Hour), MaxRounds: 5, Before: []string{"aaaaaaa1"},
	}, begun)

	assert.Nil(t, Wish{MaxRounds: 3}.Grant(nil, open, by, now))
	assert.Nil(t, Wish{Begins: true}.Grant(nil, discussion(model.Open, false), by, now))
	assert.Nil(t, Wish{Begins: true}.Grant(begun, discussion(model.Merged, true), by, now))
}

func TestAskingAgainKeepsTheRoundsThatWereUsed(t *testing.T) {
	before := &model.Following{Branch: "topic", Until: now, MaxRounds: 2, Since: []string{"b"}}
	inPart := discussion(model.Open, false)
	assert.Equal(t, &model.Following{Branch: "topic", Until: now, MaxRounds: 9, Since: []string{"b"}}, Wish{MaxRounds: 9}.Grant(before, inPart, Asker{}, now))
	assert.Equal(t, &model.Following{Until: now.Add(lasts), MaxRounds: 2, Since: []string{"b"}}, Wish{Begins: true}.Grant(before, inPart, Asker{}, now))
}

func TestAFollowingLapses(t *testing.T) {
	assert.True(t, IsLive(model.Following{Until: now.Add(time.Second), MaxRounds: 1}, now))
	assert.False(t, IsLive(model.Following{Until: now, MaxRounds: 1}, now))
	assert.False(t, IsLive(model.Following{Until: now.Add(time.Second)}, now))
}

func TestEachRoundCountsOnce(t *testing.T) {
	f := &model.Following{MaxRounds: 5, Before: []string{"aaaaaaa1"}}
	rounds := []turns.Round{{Commit: "aaaaaaa1"}, {Commit: "bbbbbbb2"}}
	assert.True(t, CountRounds(f, rounds))
	assert.False(t, CountRounds(f, rounds))
	assert.Equal(t, &readiness.Budget{Rounds: 1, MaxRounds: 5}, BudgetOf(f))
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

func TestTheHooksVerdict(t *testing.T) {
	assert.Equal(t, LetGo, JudgeStop(readiness.Unknown, true, true))
	assert.Equal(t, WaitOutSetback, JudgeStop(readiness.Unknown, true, false))
	assert.Equal(t, End, JudgeStop(readiness.Unknown, false, true))
	assert.Equal(t, Wait, JudgeStop(readiness.Waiting, true, true))
	assert.Equal(t, SendBack, JudgeStop(readiness.NeedsWork, false, true))
	assert.Equal(t, End, JudgeStop(readiness.Ready, false, true))
}

func TestAnAgentIsSentBackTwiceToWorkThatDoesNotMove(t *testing.T) {
	f, work := &model.Following{}, Work{Head: "a"}
	j := readiness.Judgement{Facts: readiness.Facts{Pull: &readiness.Pull{}}, Reasons: []readiness.Reason{
		{Cause: readiness.Comments, Count: 2}, {Cause: readiness.ChecksRunning, Count: 2},
	}}
	blocks := func() (count int) {
		for count < 9 && CountBlock(f, j, work) {
			count++
		}
		return count
	}
	assert.Equal(t, 2, blocks())
	j.Reasons[1].Count--
	assert.Equal(t, 0, blocks(), "a check that passes is no progress")
	j.Reasons[0].Count--
	assert.Equal(t, 2, blocks())
	work.ChangedFiles = []string{"a.js"}
	assert.Equal(t, 2, blocks())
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
