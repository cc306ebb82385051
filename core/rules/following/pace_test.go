package following

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func TestThePauseGrowsAsThePointsRunLow(t *testing.T) {
	left := func(remaining, limit int, untilReset time.Duration) model.RateLimit {
		return model.RateLimit{Limit: limit, Remaining: remaining, ResetAt: now.Add(untilReset)}
	}
	for name, c := range map[string]struct {
		look    model.Traffic
		pause   time.Duration
		isEarly bool
	}{
		"no limit":           {model.Traffic{Requests: 1}, eagerPause, false},
		"a user's token":     {model.Traffic{Requests: 3, RateLimit: left(5000, 5000, time.Hour)}, eagerPause, false},
		"a workflow's token": {model.Traffic{Requests: 1, RateLimit: left(1000, 1000, time.Hour)}, 24 * time.Second, false},
		"further pages":      {model.Traffic{Requests: 4, RateLimit: left(1000, 1000, time.Hour)}, 48 * time.Second, false},
		"few left":           {model.Traffic{Requests: 1, RateLimit: left(160, 1000, time.Hour)}, 6 * time.Minute, false},
		"only the reserve":   {model.Traffic{Requests: 1, RateLimit: left(90, 1000, 9*time.Minute)}, 9 * time.Minute, false},
		"too few for one":    {model.Traffic{Requests: 1, RateLimit: left(103, 1000, 9*time.Minute)}, 9 * time.Minute, false},
		"renewed too late":   {model.Traffic{Requests: 1, RateLimit: left(90, 1000, time.Hour)}, 10 * time.Minute, true},
		"renewed already":    {model.Traffic{Requests: 1, RateLimit: left(0, 1000, -time.Minute)}, eagerPause, false},
	} {
		p := BeginWait(now, 600)
		at, ok := p.Next(now, c.look, 1)
		assert.True(t, ok, name)
		assert.Equal(t, c.pause, at.Sub(now), name)
		assert.Equal(t, c.isEarly, p.IsEarly, name)
	}
}

func TestAnHoursWaitStaysWithinItsRequests(t *testing.T) {
	for _, perLook := range []int{1, 4} {
		p, at, longest := BeginWait(now, 3600), now, time.Duration(0)
		for isOn := true; isOn && p.Spent < 999; {
			before := at
			at, isOn = p.Next(at, model.Traffic{Requests: perLook}, perLook)
			longest = max(longest, at.Sub(before))
		}
		assert.Equal(t, map[int]int{1: 154, 4: 200}[perLook], p.Spent)
		assert.Equal(t, perLook == 1, longest == 24*time.Second)
	}
	assert.True(t, BeginWait(now, 60).Affords(24, now))
	assert.False(t, BeginWait(now, 60).Affords(25, now))
}

func TestAWaitEndsIfGitHubWantsToBeLeftAloneBeyondIt(t *testing.T) {
	p := BeginWait(now, 60)
	at, ok := p.Next(now, model.Traffic{RetryAfter: 60}, 1)
	assert.Equal(t, []any{now.Add(time.Minute), true}, []any{at, ok})
	_, ok = p.Next(now, model.Traffic{RetryAfter: 61}, 1)
	assert.False(t, ok)
}
