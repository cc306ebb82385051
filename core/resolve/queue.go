package resolve

import (
	"fmt"
	"slices"

	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
)

// Writes are a second apart, so threads wait in a queue and are resolved or reopened many at a time.

// queued is a change to a thread that has not been sent.
type queued struct {
	pull.Change
	pull *pull.Pull
	// waiting holds more than one when an item names a thread that is also another item's twin.
	waiting []func(error)
}

func (r *resolver) queuedFor(c *model.Comment) *queued {
	if i := slices.IndexFunc(r.queue, func(q *queued) bool { return q.Of == c }); i >= 0 {
		return r.queue[i]
	}
	return nil
}

// enqueue calls then once GitHub has answered.
func (r *resolver) enqueue(p *pull.Pull, change pull.Change, then func(error)) {
	q := r.queuedFor(change.Of)
	if q == nil {
		q = &queued{Change: change, pull: p}
		r.queue = append(r.queue, q)
	}
	q.waiting = append(q.waiting, then)
}

// awaitEarlier keeps the order of items that are about the same comment, as in "resolve it, then reopen it".
func (r *resolver) awaitEarlier(c *model.Comment, onlyResolves bool) {
	if q := r.queuedFor(c); q != nil && !(onlyResolves && q.Resolved) || q == nil && r.unfinished[c] > 0 {
		r.sendWhile(1)
	}
}

func (r *resolver) errUncertain(change pull.Change, why error) error {
	what := "reopened"
	if change.Resolved {
		what = "resolved"
	}
	return fmt.Errorf("the thread may have been %s, but that is not certain: %w. %s", what, why, r.workspace.Host.Door.SafeToRepeat())
}

// sendWhile sends batches as long as at least so many changes wait. What is queued has begun, and goes even if late.
func (r *resolver) sendWhile(least int) {
	for len(r.queue) >= least {
		var batch, rest []*queued
		var changes []pull.Change
		for _, q := range r.queue {
			if q.pull == r.queue[0].pull && len(batch) < pull.MostChanges {
				batch, changes = append(batch, q), append(changes, q.Change)
			} else {
				rest = append(rest, q)
			}
		}
		r.queue = rest

		results := slices.Repeat([]pull.Changed{{Err: r.lockout}}, len(batch))
		if !r.isLockedOut() {
			results = batch[0].pull.Change(changes)
		}
		for i, result := range results {
			r.heed(result.Err)
			if result.IsUncertain {
				results[i].Err = r.errUncertain(changes[i], result.Err)
			} else if result.Err == nil {
				changes[i].Of.Resolved = changes[i].Resolved // before any item goes on, as it may look at a later thread of the batch
			}
		}
		for i, q := range batch {
			for _, then := range q.waiting {
				then(results[i].Err)
			}
		}
	}
}
