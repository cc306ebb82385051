package linemap

import "slices"

// maxSlide bounds the lines over which one boundary is moved. A longer overlap is a repeated block,
// which markRepeats deals with.
const maxSlide = 200

// pairOpeners keeps an opener with its body. If "try {" and "save()" were wrapped in a second "try {", the old
// opener fits both new ones, and it belongs with the one directly above "save()".
func (a *alignment) pairOpeners() {
	for i, j := range a.to {
		opener := a.old.parent(i)
		if j == none || opener == none || a.old.shapes[i].closes || a.old.neighbour(i, -1) != opener {
			continue
		}
		if other := a.new.parent(j); a.equal(opener, other) && a.from[other] == none && substance(a.old.lines[i], substanceInOrder) >= substanceInOrder {
			a.relink(opener, other)
		}
	}
}

// pairClosers makes each "}" follow the line that opens its block, since one looks like any other.
func (a *alignment) pairClosers() {
	closerOf := slices.Repeat([]int{none}, len(a.from))
	for j, s := range a.new.shapes {
		if s.closes && a.new.parent(j) != none {
			closerOf[a.new.parent(j)] = j
		}
	}
	lastPaired := none
	for i, s := range a.old.shapes {
		if opener := a.old.parent(i); s.closes && opener != none && (a.to[i] == none || a.unchanged(i)) {
			if a.to[opener] != none {
				j := closerOf[a.to[opener]]
				if a.canTake(i, j) || j != none && a.free(i, j) {
					a.relink(i, j)
				}
			} else if lastPaired < opener && a.unique[i] == none {
				a.unlink(i) // the whole block is gone
			}
		}
		if a.to[i] != none && !a.old.blank(i) {
			lastPaired = i
		}
	}
}

// settleBoundaries decides who gets the lines that fit both the run of pairs above an edit and the run below.
// Say that two neighbouring functions end in "return nil" and "}", and the second is removed. The ending that is
// left must be paired with that of the first function, and not with that of the removed one.
func (a *alignment) settleBoundaries() {
	if !a.excerpt {
		a.slideDown(0, 0)
	}
	for i, j := range a.to {
		if j != none && !a.paired(i+1, j+1) {
			a.slideDown(i+1, a.partners(i).end)
		}
	}
	for i, j := range a.to {
		if j != none && !a.paired(i-1, j-1) {
			a.slideUp(i, j)
		}
	}
	if i, j := len(a.to), len(a.from); !a.excerpt && !a.paired(i-1, j-1) {
		a.slideUp(i, j)
	}
}

// canTake reports whether i and j are equal, and any partners they have are merely other equal lines.
func (a *alignment) canTake(i, j int) bool {
	return a.equal(i, j) && a.to[i] != j &&
		(a.to[i] == none || a.unchanged(i)) && (a.from[j] == none || a.unchanged(a.from[j]))
}

// slideDown gives the run that ends above i and j every line that it could have from the run below.
func (a *alignment) slideDown(i, j int) {
	for n := 0; n < maxSlide && a.canTake(i+n, j+n) && (a.to[i+n] == none) != (a.from[j+n] == none); n++ {
		a.relink(i+n, j+n)
	}
}

// slideUp moves the start of the run at i and j up to the most natural place to cut both texts.
// Where several places are as good, the lines between them are doubtful.
func (a *alignment) slideUp(i, j int) {
	if !a.canTake(i-1, j-1) || a.free(i-1, j-1) {
		return
	}
	// The runs that would lose lines end at these lines of the other text.
	newEnd, oldEnd := a.to[i-1]+1, a.from[j-1]+1
	loses := func(partner, end, n int) bool { return end == 0 && partner == none || end > n && partner == end-1-n }
	const reindentCost = 100 // outweighs any cut
	best, lastTied, bestCost, reindented := 0, 0, 0, 0
	for n := 0; ; n++ {
		cost := a.old.cutCost(i-n) + a.new.cutCost(j-n) + reindented*reindentCost
		if newEnd > 0 {
			cost += a.new.cutCost(newEnd - n)
		}
		if oldEnd > 0 {
			cost += a.old.cutCost(oldEnd - n)
		}
		if n == 0 || cost < bestCost {
			best, lastTied, bestCost = n, n, cost
		} else if cost == bestCost {
			lastTied = n
		}
		x, y := i-n-1, j-n-1
		if n == maxSlide || !a.canTake(x, y) || !loses(a.to[x], newEnd, n) || !loses(a.from[y], oldEnd, n) {
			break
		}
		reindented += a.reindents(x, y) - max(a.reindents(x, a.to[x]), a.reindents(a.from[y], y))
	}
	for n := 1; n <= best; n++ {
		a.relink(i-n, j-n)
	}
	for n := best + 1; n <= lastTied; n++ {
		a.trust[i-n] = doubtful
		if oldEnd > 0 {
			a.trust[oldEnd-n] = doubtful
		}
	}
}

// reindents is 1 if two equal lines differ in indentation although their blocks do not, as a "}" at depth 2 and
// one at depth 1 may. Otherwise it is 0.
func (a *alignment) reindents(i, j int) int {
	if !a.inside(i, j) || a.old.shapes[i].indent == a.new.shapes[j].indent {
		return 0
	}
	if x, y := a.old.parent(i), a.new.parent(j); a.paired(x, y) && a.old.shapes[x].indent != a.new.shapes[y].indent {
		return 0 // the whole block was shifted
	}
	return 1
}

// cutCost is how unlikely an edit is to start or end just above line i.
// People add and remove whole blocks and paragraphs.
func (d *document) cutCost(i int) int {
	const (
		perColumn   = 4
		inParagraph = 2
		afterPlain  = 1 // as against after the end of a block
	)
	above, below := d.neighbour(i, -1), d.neighbour(i-1, 1)
	if above == none || below == none {
		return 0
	}
	depth := int(d.shapes[below].indent)
	if d.shapes[below].closes {
		depth = max(depth+1, int(d.shapes[above].indent))
	}
	cost := depth * perColumn
	if below == above+1 && !d.shapes[below].closes && d.parent(below) != above {
		cost += inParagraph
		if !d.shapes[above].closes {
			cost += afterPlain
		}
	}
	return cost
}
