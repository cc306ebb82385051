package status

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/reviewer"
)

// requiredPatience is how long a required check is waited for while nothing runs. A filter on paths can keep one from
// ever reporting, and then only a person can help.
const requiredPatience = 10 * time.Minute

func (p *Pull) hasCheck(name string) bool {
	return slices.ContainsFunc(p.Checks, func(c check.Check) bool { return c.Name == name })
}

// expected names the checks and bots that should still appear, and the required checks that no longer will.
func (p *Pull) expected(now time.Time) (soon, never []string) {
	soon = namesOf(check.In(check.Expected, p.Checks))
	never = slices.DeleteFunc(slices.Clone(p.Required), p.hasCheck)
	if now.Sub(p.PushedAt) < requiredPatience || len(check.In(check.Running, p.Checks)) > 0 {
		soon, never = append(soon, never...), nil
	}
	if now.Before(p.GapEnd()) {
		soon = append(soon, p.likeLastTime()...)
	}
	return slices.Compact(slices.Sorted(slices.Values(soon))), never
}

// likeLastTime names what the newest earlier commit with any checks or bots had, and the head has not yet.
func (p *Pull) likeLastTime() (missing []string) {
	bots := slices.DeleteFunc(slices.Clone(p.Reviewers), func(r reviewer.Reviewer) bool { return !r.Signs.IsBot || r.Signs.Progress == 0 })
	sawLast := func(c Commit) func(reviewer.Reviewer) bool {
		return func(r reviewer.Reviewer) bool { return r.Signs.Commit != "" && strings.HasPrefix(c.ID, r.Signs.Commit) }
	}
	if i := slices.IndexFunc(p.Earlier, func(c Commit) bool { return len(c.Checks) > 0 || slices.ContainsFunc(bots, sawLast(c)) }); i >= 0 {
		missing = slices.DeleteFunc(slices.Clone(p.Earlier[i].Checks), p.hasCheck)
		for _, older := range p.Earlier[i+1:] {
			bots = slices.DeleteFunc(bots, sawLast(older)) // it let the last push go by
		}
	}
	for _, r := range bots {
		if r.State != reviewer.Running && !r.HasReviewed && !r.Signs.IsOf(reviewer.Head{Commit: p.Head, At: p.PushedAt}) {
			missing = append(missing, r.Name())
		}
	}
	return missing
}

func namesOf(checks []check.Check) []string {
	names := []string{}
	for _, c := range checks {
		names = append(names, c.Name)
	}
	return names
}
