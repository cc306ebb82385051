package readiness

import (
	"time"

	"copilot-review-reader/core/model"
)

// Gap is how long GitHub may show nothing running after a push.
const Gap = 2 * time.Minute

// pushPatience is how long after a commit its push is reckoned with, if nothing tells when that was.
const pushPatience = 10 * time.Minute

// GapEnd is when what has not appeared since the push is no longer expected.
func (p *Pull) GapEnd() time.Time {
	if end := p.PushedAt.Add(Gap); end.After(p.DoubtEnd) {
		return end
	}
	return p.DoubtEnd
}

// IsInGap reports whether the push is so recent that more may appear.
func (p *Pull) IsInGap(now time.Time) bool { return now.Before(p.GapEnd()) }

// Push is the signs of when a pull request's head was pushed, for which GitHub gives no time. Any time may be zero.
type Push struct {
	Head, LocalHead string
	// SeenAt is when a wait saw the head change.
	CommittedAt, OpenedAt, SeenAt time.Time
	// UpdatedAt is the last change of any kind to the pull request, so no push is later.
	UpdatedAt time.Time
	Tracked   model.RefMove
}

// Latest is the last of the signs.
func (p Push) Latest(now time.Time) (latest time.Time) {
	signs := []time.Time{p.CommittedAt, p.OpenedAt, p.SeenAt}
	if p.Tracked.Commit == p.Head || p.Tracked.Commit == p.LocalHead {
		signs = append(signs, p.Tracked.At)
	}
	for _, at := range signs {
		if at.After(latest) && isCredible(at, now) {
			latest = at
		}
	}
	return latest
}

// DoubtEnd is when the gap ends after a push that this clone did not see, as from a shallow clone or another machine.
// Such a push lies between the commit and the head's first check. While there is none, any change may have been the push.
func (p Push) DoubtEnd(checks []model.Check, now time.Time) (end time.Time) {
	if p.Tracked.Commit == p.Head || !p.SeenAt.IsZero() {
		return end
	}
	if isCredible(p.CommittedAt, now) {
		end = p.CommittedAt.Add(pushPatience)
	}
	if len(checks) == 0 && isCredible(p.UpdatedAt, now) && p.UpdatedAt.Add(Gap).After(end) {
		end = p.UpdatedAt.Add(Gap)
	}
	for _, c := range checks {
		if started, err := time.Parse(time.RFC3339, c.StartedAt); err == nil && started.Add(Gap).Before(end) {
			end = started.Add(Gap)
		}
	}
	return end
}

// isCredible takes a time far ahead for a wrong clock, which must not make the gap last until then.
func isCredible(at, now time.Time) bool { return !at.IsZero() && at.Before(now.Add(Gap)) }

// ReviewableAt is the earliest time of a review of the head. One that names no commit may have come between the
// head's commit and its push.
func (p Push) ReviewableAt() time.Time {
	if p.Tracked.IsPush && p.Tracked.Commit == p.Head && p.Tracked.At.After(p.CommittedAt) {
		return p.Tracked.At
	}
	return p.CommittedAt
}

// Compare says how the checkout stands if HEAD has ahead commits that GitHub does not show, and whether it is behind.
// Commits that were pushed a moment ago are not unpushed.
func (p Push) Compare(ahead int, isBehind bool, now time.Time) Clone {
	if ahead > 0 && p.Tracked.Commit == p.LocalHead && now.Before(p.Latest(now).Add(Gap)) {
		return Clone{PushUnseen: true}
	}
	return Clone{Unpushed: ahead, RemoteAhead: isBehind}
}
