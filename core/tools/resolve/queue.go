package resolve

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github"
)

// Writes are a second apart, so threads wait in a queue and are resolved or reopened many at a time.

// queued is a change to a thread that has not been sent.
type queued struct {
	change
	pull *pull
	// waiting holds more than one when an item names a thread that is also another item's twin.
	waiting []func(error)
}

func (r *resolver) queuedFor(c *model.Comment) *queued {
	if i := slices.IndexFunc(r.queue, func(q *queued) bool { return q.of == c }); i >= 0 {
		return r.queue[i]
	}
	return nil
}

// enqueue calls then once GitHub has answered.
func (r *resolver) enqueue(p *pull, c change, then func(error)) {
	q := r.queuedFor(c.of)
	if q == nil {
		q = &queued{change: c, pull: p}
		r.queue = append(r.queue, q)
	}
	q.waiting = append(q.waiting, then)
}

// awaitEarlier keeps the order of items that are about the same comment, as in "resolve it, then reopen it".
func (r *resolver) awaitEarlier(c *model.Comment, onlyResolves bool) {
	if q := r.queuedFor(c); q != nil && !(onlyResolves && q.resolves) || q == nil && r.unfinished[c] > 0 {
		r.sendWhile(1)
	}
}

// sendWhile sends batches as long as at least so many changes wait. What is queued has begun, and goes even if late.
func (r *resolver) sendWhile(least int) {
	for len(r.queue) >= least {
		var batch, rest []*queued
		var changes []change
		for _, q := range r.queue {
			if q.pull == r.queue[0].pull && len(batch) < github.MostChanges {
				batch, changes = append(batch, q), append(changes, q.change)
			} else {
				rest = append(rest, q)
			}
		}
		r.queue = rest

		errs := slices.Repeat([]error{r.lockout}, len(batch))
		if !r.isLockedOut() {
			errs = batch[0].pull.change(changes)
		}
		for i, err := range errs {
			r.heed(err)
			if err == nil {
				changes[i].of.Resolved = changes[i].resolves // before any item goes on, as it may look at a later thread of the batch
			}
		}
		for i, q := range batch {
			for _, then := range q.waiting {
				then(errs[i])
			}
		}
	}
}
