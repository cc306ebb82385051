package following

import (
	"cmp"
	"time"

	"copilot-review-reader/core/model"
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

// By GitHub's formula, a status's first request costs six points, and a further page at most two.
// The request for a pulse costs one, so that an hour's wait costs about 920.
const (
	firstPoints   = 6
	furtherPoints = 2
)

// The points that a wait may have spent in batches, so that an hour's cost no more than that.
const (
	pointsBurst   = 200
	pointsPerHour = 600
)

// reserveShare keeps a tenth of the hour's points for the work that follows a wait.
const reserveShare = 10

// Pace times the looks of a wait. Each look is a run of its own, and the host sleeps between them, so that a wait holds no worker.
type Pace struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	Spent int       `json:"spent"`
	// SpentPoints counts only those of batches.
	SpentPoints int `json:"spentPoints,omitempty"`
	// MoreShares multiplies the budgets, for a wait on very many pull requests.
	MoreShares int `json:"moreShares,omitempty"`
	// IsEarly is set when the next look comes sooner than GitHub's points allow, because the wait ends then.
	IsEarly bool `json:"isEarly,omitempty"`
}

// BeginWait starts a wait of at most so many seconds.
func BeginWait(now time.Time, seconds int) Pace {
	return Pace{Start: now, End: now.Add(time.Duration(seconds) * time.Second)}
}

// Affords reports whether so many more requests are within the budget now.
func (p Pace) Affords(requests int, now time.Time) bool { return !p.whenAffords(requests).After(now) }

func (p Pace) whenAffords(requests int) time.Time {
	shares := 1 + p.MoreShares
	byRequests := time.Duration(p.Spent+requests-shares*burst) * time.Hour / perHour
	byPoints := time.Duration(p.SpentPoints-shares*pointsBurst) * time.Hour / pointsPerHour
	return p.Start.Add(max(byRequests, byPoints) / time.Duration(shares))
}

// pauseToPayFor spreads the points that are left over the time until GitHub renews them. It goes by GitHub's own
// count, so it also allows for whoever else uses the token, and for the calls before this one.
func pauseToPayFor(look model.Traffic, now time.Time) time.Duration {
	budget := look.RateLimit
	if budget.Limit == 0 {
		return 0
	}
	untilReset := min(budget.ResetAt.Sub(now), time.Hour)
	points := cmp.Or(look.Points, firstPoints+furtherPoints*max(look.Requests-1, 0))
	spare := budget.Remaining - budget.Limit/reserveShare
	if spare <= points {
		return untilReset
	}
	return untilReset * time.Duration(points) / time.Duration(spare)
}

// Next accounts for a look, and returns when to take the next, which may need so many requests. It returns false when
// the time is up, or will be before GitHub wants to be asked again.
func (p *Pace) Next(now time.Time, traffic model.Traffic, requests int) (at time.Time, ok bool) {
	p.Spent, p.SpentPoints = p.Spent+traffic.Requests, p.SpentPoints+traffic.Points
	at = now.Add(usualPause)
	if now.Sub(p.Start) < eagerFor {
		at = now.Add(eagerPause)
	}
	if affordable := p.whenAffords(requests); affordable.After(at) {
		at = affordable
	}
	paid := now.Add(pauseToPayFor(traffic, now))
	if paid.After(at) {
		at = paid
	}
	p.IsEarly = paid.After(p.End)
	if at.After(p.End) {
		at = p.End
	}
	allowed := now.Add(time.Duration(traffic.RetryAfter) * time.Second)
	if allowed.After(at) {
		at = allowed
	}
	return at, now.Before(p.End) && !at.After(p.End)
}
