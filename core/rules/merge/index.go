package merge

import (
	"slices"

	"copilot-review-reader/core/model"
)

const (
	// maxPerSlot and maxLines bound the work when thousands of comments share a line, or one spans thousands.
	maxPerSlot = 40
	maxLines   = 200
)

// index finds the few comments that another could be a repeat of.
type index map[slot][]*worded

// slot is a key of the index: a line of a file, or a file and a body. The second kind brings together comments that
// have no lines, and a bot's repeats of one remark whose line numbers come from different commits.
type slot struct {
	file string
	line int
	body string
}

func slotsOf(c *model.Placed) []slot {
	var slots []slot
	for line := c.Line; line > 0 && line <= min(c.EndLine, c.Line+maxLines); line++ {
		slots = append(slots, slot{file: c.File, line: line})
	}
	if c.Line == 0 || c.Automated && !c.Source.IsPrivate() {
		slots = append(slots, slot{file: c.File, body: c.Body})
	}
	return slots
}

func (ix index) add(w *worded) {
	for _, s := range slotsOf(w.Placed) {
		if len(ix[s]) < maxPerSlot {
			ix[s] = append(ix[s], w)
		}
	}
}

// near returns the candidates for absorbing c, in the order of precedence.
func (ix index) near(c *model.Placed) []*worded {
	var found []*worded
	for _, s := range slotsOf(c) {
		found = append(found, ix[s]...)
	}
	slices.SortFunc(found, func(a, b *worded) int { return precedence(a.Placed, b.Placed) })
	return slices.Compact(found)
}
