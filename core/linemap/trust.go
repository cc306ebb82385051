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

const (
	substanceOfExcerpt = 6  // for an excerpt that is found whole, and only once
	substanceAdrift    = 24 // for lines of an excerpt that are found away from its other lines

	closeLikeness = 0.75 // for an edited line to vouch for its neighbours

	maxRivalDistance = 24 // lines of an edit that are searched for a look-alike
	longRun          = 12 // lines, too many to fall into place by chance
	smallEdit        = 3  // lines
	maxOccurrences   = 64 // of a run's rarest line, for the run to be checked for uniqueness
)

// judge decides which pairs are sure. It looks only at the finished alignment, and not at how each pair was found.
func (a *alignment) judge() {
	a.markRepeats()
	j := judgement{alignment: a, lastLandmark: none}
	j.firstPaired = slices.IndexFunc(a.from, func(i int) bool { return i != none })
	for i := 0; i < len(a.to); i++ {
		if a.to[i] == none {
			continue
		}
		run := span{i, i + 1}
		for run.end < len(a.to) && a.to[run.end] == a.to[run.end-1]+1 {
			run.end++
		}
		j.judgeRun(run)
		i = run.end - 1
	}
}

// judgement goes down the old text, so that a line's parent is judged before it.
// A landmark is a line that is sure by its own content.
type judgement struct {
	*alignment
	firstPaired  int // new line
	lastLandmark int // old line
}

// judgeRun judges old lines whose partners follow each other too.
func (a *judgement) judgeRun(run span) {
	hasTwin := false
	for i := run.start; i < run.end && !hasTwin; i++ {
		hasTwin = a.twin[i] == a.to[i] && a.saysSomething(i)
	}
	edits, enclosed := a.editsAround(run)
	needed := a.substanceNeeded(run, enclosed)
	distinctive := a.substanceOf(run, needed) >= needed && (hasTwin || a.occursOnce(run))
	atEdge := !a.excerpt && (run.start == 0 && a.to[0] == 0 || run.end == len(a.to) && a.to[run.end-1] == len(a.from)-1)
	isLandmark := func(i int) bool {
		return distinctive && (a.twin[i] == a.to[i] || !hasTwin && a.unchanged(i)) && a.saysSomething(i)
	}

	nextLandmark := run.start
	for i := run.start; i < run.end; i++ {
		for nextLandmark < run.end && (nextLandmark < i || !isLandmark(nextLandmark)) {
			nextLandmark++
		}
		parent, closes := a.old.parent(i), a.old.shapes[i].closes
		followsSure := i > run.start && a.unchanged(i-1) && a.trust[i-1] == sure
		var proven bool
		switch {
		case i == nextLandmark:
			proven, a.lastLandmark = true, i
		case !a.unchanged(i):
			heldInPlace := followsSure && i+1 < run.end && a.unchanged(i+1)
			proven = heldInPlace || a.partners(i).len() > 1 || a.likeness(i, a.to[i]) >= clearLikeness
		case a.old.blank(i):
			proven = followsSure || (distinctive || atEdge) && i+1 < run.end && a.unchanged(i+1)
		case a.lastLandmark >= run.start && a.lastLandmark >= parent:
			proven = true
		case i == run.start && a.followsReplacement(i):
		case nextLandmark < run.end && !closes && a.old.parent(nextLandmark) == parent:
			proven = true
		case !a.inSameBlock(i):
		case distinctive || atEdge || closes && parent != none:
			proven = true
		case a.twin[i] == a.to[i] && !a.excerpt:
			proven = parent != none || enclosed || a.saysSomething(i)
		default:
			proven = enclosed && (parent != none || edits.areSmall()) && !a.hasRival(i, edits)
		}
		if proven && a.trust[i] == unproven {
			a.trust[i] = sure
		}
	}
}

func (a *judgement) saysSomething(i int) bool { return substance(a.old.lines[i], 1) > 0 }

func (a *judgement) substanceNeeded(run span, enclosed bool) int {
	switch {
	case a.excerpt && run.len() == len(a.to):
		return substanceOfExcerpt
	case a.excerpt && !enclosed && !a.followsContext(run):
		return substanceAdrift
	case a.inOrder[run.start]:
		return substanceInOrder
	}
	return substanceMoved
}

// followsContext reports whether run is still below sure lines of its excerpt, and in the same block.
func (a *judgement) followsContext(run span) bool {
	first := a.old.neighbour(run.start-1, 1)
	return a.lastLandmark != none && a.to[a.lastLandmark] < a.to[run.start] && run.contains(first) && a.inSameBlock(first)
}

