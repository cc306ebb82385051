package linemap

const (
	// A gap is searched whole up to this size. A larger one is searched from its corners.
	maxGapCells  = 120 * 120
	cornerLines  = 40
	narrowCorner = 3 // when the budget allows no more

	maxMovedIn = 40 // paired lines that a gap's new side may hold and still be searched as one
)

// fillGaps pairs the lines inside each gap, keeping their order.
func (a *alignment) fillGaps() {
	// Where a move or the edge of an excerpt leaves a gap open, lines follow the pair above
	// before any follow the pair below, since code more often ends alike than starts alike.
	for _, g := range a.gaps() {
		if a.isClosed(g) {
			a.fill(g)
		} else if g.old.start > 0 || !a.excerpt {
			reach := freeRun(a.from, g.new.start, 1, 2*g.old.len()+maxPieces)
			a.fill(gap{g.old, span{g.new.start, g.new.start + reach}})
		}
	}
	for _, g := range a.gaps() {
		if !a.isClosed(g) && (g.old.end < len(a.to) || !a.excerpt) {
			reach := freeRun(a.from, g.new.end-1, -1, 2*g.old.len()+maxPieces)
			a.fill(gap{g.old, span{g.new.end - reach, g.new.end}})
		}
	}
	a.gatherPieces()
}

// isClosed reports whether the two neighbours of g still enclose its new side.
func (a *alignment) isClosed(g gap) bool {
	if g.new.len() < 0 || a.excerpt && (g.old.start == 0) != (g.old.end == len(a.to)) {
		return false
	}
	// Many short gaps can enclose the same long stretch, which must not be read for each of them.
	if g.new.len() > g.old.len()+cornerLines {
		if a.budget <= 0 {
			return false
		}
		a.budget -= g.new.len()
	}
	movedIn := 0
	for j := g.new.start; j < g.new.end && movedIn <= maxMovedIn; j++ {
		if a.from[j] != none {
			movedIn++
		}
	}
	return movedIn <= maxMovedIn
}

func (a *alignment) fill(g gap) {
	olds, news := openLines(a.old, a.to, g.old), openLines(a.new, a.from, g.new)
	if cells := len(olds) * len(news); cells <= narrowCorner*narrowCorner || cells <= maxGapCells && a.affords(olds, news) {
		a.search(olds, news)
		return
	}
	// Work down from the top corner for as long as that finds pairs, then up from the bottom one.
	for _, fromTop := range [...]bool{true, false} {
		for len(olds) > 0 && len(news) > 0 {
			x, y := min(cornerLines, len(olds)), min(cornerLines, len(news))
			if fromTop && !a.affords(olds[:x], news[:y]) || !fromTop && !a.affords(olds[len(olds)-x:], news[len(news)-y:]) {
				x, y = min(narrowCorner, x), min(narrowCorner, y)
			}
			if fromTop {
				_, last := a.search(olds[:x], news[:y])
				if last.i == none {
					break
				}
				olds, news = olds[last.i+1:], news[last.j+1:]
			} else {
				first, _ := a.search(olds[len(olds)-x:], news[len(news)-y:])
				if first.i == none {
					break
				}
				olds, news = olds[:len(olds)-x+first.i], news[:len(news)-y+first.j]
			}
		}
	}
}

// affords reports whether the budget covers comparing each of olds with each of news.
func (a *alignment) affords(olds, news []int) bool {
	cost := 0
	for n := 0; n < len(olds) && cost < a.budget; n++ {
		cost += len(a.old.bag(olds[n]).tokens) * len(news)
	}
	for n := 0; n < len(news) && cost < a.budget; n++ {
		cost += len(a.new.bag(news[n]).tokens) * len(olds)
	}
	return cost < a.budget
}

// openLines lists the unpaired lines of s that have content.
func openLines(d *document, partner []int, s span) []int {
	lines := make([]int, 0, s.len())
	for line := s.start; line < s.end; line++ {
		if partner[line] == none && !d.blank(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// pairBlankLines pairs the blank lines next to other pairs, which the search skips.
func (a *alignment) pairBlankLines() {
	extend := func(i, j, step int) {
		for ; a.equal(i, j) && a.free(i, j) && a.old.blank(i); i, j = i+step, j+step {
			a.link(i, j)
		}
	}
	gaps := a.gaps()
	for _, g := range gaps {
		if g.old.start > 0 || !a.excerpt {
			extend(g.old.start, g.new.start, 1)
		}
	}
	for _, g := range gaps {
		if g.old.end < len(a.to) || !a.excerpt {
			extend(g.old.end-1, g.new.end-1, -1)
		}
	}
}
