package readiness

import (
	"slices"

	"copilot-review-reader/core/model"
)

// Below returns the numbers of the open pull requests under p, the nearest first.
func (p *Pull) Below() (numbers []int) {
	if p.Stack == nil {
		return p.BaseOf
	}
	return p.lowerWhere(func(l model.LowerPull) bool { return l.Stage == model.Open })
}

func (p *Pull) lowerWhere(is func(model.LowerPull) bool) (numbers []int) {
	if p.Stack == nil {
		return nil
	}
	for _, l := range p.Stack.Lower {
		if is(l) {
			numbers = append(numbers, l.Number)
		}
	}
	return numbers
}

func isLowerUndecided(l model.LowerPull) bool {
	return l.Stage == model.Open && isBeingWorkedOut(l.Gate)
}

func cannotMerge(l model.LowerPull) bool {
	g := l.Gate
	isHeld := g.IsDraft || conflicts(g) || slices.Contains([]model.Decision{model.ReviewsWantChanges, model.ReviewRequired}, g.Decision)
	return l.Stage != model.Merged && (l.Stage != model.Open || isHeld || !allowsMerge(g.MergeState) && !isLowerUndecided(l))
}
