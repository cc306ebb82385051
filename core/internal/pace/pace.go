// Package pace times an operation that looks at GitHub again and again. Each look is a run of its own, and the host
// sleeps between them, so that a wait holds no worker.
package pace

import (
	"time"

	"copilot-review-reader/core/internal/gh"
)

// A change is noticed within 15 seconds in the first minute and within 30 later, with time left for the requests.
const (
	eagerPause = 12 * time.Second
	eagerFor   = time.Minute
	usualPause = 24 * time.Second
)

// The requests that a wait may have made: some at once, and more as time goes by, so that an hour's stay under 200.
const (
	burst   = 24
	perHour = 174
)

// Pace is what a wait carries from one look to the next.
type Pace struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	Spent int       `json:"spent"`
}

// Begin starts a wait of at most so many seconds.
func Begin(now time.Time, seconds int) Pace {
	return Pace{Start: now, End: now.Add(time.Duration(seconds) * time.Second)}
}

// Affords reports whether so many more requests are within the budget now.
func (p Pace) Affords(requests int, now time.Time) bool { return !p.whenAffords(requests).After(now) }

func (p Pace) whenAffords(requests int) time.Time {
	return p.Start.Add(time.Duration(p.Spent+requests-burst) * time.Hour / perHour)
}

// Next accounts for a look, and returns when to take the next, which may need so many requests. It returns false when
// the time is up, or will be before GitHub wants to be asked again.
func (p *Pace) Next(now time.Time, traffic gh.Traffic, requests int) (at time.Time, ok bool) {
	p.Spent += traffic.Requests
	at = now.Add(usualPause)
	if now.Sub(p.Start) < eagerFor {
		at = now.Add(eagerPause)
	}
	if affordable := p.whenAffords(requests); affordable.After(at) {
		at = affordable
	}
	if at.After(p.End) {
		at = p.End
	}
	allowed := now.Add(time.Duration(traffic.RetryAfter) * time.Second)
	if allowed.After(at) {
		at = allowed
	}
	return at, now.Before(p.End) && !at.After(p.End)
}
