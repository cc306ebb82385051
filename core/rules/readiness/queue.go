package readiness

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/model"
)

// queuedHead is what tells whether a head was there at a Removal. A time that is not known is zero.
type queuedHead struct {
	Commit string
	// FirstSeenAt is when the first suite of checks was made for it.
	CommittedAt, FirstSeenAt time.Time
	// HasRequiredRun is set if one of those suites holds a check that the base requires.
	HasRequiredRun bool
}

// harmlessReasons say nothing against the head. Any other reason does.
var harmlessReasons = []string{"merge", "merged", "already_merged", "manual", "queue_cleared"}

// queueFor keeps the Removal only if it threw head out, and head has not been queued again.
func queueFor(q model.Queue, head queuedHead, now time.Time) model.Queue {
	r := q.Removal
	if r != nil && (q.Entry != nil || slices.Contains(harmlessReasons, strings.ToLower(r.Reason)) || !isRemovalOf(r, head, now)) {
		q.Removal = nil
	}
	return q
}

func isQueueStalled(q model.Queue, now time.Time) bool {
	return q.Entry != nil && !q.Entry.Since.IsZero() && now.Sub(q.Entry.Since) > patience
}

func isRemovalOf(r *model.QueueRemoval, head queuedHead, now time.Time) bool {
	if len(r.GroupParents) > 1 { // a queue that squashes or rebases leaves no trace of the head
		return slices.Contains(r.GroupParents, head.Commit)
	}
	isCommittedSince := head.CommittedAt.After(r.At) && isCredible(head.CommittedAt, now)
	// The queue admits no head before its required checks. Any other suite may come late, even because of the removal.
	isPushedSince := head.HasRequiredRun && head.FirstSeenAt.After(r.At)
	return !isCommittedSince && !isPushedSince
}

// QueueOf returns p's place in the merge queue, with a Removal only if that threw the present head out.
func QueueOf(p *model.PullRequest, reports model.CheckReports, now time.Time) model.Queue {
	head := queuedHead{Commit: p.Head, CommittedAt: p.HeadAt}
	head.HasRequiredRun = slices.ContainsFunc(reports.Runs, func(r model.CheckRun) bool { return r.IsRequired })
	for _, suite := range reports.Suites {
		at, err := time.Parse(time.RFC3339, suite.CreatedAt)
		if err == nil && (head.FirstSeenAt.IsZero() || at.Before(head.FirstSeenAt)) {
			head.FirstSeenAt = at
		}
	}
	q := queueFor(p.Checks.Queue, head, now)
	if q.Removal != nil && p.Standing != nil && leftWithLower(q.Removal, p.Standing.Stack) {
		q.Removal = nil
	}
	return q
}
