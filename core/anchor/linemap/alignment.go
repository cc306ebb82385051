package linemap

import "slices"

// comparisonBudget is how many tokens one alignment may compare before it settles for narrow searches.
// Counting work and not time keeps the results the same on every machine.
const comparisonBudget = 2_000_000

// alignment pairs the lines of a reviewed text (old, numbered i) with current ones (new, numbered j).
type alignment struct {
	old, new *document
	oldByKey *index
	target   *Target
	offset   int // of new in the target

	// An excerpt is aligned with a window of the target. The edges of the two then mean nothing,
	// and an unpaired new line need not be an added one.
	excerpt  bool
	oldShift int    // the new line at which the excerpt would start by its old numbers
	repeated []bool // the old line comes again in a part of the excerpt that was left out

	// Each line's partner, or none. All pieces of a split or joined line point at the whole,
	// and the whole points at the first piece.
	to, from []int
	unique   []int  // the new line that is equal to the old one, if each text has it only once
	inOrder  []bool // the old line is paired and did not move
	trust    []trust
	budget   int
	cells    []cell
}

type pair struct{ i, j int }

func newAlignment(old *document, t *Target, window span) *alignment {
	return &alignment{
		old:      old,
		new:      t.doc.part(window),
		oldByKey: newIndex(old.keys, nil),
		target:   t,
		offset:   window.start,
		to:       slices.Repeat([]int{none}, old.len()),
		from:     slices.Repeat([]int{none}, window.len()),
		unique:   slices.Repeat([]int{none}, old.len()),
		trust:    make([]trust, old.len()),
		budget:   comparisonBudget,
	}
}

// run pairs lines from the strongest evidence to the weakest, each step using the earlier pairs as context.
func (a *alignment) run() {
	// Equal lines, moved or not.
	a.pairUniqueLines()
	a.pairRepeatedLines()

	// Edited lines anywhere that are clearly each other's best match, by content, neighbours and nearness.
	candidates := a.similarLines()
	a.pairClearFavourites(candidates)

	// The rest of each gap in order, with split and joined lines, and then similar lines whose order changed.
	a.fillGaps()
	if a.pairLeftovers(candidates) {
		a.fillGaps()
	}

	// Lines that look alike everywhere, or would fit on either side of an edit. What stays unpaired counts as deleted.
	a.pairClosers()
	a.pairBlankLines()
	a.settleBoundaries()
	a.pairOpeners()
	a.pairClosers() // again, as some openers have new partners
	a.unpairReplaced()

	a.markInOrder()
	a.judge()
}

func (a *alignment) link(i, j int) { a.to[i], a.from[j] = j, i }

// relink pairs two lines that may have other partners.
func (a *alignment) relink(i, j int) {
	a.unlink(i)
	a.unlink(a.from[j])
	a.link(i, j)
}

// unlink frees old line i and its partner, with all their pieces.
func (a *alignment) unlink(i int) {
	if i == none || a.to[i] == none {
		return
	}
	j := a.to[i]
	i = a.from[j]
	for piece := i; piece < len(a.to) && a.to[piece] == j; piece++ {
		a.to[piece] = none
	}
	for piece := j; piece < len(a.from) && a.from[piece] == i; piece++ {
		a.from[piece] = none
	}
}

// partners is the new lines of the paired old line i: several, if it was split.
func (a *alignment) partners(i int) span {
	s := span{a.to[i], a.to[i] + 1}
	for s.end < len(a.from) && a.from[s.end] == i {
		s.end++
	}
	return s
}

func (a *alignment) inside(i, j int) bool {
	return 0 <= i && i < len(a.to) && 0 <= j && j < len(a.from)
}
func (a *alignment) free(i, j int) bool { return a.to[i] == none && a.from[j] == none }

// equal reports whether both lines exist and differ at most in white space.
func (a *alignment) equal(i, j int) bool { return a.inside(i, j) && a.old.keys[i] == a.new.keys[j] }

// paired reports whether both lines exist and belong together.
func (a *alignment) paired(i, j int) bool { return a.inside(i, j) && (a.to[i] == j || a.from[j] == i) }

// unchanged reports whether old line i exists and is paired with an equal line.
func (a *alignment) unchanged(i int) bool { return i != none && a.equal(i, a.to[i]) }

func (a *alignment) likeness(i, j int) float64 {
	if a.old.keys[i] == a.new.keys[j] {
		return 1
	}
	x, y := a.old.bag(i), a.new.bag(j)
	a.budget -= len(x.tokens) + len(y.tokens)
	return x.likeness(y)
}

func (a *alignment) markInOrder() {
	pairs := make([]pair, 0, len(a.to))
	for i, j := range a.to {
		if j != none {
			pairs = append(pairs, pair{i, j})
		}
	}
	a.inOrder = make([]bool, len(a.to))
	for _, p := range longestChain(pairs) {
		a.inOrder[p.i] = true
	}
}

// longestChain keeps the most pairs whose j does not fall, by patience sorting. pairs ascend by i.
func longestChain(pairs []pair) []pair {
	if slices.IsSortedFunc(pairs, func(p, q pair) int { return p.j - q.j }) {
		return pairs
	}
	var ends, endLines []int // for each length, the pair that ends the best chain so far, and its j
	previous := make([]int, len(pairs))
	for n, p := range pairs {
		length := len(ends)
		if length > 0 && p.j < endLines[length-1] {
			length, _ = slices.BinarySearch(endLines, p.j+1)
			ends[length], endLines[length] = n, p.j
		} else {
			ends, endLines = append(ends, n), append(endLines, p.j)
		}
		if length > 0 {
			previous[n] = ends[length-1]
		}
	}
	chain := make([]pair, len(ends))
	for at, n := len(ends)-1, ends[len(ends)-1]; at >= 0; at, n = at-1, previous[n] {
		chain[at] = pairs[n]
	}
	return chain
}

// gap is a run of unpaired old lines, and the new lines between the partners of its two neighbours.
// If one of those neighbours moved, new holds paired lines too, or runs backwards.
type gap struct{ old, new span }

func (a *alignment) gaps() []gap {
	var gaps []gap
	for i := 0; i < len(a.to); i++ {
		if a.to[i] != none {
			continue
		}
		g := gap{span{i, i}, span{0, len(a.from)}}
		if i > 0 {
			g.new.start = a.partners(i - 1).end
		}
		for i < len(a.to) && a.to[i] == none {
			i++
		}
		if g.old.end = i; i < len(a.to) {
			g.new.end = a.to[i]
		}
		gaps = append(gaps, g)
	}
	return gaps
}

// freeRun counts the unpaired lines from line on in the direction step, up to limit.
func freeRun(partner []int, line, step, limit int) int {
	count := 0
	for ; count < limit && 0 <= line && line < len(partner) && partner[line] == none; line += step {
		count++
	}
	return count
}
