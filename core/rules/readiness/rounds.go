package readiness

import "copilot-review-reader/core/model"

// Rounds is how the bots' reviews have gone. A round is a commit on which they have left findings.
type Rounds struct {
	// Findings counts those of each round, oldest first.
	Findings []int
	// FirstLines and Lines are the size of the diff at the first round, and now.
	FirstLines, Lines model.Part[int]
}

// Budget is how many rounds have passed since an agent began to follow the pull request, and how many it may have.
type Budget struct{ Rounds, MaxRounds int }

// HasWorkOnHead reports whether a bot's prose waits or a check has failed, which makes the head a round of the Budget. A finding
// counts for its own commit, and not for the head that fixes it.
func (f Facts) HasWorkOnHead() bool {
	return f.Comments.Value.HasBotProse || len(f.Pull.failuresToMend()) > 0 || f.Pull.Queue.Removal != nil
}

// failuresToMend are the failed checks that call for a push.
func (p *Pull) failuresToMend() []model.Check {
	return p.checksWhere(func(c model.Check) bool { return p.isOwnFailure(c) && !c.IsDeclined || isMendedOnBase(c) })
}

// IsSpent reports whether only what is grave is still worth a push. Nobody who does not follow has a budget.
func (b *Budget) IsSpent() bool { return b != nil && b.Rounds >= b.MaxRounds }

// IsOverdrawn reports whether the loop must end.
func (b *Budget) IsOverdrawn() bool { return b != nil && b.Rounds >= 2*b.MaxRounds }
