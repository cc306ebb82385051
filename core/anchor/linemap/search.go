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
)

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

// expected is where old line i would be if it had moved with a paired neighbour: if the line above it went
// from 10 to 14, it is expected at 15.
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
