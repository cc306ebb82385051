package linemap

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const (
	contextLines  = 24 // of an excerpt, on each side of the range, that take part in the search
	windowMargin  = 24 // lines of the target around the likeliest place
	maxShifts     = 48 // places that are weighed
	locateBudget  = 100_000
	maxLineNumber = 1 << 30
)

// Excerpt is a run of consecutive lines of a reviewed text whose other lines are lost.
type Excerpt struct {
	FirstLine int
	Lines     []string
}

// Locate places a range of the reviewed text, of which only e is known.
// A range that e covers in part is never Exact, and one that it misses is Unknown.
// It finds the place where most of the lines around the range stand, and aligns them with the lines there as Map does.
// An excerpt cannot show whether the old text had its lines elsewhere too, so a look-alike can be Exact.
func (t *Target) Locate(e Excerpt, r text.Range) Placement {
	if !r.Within(maxLineNumber) || e.FirstLine < 1 || e.FirstLine > maxLineNumber {
		return t.unknown(r)
	}
	asked := span{r.Start - e.FirstLine, r.End - e.FirstLine + 1}
	known := span{max(asked.start, 0), min(asked.end, len(e.Lines))}
	if known.len() <= 0 {
		return t.unknown(r)
	}
	t.prepare()
	used := span{max(known.start-contextLines, 0), min(known.end+contextLines, len(e.Lines))}
	s := locator{
		target:   t,
		excerpt:  newDocument(e.Lines[used.start:used.end], t.doc.vocabulary),
		repeated: repeatedOutside(e.Lines, used),
		focus:    known.shift(-used.start),
		oldShift: e.FirstLine - 1 + used.start,
	}
	lines, anchor := s.locate()
	if known != asked && anchor != model.Deleted {
		// For a comment on lines 3 to 9 whose hunk shows only 6 to 9, the start moves up by three lines. The end is
		// not moved likewise: a hunk ends at the commented line, so an end beyond it is a wrong number.
		lines.start -= known.start - asked.start
		anchor = model.Changed
	}
	return t.placement(lines, anchor)
}

// repeatedOutside reports, for each of the used lines, whether one of the others is the same.
// Most are ruled out by length and two bytes, so that a long excerpt is not hashed for every comment.
func repeatedOutside(lines []string, used span) []bool {
	const buckets = 1 << 9
	bucketOf := func(line string) int {
		return (len(line) + int(line[len(line)/2])*31 + int(line[len(line)*3/4])*131) % buckets
	}
	repeated := make([]bool, used.len())
	if used.len() == len(lines) {
		return repeated
	}
	var first [buckets]int32 // chains of the used lines, counted from 1
	next := make([]int32, used.len())
	for n, line := range lines[used.start:used.end] {
		if line != "" {
			bucket := bucketOf(line)
			next[n], first[bucket] = first[bucket], int32(n+1)
		}
	}
	for at, line := range lines {
		if line == "" || used.contains(at) {
			continue
		}
		for link := &first[bucketOf(line)]; *link != 0; {
			if n := int(*link) - 1; lines[used.start+n] == line {
				repeated[n], *link = true, next[n]
			} else {
				link = &next[n]
			}
		}
	}
	return repeated
}

// locator looks for an excerpt in the target. A shift is the line of the target at which the excerpt would start.
type locator struct {
	target   *Target
	excerpt  *document
	repeated []bool
	focus    span // the lines that are asked for
	oldShift int
}

func (s locator) locate() (span, model.Anchor) {
	lines, anchor := span{}, model.Deleted
	shift, found := s.shiftByEqualLines()
	if !found {
		shift, found = s.shiftBySimilarLines()
	}
	if found {
		lines, anchor = s.alignAt(shift)
	}
	// The lines around the focus can still be in place when the focus itself has moved elsewhere in the file.
	// Only an equal line counts as such a move, since a similar one far away is too likely to be other code.
	if anchor == model.Deleted || anchor == model.Changed && s.isWeakGuess(lines) {
		if shift, found := s.shiftOfFocus(); found {
			if moved, movedAnchor := s.alignAt(shift); movedAnchor != model.Deleted {
				return moved, movedAnchor
			}
		}
	}
	if lines.len() == 0 { // nothing of the excerpt is left, so its old line number is all there is to go by
		lines = span{0, 1}.shift(s.oldShift + s.focus.start)
	}
	return lines, anchor
}

// isWeakGuess reports whether a single line with much to tell it by was placed on one that is not very like it.
func (s locator) isWeakGuess(lines span) bool {
	i := s.focus.start
	return s.focus.len() == 1 && lines.len() == 1 && substance(s.excerpt.lines[i], substanceAdrift) >= substanceAdrift &&
		s.excerpt.bag(i).likeness(s.target.doc.bag(lines.start)) < closeLikeness
}

// alignAt aligns the excerpt with the lines around shift. The span is empty if nothing could be paired.
func (s locator) alignAt(shift int) (span, model.Anchor) {
	size := len(s.target.lines)
	window := span{min(max(shift-windowMargin, 0), size), max(min(shift+s.excerpt.len()+windowMargin, size), 0)}
	a := newAlignment(s.excerpt, s.target, window)
	a.excerpt, a.oldShift, a.repeated = true, s.oldShift-window.start, s.repeated
	a.budget = min(locateBudget*(1+s.focus.len()/contextLines), comparisonBudget)
	a.pairAlong(shift-window.start, s.focus)
	a.run()
	if !slices.ContainsFunc(a.to, func(j int) bool { return j != none }) {
		return span{}, model.Deleted
	}
	lines, anchor := a.place(s.focus)
	if anchor == model.Exact && s.lostItsOpener(a) {
		anchor = model.Changed
	}
	return lines, anchor
}

// lostItsOpener reports whether a block around the focus opens with another line now, and the focus says too
// little to stand alone. If "return err" stood in "func load() {" and is now found in "func save() {", an excerpt
// cannot tell whether the function was renamed or is another one.
func (s locator) lostItsOpener(a *alignment) bool {
	letters := 0
	for _, line := range s.excerpt.lines[s.focus.start:s.focus.end] {
		letters += substance(line, substanceAdrift)
	}
	for i := s.focus.start; letters < substanceAdrift && s.excerpt.shapes[i].toParent > 0; {
		if i -= int(s.excerpt.shapes[i].toParent); !a.unchanged(i) {
			return true
		}
	}
	return false
}

// pairAlong makes the first pairs for an excerpt that has no unique line to start from. At the place that was chosen
// for the excerpt, it pairs the run of equal lines that is nearest to focus.
func (a *alignment) pairAlong(shift int, focus span) {
	seed := none
	for i, key := range a.old.keys {
		if !a.equal(i, i+shift) || key == blankKey && !a.allBlank(span{0, len(a.to)}) {
			continue
		}
		if len(a.target.byKey.find(key)) == 1 && !a.repeated[i] && len(a.oldByKey.find(key)) == 1 &&
			a.substanceAround(pair{i, i + shift}, substanceInOrder) >= substanceInOrder {
			return
		}
		if seed == none || focus.distance(i) < focus.distance(seed) {
			seed = i
		}
	}
	if seed == none {
		return
	}
	for a.equal(seed-1, seed-1+shift) {
		seed--
	}
	for i := seed; a.equal(i, i+shift); i++ {
		a.link(i, i+shift)
	}
}
