package readiness

import (
	"cmp"
	"slices"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// This file sorts the checks that have not passed by what can be done about them.

// patience is how long anything is waited for.
const patience = ci.Patience

func (p *Pull) checksWhere(is func(model.Check) bool) []model.Check {
	return slices.DeleteFunc(slices.Clone(p.Checks.Value), func(c model.Check) bool { return !is(c) })
}

// NamesOf names checks.
func NamesOf(checks []model.Check) (names []string) {
	for _, c := range checks {
		names = append(names, c.Name)
	}
	return names
}

// NamesOf names the checks that are in a state. Those that are Inherited have not failed here.
func (p *Pull) NamesOf(state model.CheckState) []string {
	return NamesOf(p.checksWhere(func(c model.Check) bool { return c.State == state && !p.isInherited(c) }))
}

// Inherited are the optional checks that fail as they do on the base. Each is a waiver.
func (p *Pull) Inherited() []model.Check { return p.checksWhere(p.isInherited) }

// Declined are the branch's own failures of which our side has said that no code can mend them. Each is a waiver.
func (p *Pull) Declined() []model.Check {
	return p.checksWhere(func(c model.Check) bool { return p.isOwnFailure(c) && c.IsDeclined })
}

// Failed are the checks that have tested the head and failed, whoever's fault that is.
func (p *Pull) Failed() []model.Check {
	return p.checksWhere(func(c model.Check) bool { return c.State == model.CheckFailed && !p.explainsMissedReview(c) })
}

// Concluded are the checks that count as passed, and have ended in one way.
func (p *Pull) Concluded(conclusion string) []model.Check {
	return p.checksWhere(func(c model.Check) bool { return c.State == model.CheckPassed && c.Conclusion == conclusion })
}

// AreChecksOver reports whether each check of the head has a result, and no other is expected.
func (p *Pull) AreChecksOver(now time.Time) bool {
	soon, _ := p.expected(now)
	return p.Checks.IsWhole && len(soon) == 0 && len(p.awaited(model.CheckRunning, now)) == 0 && len(p.NamesOf(model.CheckNeedsApproval)) == 0
}

func (p *Pull) isInherited(c model.Check) bool { return failsLikeBase(c) && !p.isRequired(c) }

// FailuresOfBase are the checks that fail as they do on the base, required or not.
func (p *Pull) FailuresOfBase() []model.Check { return p.checksWhere(failsLikeBase) }

func (p *Pull) isBrokenOnBase(c model.Check) bool { return failsLikeBase(c) && p.isRequired(c) }

func failsLikeBase(c model.Check) bool {
	return c.State == model.CheckFailed && c.BaseLink != "" && !c.IsMendedOnBase
}

func isMendedOnBase(c model.Check) bool {
	return c.State == model.CheckFailed && c.BaseLink != "" && c.IsMendedOnBase
}

func (p *Pull) isRequired(c model.Check) bool {
	return c.IsRequired || slices.Contains(p.Gate.Value.Required, c.Name)
}

func (p *Pull) isOwnFailure(c model.Check) bool {
	return c.State == model.CheckFailed && c.BaseLink == "" && !p.explainsMissedReview(c)
}

// explainsMissedReview reports whether c is the failed check by which a bot says that it did not review. No code can mend that.
func (p *Pull) explainsMissedReview(c model.Check) bool {
	return c.State == model.CheckFailed && slices.ContainsFunc(p.Reviewers.Value, func(r turns.Reviewer) bool {
		return r.State == turns.Missed && slices.Contains(r.Signs.Checks, c)
	})
}

// awaited returns the checks in a state that are still worth waiting for.
func (p *Pull) awaited(state model.CheckState, now time.Time) []model.Check {
	return p.checksWhere(func(c model.Check) bool { return c.State == state && !p.isStalled(c, now) && !p.waitsForBelow(c) })
}

// isStalled reports whether c has been queued, running or pending for too long. Without a time of its own it goes by the push.
func (p *Pull) isStalled(c model.Check, now time.Time) bool {
	at := cmp.Or(c.StartedAt, c.QueuedAt)
	if c.NodeID == "" { // a workflow's StartedAt is that of its first attempt
		at = cmp.Or(c.QueuedAt, c.StartedAt)
	}
	since, err := time.Parse(time.RFC3339, at)
	if err != nil {
		since = p.PushedAt
	}
	return (c.State == model.CheckRunning || c.State == model.CheckExpected) && !p.waitsForBelow(c) && !since.IsZero() && now.Sub(since) > patience
}
