package linemap

import (
	"math"
	"slices"
)

const (
	// A pair gains its likeness less editLikeness, and adjacency for each neighbour that is paired alongside.
	// So a line on its own must be nearly half alike to count as edited and not deleted,
	// and one between two paired neighbours needs only a trace of likeness.
	editLikeness = 0.45
	adjacency    = 0.14

	closerHandicap = 0.1  // a "}" is paired only beside other pairs
	indentTieBreak = 0.01 // of equal lines, take the one at the same depth

	// A gap is searched whole up to this size. A larger one is searched from its corners.
	maxGapCells  = 120 * 120
	cornerLines  = 40
	narrowCorner = 3 // once the budget is spent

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
	if cells := len(olds) * len(news); cells <= narrowCorner*narrowCorner || cells <= maxGapCells && a.budget > 0 {
		a.search(olds, news)
		return
	}
	// Work down from the top corner for as long as that finds pairs, then up from the bottom one.
	for _, fromTop := range [...]bool{true, false} {
		for len(olds) > 0 && len(news) > 0 {
			size := cornerLines
			if a.budget <= 0 {
				size = narrowCorner
			}
			x, y := min(size, len(olds)), min(size, len(news))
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

// cell holds the best total gain for the lines up to one old and one new line.
type cell struct {
	best    float64
	paired  float64 // the best if those two lines are paired
	follows bool    // that total pairs the two lines before them too
}

// search makes the pairs, in order, with the highest total gain.
// It returns the first and the last of them as positions in olds and news, or none.
func (a *alignment) search(olds, news []int) (first, last pair) {
	first, last = pair{none, none}, pair{none, none}
	if len(olds) == 0 || len(news) == 0 {
		return first, last
	}
	a.pairWrappedAmong(olds, news)
	width := len(news) + 1
	a.cells = slices.Grow(a.cells[:0], (len(olds)+1)*width)[:(len(olds)+1)*width]
	cells := a.cells
	for n := range cells {
		cells[n] = cell{paired: math.Inf(-1)}
	}
	a.budget -= len(cells)
	for x, i := range olds {
		above, below := a.expected(i, -1), a.expected(i, 1)
		for y, j := range news {
			at := (x+1)*width + y + 1
			c, before := &cells[at], cells[at-width-1]
			if a.free(i, j) {
				gain := a.gain(i, j)
				if j == above {
					gain += adjacency
				}
				if j == below {
					gain += adjacency
				}
				c.follows = before.paired+adjacency > before.best
				c.paired = gain + higher(before.best, before.paired+adjacency)
			} else if a.paired(i, j) {
				c.paired = before.best + 1 // a wrapped line: keep the others on their side of it
			}
			c.best = higher(c.paired, higher(cells[at-1].best, cells[at-width].best))
		}
	}
	follows := false
	for x, y := len(olds), len(news); x > 0 && y > 0; {
		switch c := cells[x*width+y]; {
		case !follows && c.best == cells[x*width+y-1].best:
			y--
		case !follows && c.best == cells[(x-1)*width+y].best:
			x--
		default:
			x, y, follows = x-1, y-1, c.follows
			if a.free(olds[x], news[y]) {
				a.link(olds[x], news[y])
			}
			if first = (pair{x, y}); last.i == none {
				last = first
			}
		}
	}
	return first, last
}

// higher is max without the care for NaN, which costs a call in WASM.
func higher(x, y float64) float64 {
	if x > y {
		return x
	}
	return y
}

// expected is the new line that stands to the partner of old line i's neighbour as i does to that neighbour.
func (a *alignment) expected(i, step int) int {
	neighbour := a.old.neighbour(i, step)
	switch {
	case neighbour == none && a.excerpt, neighbour != none && a.to[neighbour] == none:
		return none
	case neighbour == none && step < 0:
		return a.new.neighbour(-1, 1)
	case neighbour == none:
		return a.new.neighbour(a.new.len(), -1)
	case step < 0:
		return a.new.neighbour(a.partners(neighbour).end-1, 1)
	}
	return a.new.neighbour(a.to[neighbour], -1)
}

// gain is what pairing two lines is worth before their neighbours are counted.
func (a *alignment) gain(i, j int) float64 {
	likeness := a.likeness(i, j)
	if likeness == 0 {
		return -1 // no neighbours can make up for that
	}
	gain := likeness - editLikeness
	if gain > 0 {
		gain *= float64(min(a.old.bag(i).weight, a.new.bag(j).weight, telltaleWeight)) / telltaleWeight
	}
	x, y := a.old.shapes[i], a.new.shapes[j]
	if x.closes || y.closes {
		gain -= closerHandicap
	}
	if x.indent == y.indent {
		gain += indentTieBreak
	}
	return gain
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
