//lint:file-ignore SA1019 Next takes a workspace.Traffic.

// Package wait paces an operation that looks at GitHub again and again.
//
// Deprecated: The operations that wait say in Result.Again when to run them next.
package wait

import (
	"time"

	"copilot-review-reader/core/internal/gh"
	"copilot-review-reader/core/internal/pace"
	"copilot-review-reader/core/workspace"
)

// Pace is what a wait carries from one look to the next.
type Pace pace.Pace

// Begin starts a wait of at most so many seconds.
func Begin(now time.Time, seconds int) Pace { return Pace(pace.Begin(now, seconds)) }

// Affords reports whether so many more requests are within the budget now.
func (p Pace) Affords(requests int, now time.Time) bool { return pace.Pace(p).Affords(requests, now) }

// Next accounts for a look, and returns when to take the next.
func (p *Pace) Next(now time.Time, traffic workspace.Traffic, requests int) (at time.Time, ok bool) {
	return (*pace.Pace)(p).Next(now, gh.Traffic(traffic), requests)
}
