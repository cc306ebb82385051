package following

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func TestThePauseGrowsAsThePointsRunLow(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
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
