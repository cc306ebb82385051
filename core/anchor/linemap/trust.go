package linemap

import "slices"

// trust says how far a paired line is known to be the same code as its partner, and not a look-alike.
type trust uint8

const (
	unproven  trust = iota // nothing speaks for the pair
	doubtful               // another pairing is as good
	ambiguous              // the line had an identical neighbour, and one of the two is gone
	sure
)

// judge decides which pairs are sure. It looks only at the finished alignment, and not at how each pair was found.
func (a *alignment) judge() {
	a.markRepeats()
	j := judgement{
		alignment:    a,
		foundWhole:   a.excerpt && a.isFoundWhole(),
		firstPaired:  slices.IndexFunc(a.from, func(i int) bool { return i != none }),
		lastLandmark: none,
	}
	for i := 0; i < len(a.to); i++ {
		if a.to[i] == none {
			continue
		}
		lines := span{i, i + 1}
		for lines.end < len(a.to) && a.to[lines.end] == a.to[lines.end-1]+1 {
			lines.end++
		}
		j.judgeRun(j.describe(lines))
		i = lines.end - 1
	}
}

// isFoundWhole reports whether the old text is unchanged, but for a few lines put between its own.
func (a *alignment) isFoundWhole() bool {
	for i := range a.to {
		if !a.unchanged(i) || !a.inOrder[i] {
			return false
		}
	}
	return a.to[len(a.to)-1]-a.to[0] < len(a.to)+smallEdit
}

// judgement goes down the old text, so that a line's parent is judged before it.
// A landmark is a line that is sure by its own content: it is unique, and with its unchanged neighbours says too much
// to be equal by chance. Any other line needs a landmark in its block with no edit between the two, or else must still
// be in the same block, beside edits that neither added nor removed an equal line.
type judgement struct {
	*alignment
	foundWhole   bool // the old text is an excerpt, and isFoundWhole
	firstPaired  int  // new line
	lastLandmark int  // old line
}

func (a *judgement) judgeRun(r *run) {
	nextLandmark := r.start
	for i := r.start; i < r.end; i++ {
		for nextLandmark < r.end && (nextLandmark < i || !a.isLandmark(r, nextLandmark)) {
			nextLandmark++
		}
		if i == nextLandmark {
			a.lastLandmark = i
		}
		if a.trust[i] == unproven && (i == nextLandmark || a.isProven(r, i, nextLandmark)) {
			a.trust[i] = sure
		}
	}
}

func (a *judgement) isLandmark(r *run, i int) bool {
	return r.distinctive && (a.unique[i] == a.to[i] || !r.hasUnique && a.unchanged(i)) && a.saysSomething(i)
}

func (a *judgement) saysSomething(i int) bool { return substance(a.old.lines[i], 1) > 0 }

// isProven reports whether the surroundings of old line i, which is no landmark, vouch for its pair.
// An edited line is never exact, but a sure one can vouch for others.
func (a *judgement) isProven(r *run, i, nextLandmark int) bool {
	parent, closes := a.old.parent(i), a.old.shapes[i].closes
	followsSure := i > r.start && a.unchanged(i-1) && a.trust[i-1] == sure
	precedesUnchanged := i+1 < r.end && a.unchanged(i+1)
	switch {
	case !a.unchanged(i):
		return followsSure && precedesUnchanged || a.partners(i).len() > 1 || a.likeness(i, a.to[i]) >= clearLikeness
	case a.old.blank(i):
		return followsSure || (r.distinctive || r.atEdge) && precedesUnchanged
	case a.lastLandmark >= max(r.start, parent): // no edit since a landmark in its block
		return true
	case i == r.start && a.followsReplacement(i):
		return false
	case nextLandmark < r.end && !closes && a.old.parent(nextLandmark) == parent: // no edit between it and the next landmark in its block
		return true
	case r.distinctive && a.hasIntactNeighbours(r, i):
		return true
	case !a.inSameBlock(i), a.excerpt && !r.distinctive && a.lastLandmark == none:
		return false
	case r.distinctive || r.atEdge || closes && parent != none:
		return true
	case a.unique[i] == a.to[i] && !a.excerpt:
		return parent != none || r.enclosed || a.saysSomething(i)
	}
	return r.enclosed && (parent != none || r.hasSmallEdits()) && !a.hasRival(r, i)
}

// hasIntactNeighbours reports whether old line i stands between unchanged lines, and is more than the tail of a block.
func (a *judgement) hasIntactNeighbours(r *run, i int) bool {
	above, below := a.old.neighbour(i, -1), a.old.neighbour(i, 1)
	return r.contains(above) && r.contains(below) && a.unchanged(above) && a.unchanged(below) &&
		substance(a.old.lines[above], substanceInOrder)+substance(a.old.lines[i], substanceInOrder) >= substanceInOrder
}

// inSameBlock reports whether old line i and its partner stand in what is surely the same block.
func (a *judgement) inSameBlock(i int) bool {
	parent := a.old.parent(i)
	if parent == none {
		other := a.new.parent(a.to[i])
		return other == none || a.excerpt && other < a.firstPaired
	}
	if !a.sameParent(i, a.to[i]) {
		return false
	}
	if a.lastLandmark > parent {
		return true
	}
	// A first line that is only similar may open another function of the same form, so the body must agree too.
	above := a.old.neighbour(i, -1)
	return a.trust[parent] == sure && (a.unchanged(parent) || above != none && a.trust[above] == sure)
}

// followsReplacement reports whether old line i opens a block after a line that gave way to an unrelated one,
// as when "err := load()" above "if err != nil {" became "n, err := w.Write(b)". The block then belongs to other code.
func (a *judgement) followsReplacement(i int) bool {
	j := a.to[i]
	return a.inside(i-1, j-1) && a.free(i-1, j-1) && !a.old.blank(i-1) && !a.new.blank(j-1) &&
		i+1 < len(a.to) && a.old.parent(i+1) == i && !a.old.shapes[i].closes
}

// hasRival reports whether the edits around r removed or added a line just like old line i.
func (a *judgement) hasRival(r *run, i int) bool {
	for _, g := range [...]gap{r.above, r.below} {
		if slices.Contains(a.old.keys[g.old.start:g.old.end], a.old.keys[i]) ||
			slices.Contains(a.new.keys[g.new.start:g.new.end], a.old.keys[i]) {
			return true
		}
	}
	return false
}
