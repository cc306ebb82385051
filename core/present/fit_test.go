package present

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// quotes is a value that doubles in size when it is written as a JSON string.
func quotes(sentences ...string) func(room int) Answer {
	return func(room int) Answer {
		return Answer{Value: strings.Repeat(`"`, room/2), Notes: sentences, Closing: []string{"Go on."}}
	}
}

func TestTheValueGivesWay(t *testing.T) {
	assert.Len(t, Limits{}.Fit(5000, quotes()).Value, 2500)

	limits := Limits{Bytes: 2000}
	a := limits.Fit(5000, quotes("A note."))
	assert.True(t, limits.Takes(a))
	assert.Greater(t, limits.Size(a.Value), 1500)
	assert.Equal(t, []string{"A note.", "Go on."}, a.Sentences())

	byTokens := Limits{Tokens: 100, CountTokens: func(text string) int { return len(text) / 4 }}
	assert.InDelta(t, 175, len(byTokens.Fit(5000, quotes()).Value.(string)), 25)
}

func TestNotesGiveWayButNotTheClosing(t *testing.T) {
	limits := Limits{Bytes: 2000}
	a := limits.Fit(100, quotes("Cause "+strings.Repeat("x", 5000)+" cure."))
	assert.Regexp(t, `^Cause x+ … x+ cure\.\nGo on\.$`, strings.Join(a.Sentences(), "\n"))
	assert.Len(t, a.Value, 50)

	a = limits.Fit(5000, quotes(slices.Repeat([]string{"A short note."}, 500)...))
	assert.True(t, limits.Takes(a))
	assert.Regexp(t, `^(A short note\.\n)+More notes were left out for lack of room\.\nGo on\.$`, strings.Join(a.Sentences(), "\n"))
}

func TestAValueThatCannotGiveWayIsNotAskedAgainAndAgain(t *testing.T) {
	drafts := 0
	Limits{Bytes: 100}.Fit(100, func(int) Answer {
		drafts++
		return quotes()(1000)
	})
	assert.Equal(t, 3, drafts)
}

func TestAValueGivesWayThoughALittleLessRoomChangesNothing(t *testing.T) {
	limits := Limits{Bytes: 2000}
	a := limits.Fit(2000, func(room int) Answer { return quotes()(min(room, 1020)) })
	assert.True(t, limits.Takes(a))
}
