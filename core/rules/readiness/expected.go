package readiness

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// requiredPatience is how long a required check is waited for while nothing runs. A filter on paths can keep one from
// ever reporting, and then only a person can help.
const requiredPatience = 10 * time.Minute

// absent returns those of names that no check of the head has.
func (p *Pull) absent(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return name == p.OwnJob || slices.ContainsFunc(p.Checks.Value, func(c model.Check) bool { return c.Name == name })
	})
}

// Absent names the checks that ran on the commit before, and that the head does not have.
func (p *Pull) Absent() []string {
	if !p.Checks.IsWhole {
		return nil
	}
	return p.absent(p.RanBefore)
}

// expected names the checks and bots that should still appear, and the required checks that no longer will.
func (p *Pull) expected(now time.Time) (soon, never []string) {
	soon = NamesOf(p.awaited(model.CheckExpected, now))
	if !allowsMerge(p.Gate.Value.MergeState) { // a required status may be on the test merge commit, where we do not look
		never = p.absent(p.Gate.Value.Required)
	}
	if now.Sub(p.PushedAt) < requiredPatience || len(p.awaited(model.CheckRunning, now)) > 0 {
		soon, never = append(soon, never...), nil
	}
	if p.IsInGap(now) {
		soon = append(soon, p.likeLastTime()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(soon))), never
}

// likeLastTime names what the newest earlier commit with any checks or bots had, and the head has not yet.
func (p *Pull) likeLastTime() (missing []string) {
	var bots []turns.Reviewer
	for _, r := range p.Reviewers.Value {
		if r.Signs.IsBot && r.Signs.Progress != 0 {
			bots = append(bots, r)
		}
	}
	isPastLastTime := false
	for _, commit := range p.Earlier.Value {
		sawItLast := func(r turns.Reviewer) bool {
			return r.Signs.Commit != "" && strings.HasPrefix(commit.ID, r.Signs.Commit)
		}
		if isPastLastTime {
			bots = slices.DeleteFunc(bots, sawItLast) // it let the last push go by
		} else if len(commit.Checks) > 0 || slices.ContainsFunc(bots, sawItLast) {
			missing, isPastLastTime = p.absent(commit.Checks), true
		}
	}
	for _, r := range bots {
		if r.State != turns.Running && !r.HasReviewed && !r.Signs.IsOf(turns.Head{Commit: p.Head, At: p.PushedAt}) {
			missing = append(missing, r.Name())
		}
	}
	return missing
}
