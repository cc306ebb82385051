package linemap

import "slices"

const (
	substanceOfExcerpt = 6  // for an excerpt that is found whole, and only once
	substanceAdrift    = 24 // for lines of an excerpt that are found away from its other lines

	closeLikeness = 0.75 // for an edited line to vouch for its neighbours

	maxRivalDistance = 24 // lines of an edit that are searched for a look-alike
	longRun          = 12 // lines, too many to fall into place by chance
	smallEdit        = 3  // lines
	maxOccurrences   = 64 // of a run's rarest line, for the run to be checked for uniqueness
)

// run is old lines whose partners follow each other too, and the evidence that holds for them all.
type run struct {
	span
	above, below gap  // the unpaired lines on each side
	hasUnique    bool // one of its lines says something and comes once in each text
	distinctive  bool // it is unique, and says too much to be equal by chance
	enclosed     bool // only short edits part it from the same neighbours in both texts
	atEdge       bool // it starts or ends both texts
}

func (r *run) hasSmallEdits() bool {
	return max(r.above.old.len(), r.above.new.len(), r.below.old.len(), r.below.new.len()) <= smallEdit
}

func (a *judgement) describe(lines span) *run {
	r := &run{span: lines}
	for i := r.start; i < r.end && !r.hasUnique; i++ {
		r.hasUnique = a.unique[i] == a.to[i] && a.saysSomething(i)
	}
	r.enclosed = a.enclose(r)
	needed := a.substanceNeeded(lines, r.enclosed)
	r.distinctive = a.substanceOf(lines, needed) >= needed && (r.hasUnique || a.occursOnce(lines))
	r.atEdge = !a.excerpt && (r.start == 0 && a.to[0] == 0 || r.end == len(a.to) && a.to[r.end-1] == len(a.from)-1)
	return r
}

// enclose finds the edits above and below r, and reports whether it is enclosed.
func (a *judgement) enclose(r *run) bool {
	first, end := a.to[r.start], a.partners(r.end-1).end
	above := gap{
		span{r.start - freeRun(a.to, r.start-1, -1, maxRivalDistance), r.start},
		span{first - freeRun(a.from, first-1, -1, maxRivalDistance), first},
	}
	below := gap{
		span{r.end, r.end + freeRun(a.to, r.end, 1, maxRivalDistance)},
		span{end, end + freeRun(a.from, end, 1, maxRivalDistance)},
	}
	r.above, r.below = above, below
	top := a.paired(above.old.start-1, above.new.start-1) && (a.trust[above.old.start-1] == sure || r.len() >= longRun)
	bottom := a.paired(below.old.end, below.new.end)
	atTop, atBottom := above.old.start == 0, below.old.end == len(a.to)
	if !a.excerpt {
		top = top || atTop && above.new.start == 0
		bottom = bottom || atBottom && below.new.end == len(a.from)
		return top && bottom
	}
	// An excerpt may end anywhere, so what is above must hold the run by itself.
	if atBottom {
		r.below.new.end = min(below.new.end, end+smallEdit)
		bottom = above.new.len() <= smallEdit+above.old.len()
	}
	return top && bottom
}

func (a *judgement) substanceNeeded(lines span, enclosed bool) int {
	switch {
	case a.foundWhole:
		return substanceOfExcerpt
	case a.excerpt && !enclosed && !a.followsContext(lines):
		return substanceAdrift
	case a.inOrder[lines.start]:
		return substanceInOrder
	}
	return substanceMoved
}

// followsContext reports whether lines are still below a landmark of their excerpt, and in the same block.
func (a *judgement) followsContext(lines span) bool {
	first := a.old.neighbour(lines.start-1, 1)
	return a.lastLandmark != none && a.to[a.lastLandmark] < a.to[lines.start] && lines.contains(first) && a.inSameBlock(first)
}

// substanceOf adds up the lines that are equal, or close to their partner and equal to no other line, as far as enough.
func (a *judgement) substanceOf(lines span, enough int) int {
	total := 0
	for i := lines.start; i < lines.end && total < enough; i++ {
		if a.unchanged(i) || a.likeness(i, a.to[i]) >= closeLikeness && len(a.target.byKey.find(a.old.keys[i])) == 0 {
			total += substance(a.old.lines[i], enough)
		}
	}
	return total
}

// occursOnce reports whether each text has its form of lines, in a row, in only one place.
func (a *judgement) occursOnce(lines span) bool {
	if a.excerpt && !slices.Contains(a.repeated[lines.start:lines.end], false) {
		return false
	}
	old, current := a.old.part(lines), a.new.part(span{a.to[lines.start], a.to[lines.end-1] + 1})
	// A copy at another depth may be the lines themselves, re-indented, unless they are still about where they were.
	byDepth := a.excerpt && abs(a.to[lines.start]-lines.start-a.oldShift) <= smallEdit
	inTarget := func(d *document) int { return occurrences(d, a.target.doc, a.target.byKey, byDepth) }
	return occurrences(old, a.old, a.oldByKey, byDepth) == 1 && inTarget(current) == 1 &&
		(slices.Equal(old.keys, current.keys) || !a.excerpt && inTarget(old) == 0)
}

// occurrences counts the places where d has the lines of sought, and stops at 2. So does a search that is too long.
func occurrences(sought, d *document, byKey *index, byDepth bool) int {
	rarest := 0
	lines := byKey.find(sought.keys[0])
	for n := 1; n < sought.len() && len(lines) > 1; n++ {
		if other := byKey.find(sought.keys[n]); len(other) < len(lines) {
			rarest, lines = n, other
		}
	}
	if len(lines) > maxOccurrences {
		return 2
	}
	sameDepth := func(x, y shape) bool { return x.indent == y.indent }
	count := 0
	for n := 0; n < len(lines) && count < 2; n++ {
		start := int(lines[n]) - rarest
		end := start + sought.len()
		if start >= 0 && end <= d.len() && slices.Equal(sought.keys, d.keys[start:end]) &&
			(!byDepth || slices.EqualFunc(sought.shapes, d.shapes[start:end], sameDepth)) {
			count++
		}
	}
	return count
}
