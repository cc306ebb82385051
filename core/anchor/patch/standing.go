package patch

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Standing says whether a suggestion is in the file already.
type Standing int

const (
	Absent Standing = iota
	Unclear
	Present
)

// standingOf cannot go by the anchor, as a suggestion that only adds lines leaves the reviewed ones exact.
func standingOf(c *model.Placed, lines []string) Standing {
	r := replacementOf(c)
	if len(r.With) == 0 {
		if c.Anchor == model.Deleted {
			return Present
		}
		return Absent
	}
	best := Absent
	for start := r.Lines.End - len(r.With) + 1; start <= r.Lines.Start; start++ {
		if window := (text.Range{Start: start, End: start + len(r.With) - 1}); window.Within(len(lines)) && slices.Equal(window.Of(lines), r.With) {
			best = max(best, standingIn(window, c, lines))
		}
	}
	return best
}

// standingIn judges a window around c's lines that equals the suggestion. The lines that the suggestion adds may have
// stood there all along: one that asks for a second blank line above `def main():` equals the file as it was reviewed.
func standingIn(window text.Range, c *model.Placed, lines []string) Standing {
	above, below := reviewedNeighbours(c.Before)
	var sides []Standing
	if added := c.Line - window.Start; added > 0 {
		sides = append(sides, above.judge(reversed(lines[:c.Line-1]), added, c.Anchor))
	}
	if added := window.End - c.EndLine; added > 0 {
		sides = append(sides, below.judge(lines[c.EndLine:], added, c.Anchor))
	}
	switch {
	case len(sides) == 0:
		return Present
	case slices.Min(sides) == slices.Max(sides):
		return sides[0]
	}
	return Unclear
}

// neighbours are the lines on one side of the reviewed ones, nearest first.
type neighbours struct {
	lines      []string
	reachesEnd bool // of the file; a diff hunk shows only a few lines above, and none below
}

func reviewedNeighbours(at model.ReviewedCode) (above, below neighbours) {
	first, lines := 1, []string(nil)
	isWhole := at.Snapshot != nil && at.Lines.Within(len(at.Snapshot.Lines))
	if isWhole {
		lines = at.Snapshot.Lines
	} else if at.Excerpt != nil {
		first, lines = at.Excerpt()
	}
	inside := text.Range{Start: at.Lines.Start - first + 1, End: at.Lines.End - first + 1}
	if !inside.Within(len(lines)) {
		return above, below
	}
	return neighbours{reversed(lines[:inside.Start-1]), first == 1}, neighbours{lines[inside.End:], isWhole}
}

// judge asks whether the reviewed neighbours follow the commented lines at once, or only after the added ones.
func (n neighbours) judge(now []string, added int, anchor model.Anchor) Standing {
	atOnce, afterAdded := n.agreement(now), n.agreement(now[added:])
	switch sawADifference := atOnce < len(n.lines) || n.reachesEnd; {
	case atOnce < added && sawADifference, afterAdded > atOnce:
		return Present
	case atOnce > afterAdded && atOnce >= added:
		return Absent
	case anchor == model.Changed:
		return Present // the reviewed lines themselves have become the suggestion's
	}
	return Unclear
}

// agreement counts the lines that are as they were, and the end of the file as one more.
func (n neighbours) agreement(now []string) int {
	count := 0
	for count < min(len(now), len(n.lines)) && now[count] == n.lines[count] {
		count++
	}
	if n.reachesEnd && count == len(now) && count == len(n.lines) {
		count++
	}
	return count
}

func reversed(lines []string) []string {
	lines = slices.Clone(lines)
	slices.Reverse(lines)
	return lines
}
