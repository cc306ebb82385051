package readiness

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"copilot-review-reader/core/ci"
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

// isLowerRunning reports whether l is blocked while some of its checks are still worth waiting for.
func isLowerRunning(l model.LowerPull, now time.Time) bool {
	if l.Checks == nil || l.Gate.MergeState != model.MergeBlocked {
		return false
	}
	hasFailed := func(c model.Check) bool { return c.State == model.CheckFailed && c.IsRequired }
	return ci.Awaited(l.Checks.CheckReports, now) > 0 && !slices.ContainsFunc(ci.Current(l.Checks.CheckReports), hasFailed)
}

func cannotMerge(l model.LowerPull, now time.Time) bool {
	g := l.Gate
	isHeld := g.IsDraft || conflicts(g) || slices.Contains([]model.Decision{model.ReviewsWantChanges, model.ReviewRequired}, g.Decision)
	isBlocked := !allowsMerge(g.MergeState) && !isLowerUndecided(l) && !isLowerRunning(l, now)
	isThrownOut := l.Checks != nil && QueueOf(&model.PullRequest{Head: l.Head, Checks: l.Checks}, l.Checks.CheckReports, now).Removal != nil
	return l.Stage != model.Merged && (l.Stage != model.Open || isHeld || isBlocked || isThrownOut)
}

// leftWithLower reports whether r only followed the removal of a lower pull request, which takes all above it along.
func leftWithLower(r *model.QueueRemoval, stack *model.Stack) bool {
	const longestDelay = 5 * time.Minute
	return stack != nil && slices.ContainsFunc(stack.Lower, func(l model.LowerPull) bool {
		if l.Checks == nil || l.Checks.Queue.Removal == nil {
			return false
		}
		theirs := l.Checks.Queue.Removal
		return !strings.Contains(strings.ToLower(theirs.Reason), "merged") && r.At.Sub(theirs.At).Abs() <= longestDelay
	})
}

// waitsForBelow knows a check that runs for as long as the pull request below is open, such as "Graphite / mergeability_check".
func (p *Pull) waitsForBelow(c model.Check) bool {
	if c.State != model.CheckRunning {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(c.Name+" "+c.Description), func(r rune) bool { return r != '#' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	has := func(wanted ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(wanted, word) })
	}
	namesBelow := slices.ContainsFunc(p.Below(), func(number int) bool { return has("#" + strconv.Itoa(number)) })
	return has("downstack") || len(p.Below()) > 0 && has("mergeability") || namesBelow && has("blocked", "depends", "waiting", "merged")
}

// IsStackRewritten reports whether GitHub has rebased the stack, as it does when a lower pull request merges. The checkout's
// commits then only seem to be unpushed, and pulling would join the old ones to the new.
func (f Facts) IsStackRewritten() bool {
	return f.Pull != nil && f.Pull.Stack != nil && f.Clone.Value.Unpushed > 0 && f.Clone.Value.RemoteAhead
}
