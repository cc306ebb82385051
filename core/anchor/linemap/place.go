package linemap

import (
	"slices"

	"copilot-review-reader/core/model"
)

// maxStrangers is how many lines from elsewhere may come between two parts of a range that is still one.
const maxStrangers = 3

// place finds the lines of the target for the old lines r.
func (a *alignment) place(r span) (span, model.Anchor) {
	if a.isExact(r) {
		return span{a.to[r.start], a.to[r.end-1] + 1}.shift(a.offset), model.Exact
	}
	survivors := a.survivors(r)
	if len(survivors) == 0 {
		line := a.formerPlace(r) + a.offset
		return span{line, line + 1}, model.Deleted
	}
	return a.editedForm(r, a.largestGroup(r, survivors)).shift(a.offset), model.Changed
}

// isExact needs only one line of the range to be sure. A "}" proves nothing alone, but it does not have to when it
// stands byte for byte in the same place beside a sure line.
func (a *alignment) isExact(r span) bool {
	proven := false
	for i := r.start; i < r.end; i++ {
		j := a.to[i]
		if j == none || j-a.to[r.start] != i-r.start || a.trust[i] == ambiguous || a.old.lines[i] != a.new.lines[j] {
			return false
		}
		proven = proven || a.trust[i] == sure && (!a.old.blank(i) || a.allBlank(r))
	}
	return proven
}

func (a *alignment) allBlank(r span) bool {
	return !slices.ContainsFunc(a.old.keys[r.start:r.end], func(key uint64) bool { return key != blankKey })
}

// survivors lists the paired lines of r. A blank line or a stray "}" that is left of a range does not keep it alive.
func (a *alignment) survivors(r span) []int {
	var paired []int
	hadCode, hasCode := false, false
	for i := r.start; i < r.end; i++ {
		isCode := !a.old.blank(i) && (!a.old.shapes[i].closes || a.trust[i] == sure)
		hadCode = hadCode || isCode
		if a.to[i] != none {
			paired, hasCode = append(paired, i), hasCode || isCode
		}
	}
	if hadCode && !hasCode {
		return nil
	}
	return paired
}

// largestGroup is the new lines of the largest part of r that stayed together.
func (a *alignment) largestGroup(r span, survivors []int) span {
	slices.SortFunc(survivors, func(x, y int) int { return a.to[x] - a.to[y] })
	var best, group span
	bestSize, size := -1, 0
	for n, i := range survivors {
		lines := a.partners(i)
		if n == 0 || a.strangersIn(span{group.end, lines.start}, r) > maxStrangers {
			group, size = lines, 0
		}
		group = group.cover(lines)
		if !a.old.blank(i) {
			size++
		}
		if size > bestSize || group.start == best.start {
			best, bestSize = group, size
		}
	}
	return best
}

// strangersIn counts the new lines in s that come from outside r.
func (a *alignment) strangersIn(s, r span) int {
	count := 0
	for j := s.start; j < s.end && count <= maxStrangers; j++ {
		if i := a.from[j]; i != none && !r.contains(i) && !a.new.blank(j) {
			count++
		}
	}
	return count
}

// editedForm widens lines over what replaced the first and the last lines of r. If the first of three commented
// lines was rewritten beyond recognition, the comment still covers three lines, and not only the two with partners.
func (a *alignment) editedForm(r, lines span) span {
	lines.start -= freeRun(a.from, lines.start-1, -1, freeRun(a.to, r.start, 1, r.len()))
	lines.end += freeRun(a.from, lines.end, 1, freeRun(a.to, r.end-1, -1, r.len()))
	return lines
}

// formerPlace is the new line that stands where the deleted lines r were.
func (a *alignment) formerPlace(r span) int {
	above, below := r.start-1, r.end
	for above >= 0 && a.to[above] == none {
		above--
	}
	for below < len(a.to) && a.to[below] == none {
		below++
	}
	hasAbove, hasBelow := above >= 0, below < len(a.to)
	switch {
	case hasAbove && (a.inOrder[above] || hasBelow && !a.inOrder[below]):
		return a.partners(above).end
	case hasBelow && (hasAbove || a.excerpt):
		return a.to[below]
	case hasAbove: // the last of the text, and what was above it moved away
		return len(a.from) - 1
	}
	return 0
}