// substanceOf adds up the lines of run that are equal, or close to their partner and equal to no other line, as far as enough.
func (a *judgement) substanceOf(run span, enough int) int {
	total := 0
	for i := run.start; i < run.end && total < enough; i++ {
		if a.unchanged(i) || a.likeness(i, a.to[i]) >= closeLikeness && len(a.target.byKey.find(a.old.keys[i])) == 0 {
			total += substance(a.old.lines[i], enough)
		}
	}
	return total
}

// occursOnce reports whether each text has its lines of run, in a row, in only one place.
func (a *judgement) occursOnce(run span) bool {
	if a.excerpt && !slices.Contains(a.repeated[run.start:run.end], false) {
		return false
	}
	keys, partners := a.old.keys[run.start:run.end], span{a.to[run.start], a.to[run.end-1] + 1}
	target := a.target
	return occurrences(keys, a.old, a.oldByKey) == 1 &&
		occurrences(a.new.keys[partners.start:partners.end], target.doc, target.byKey) == 1 &&
		(slices.Equal(keys, a.new.keys[partners.start:partners.end]) || !a.excerpt && occurrences(keys, target.doc, target.byKey) == 0)
}

// occurrences counts the places where d has keys in a row, and stops at 2. So does a search that is too long.
func occurrences(keys []uint64, d *document, byKey *index) int {
	rarest := 0
	lines := byKey.find(keys[0])
	for n := 1; n < len(keys) && len(lines) > 1; n++ {
		if other := byKey.find(keys[n]); len(other) < len(lines) {
			rarest, lines = n, other
		}
	}
	if len(lines) > maxOccurrences {
		return 2
	}
	count := 0
	for _, line := range lines {
		start := int(line) - rarest
		if start >= 0 && start+len(keys) <= d.len() && slices.Equal(keys, d.keys[start:start+len(keys)]) {
			if count++; count == 2 {
				break
			}
		}
	}
	return count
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
// as "if err != nil {" does. It then belongs to other code.
func (a *judgement) followsReplacement(i int) bool {
	j := a.to[i]
	return a.inside(i-1, j-1) && a.free(i-1, j-1) && !a.old.blank(i-1) && !a.new.blank(j-1) &&
		i+1 < len(a.to) && a.old.parent(i+1) == i && !a.old.shapes[i].closes
}

// edits is the unpaired lines above and below a run.
type edits [2]gap

func (e edits) areSmall() bool {
	return max(e[0].old.len(), e[0].new.len(), e[1].old.len(), e[1].new.len()) <= smallEdit
}

// editsAround also reports whether run is enclosed: only short edits part it from the same neighbours in both texts.
func (a *judgement) editsAround(run span) (e edits, enclosed bool) {
	first, end := a.to[run.start], a.partners(run.end-1).end
	above := gap{
		span{run.start - freeRun(a.to, run.start-1, -1, maxRivalDistance), run.start},
		span{first - freeRun(a.from, first-1, -1, maxRivalDistance), first},
	}
	below := gap{
		span{run.end, run.end + freeRun(a.to, run.end, 1, maxRivalDistance)},
		span{end, end + freeRun(a.from, end, 1, maxRivalDistance)},
	}
	top := a.paired(above.old.start-1, above.new.start-1) && (a.trust[above.old.start-1] == sure || run.len() >= longRun)
	bottom := a.paired(below.old.end, below.new.end)
	atTop, atBottom := above.old.start == 0, below.old.end == len(a.to)
	if !a.excerpt {
		top = top || atTop && above.new.start == 0
		bottom = bottom || atBottom && below.new.end == len(a.from)
		return edits{above, below}, top && bottom
	}
	// An excerpt may end anywhere, so what is above must hold the run by itself.
	top = top && a.lastLandmark != none
	if atBottom {
		below.new.end = min(below.new.end, end+smallEdit)
		bottom = above.new.len() <= smallEdit+above.old.len()
	}
	return edits{above, below}, top && bottom
}

// hasRival reports whether the edits around old line i removed or added a line just like it.
func (a *judgement) hasRival(i int, e edits) bool {
	for _, g := range e {
		if slices.Contains(a.old.keys[g.old.start:g.old.end], a.old.keys[i]) ||
			slices.Contains(a.new.keys[g.new.start:g.new.end], a.old.keys[i]) {
			return true
		}
	}
	return false
}
