package linemap

// maxPeriod is the longest repeated block that is sought inside a larger edit. An edit that is
// nothing but a repeat is found at any length.
const maxPeriod = 100

// markRepeats finds where one of several identical neighbouring lines or blocks was removed or added.
// Nothing tells which one it was, so none of the others is sure.
func (a *alignment) markRepeats() {
	kept := func(i int) bool {
		return a.unchanged(i) || a.inOrder[i] && a.likeness(i, a.to[i]) >= clearLikeness
	}
	for _, s := range repeatsAtEdits(a.old, kept, true) {
		for i := s.start; i < s.end; i++ {
			a.trust[i] = ambiguous
		}
	}
	// Beyond an excerpt, the current file's lines may have been there all along.
	for _, s := range repeatsAtEdits(a.new, func(j int) bool { return a.from[j] != none }, !a.excerpt) {
		for _, i := range a.from[s.start:s.end] {
			if i != none && a.trust[i] != ambiguous {
				a.trust[i] = doubtful
			}
		}
	}
	a.markRemovedBlankLines()
}

// repeatsAtEdits finds the stretches of d that repeat a block, of which one copy is not kept.
// Blank lines are passed over.
func repeatsAtEdits(d *document, kept func(line int) bool, atEdges bool) []span {
	lines := make([]int, 0, d.len())
	for line := range d.len() {
		if !d.blank(line) {
			lines = append(lines, line)
		}
	}
	var found []span
	coveredTo := 0
	for n := 0; n < len(lines); n++ {
		edit := span{n, n}
		for ; n < len(lines) && !kept(lines[n]); n++ {
			edit.end++
		}
		if edit.len() == 0 || edit.end < coveredTo || !atEdges && (edit.start == 0 || edit.end == len(lines)) {
			continue
		}
		widest := edit
		for period := 1; period <= edit.len() && (widest.start == edit.start || widest.end == edit.end); period++ {
			if period > maxPeriod {
				period = edit.len()
			}
			// A copy at either end of the edit, unless the repeat on that side is already known.
			if widest.start == edit.start {
				widest = widest.cover(repeatAround(d, lines, span{edit.start, edit.start + period}))
			}
			if widest.end == edit.end {
				widest = widest.cover(repeatAround(d, lines, span{edit.end - period, edit.end}))
			}
		}
		if widest != edit {
			found = append(found, span{lines[widest.start], lines[widest.end-1] + 1})
			coveredTo = widest.end
		}
	}
	return found
}

// repeatAround widens block, which numbers positions in lines, over its copies on both sides.
// Less than one whole copy does not count.
func repeatAround(d *document, lines []int, block span) span {
	s, period := block, block.len()
	for s.start > 0 && d.repeats(lines[s.start-1], lines[s.start-1+period]) {
		s.start--
	}
	for s.end < len(lines) && d.repeats(lines[s.end], lines[s.end-period]) {
		s.end++
	}
	if s.len() < 2*period {
		return block
	}
	// Whole copies only, where the block lines up with them: the rest is a neighbour that merely starts or ends alike.
	whole := span{block.start - (block.start-s.start)/period*period, block.end + (s.end-block.end)/period*period}
	if whole == block {
		return s
	}
	return whole
}

func (s span) cover(other span) span { return span{min(s.start, other.start), max(s.end, other.end)} }

// markRemovedBlankLines does for a run of blank lines that got shorter what markRepeats does for other lines.
func (a *alignment) markRemovedBlankLines() {
	for i := 0; i < len(a.to); i++ {
		start, removed := i, false
		for ; i < len(a.to) && a.old.blank(i); i++ {
			removed = removed || a.to[i] == none
		}
		for line := start; removed && line < i; line++ {
			a.trust[line] = ambiguous
		}
	}
}
