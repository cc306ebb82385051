package anchor

import (
	"strings"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// The search for a rival ends after so many lines, or once it has passed so many that are kept and have no copy.
const (
	farthestRival = 100
	mostLandmarks = 3
)

// version is a file at some commit. It is nil if that is not known, and has no lines if the file did not exist.
type version struct {
	lines  []string
	target *linemap.Target
}

func newVersion(lines []string) *version { return &version{lines, linemap.NewTarget(lines)} }

// comparison leads from the lines of a text back to a version.
type comparison struct {
	from   []string
	to     *version
	mapper *linemap.Mapper
	// counts says how often each line stands in from. It is made when first needed.
	counts map[string]int
	fates  map[int]fate
}

func (v *version) comparedWith(lines []string) *comparison {
	if v == nil {
		return nil
	}
	return &comparison{from: lines, to: v, mapper: v.target.From(lines), fates: map[int]fate{}}
}

// fate is what a version has of a line.
type fate int

const (
	lacked fate = iota
	moved
	kept
)

func (t *comparison) fateOf(line int) fate {
	f, isKnown := t.fates[line]
	if !isKnown {
		f = t.follow(line)
		t.fates[line] = f
	}
	return f
}

func (t *comparison) follow(line int) fate {
	if len(t.to.lines) == 0 {
		return lacked
	}
	p := t.mapper.Map(text.Range{Start: line, End: line})
	switch {
	case p.Anchor == model.Deleted || p.Lines.Len() != 1 || t.to.lines[p.Lines.Start-1] != t.from[line-1]:
		return lacked
	case t.mapper.HasMoved(line):
		return moved
	}
	return kept
}

// hasWhole reports whether the version surely has these lines, together and in their place.
func (t *comparison) hasWhole(r text.Range) bool {
	if len(t.to.lines) == 0 || t.mapper.Map(r).Anchor != model.Exact || t.mapper.HasMoved(r.Start) || t.mapper.HasMoved(r.End) {
		return false
	}
	for line := r.Start; line <= r.End; line++ {
		if !t.mayBeCopy(line) {
			return true
		}
	}
	return false
}

// isParted reports whether the version has more between the ends of r, which it has both.
func (t *comparison) isParted(r text.Range) bool {
	at := func(line int) int { return t.mapper.Map(text.Range{Start: line, End: line}).Lines.Start }
	return at(r.End)-at(r.Start) > r.End-r.Start
}

// hasMoreBeside reports whether code was removed just above or below r: the version has more of it up to the next line that is kept.
func (t *comparison) hasMoreBeside(r text.Range) bool {
	if t.fateOf(r.Start) != kept || t.fateOf(r.End) != kept {
		return false
	}
	at := func(line int) int { return t.mapper.Map(text.Range{Start: line, End: line}).Lines.Start }
	isKept := func(line int) bool { return strings.TrimSpace(t.from[line-1]) != "" && t.fateOf(line) == kept }
	above, below := r.Start-1, r.End+1
	for above >= 1 && !isKept(above) {
		above--
	}
	for below <= len(t.from) && !isKept(below) {
		below++
	}
	aboveThen, belowThen := 0, len(t.to.lines)+1
	if above >= 1 {
		aboveThen = at(above)
	}
	if below <= len(t.from) {
		belowThen = at(below)
	}
	return codeBetween(t.to.lines, aboveThen, at(r.Start)) > codeBetween(t.from, above, r.Start) ||
		codeBetween(t.to.lines, at(r.End), belowThen) > codeBetween(t.from, r.End, below)
}

// codeBetween counts the lines between two others that are not blank.
func codeBetween(lines []string, above, below int) (count int) {
	for line := above + 1; line < below; line++ {
		if strings.TrimSpace(lines[line-1]) != "" {
			count++
		}
	}
	return count
}

// mayBeCopy also doubts a line that is unique now, if it stands among copies. The one that it copies may have been edited.
func (t *comparison) mayBeCopy(line int) bool {
	if t.hasRival(line) {
		return true
	}
	isBesideCopy := false
	for _, neighbour := range []int{line - 1, line + 1} {
		if neighbour >= 1 && neighbour <= len(t.from) && t.fateOf(neighbour) == kept {
			if !t.hasRival(neighbour) {
				return false
			}
			isBesideCopy = isBesideCopy || strings.TrimSpace(t.from[neighbour-1]) != ""
		}
	}
	return isBesideCopy
}

// hasRival reports whether the line of the version that was paired with this one could as well be a copy of it nearby.
// When "</div>" and two more lines are inserted above a "</div>", nothing tells which of the two is new.
func (t *comparison) hasRival(line int) bool {
	if t.counts == nil {
		t.counts = make(map[string]int, len(t.from))
		for _, content := range t.from {
			t.counts[content]++
		}
	}
	content := t.from[line-1]
	if t.counts[content] == 1 {
		return false
	}
	for _, step := range []int{-1, 1} {
		landmarks := 0
		for other := line + step; other >= max(line-farthestRival, 1) && other <= min(line+farthestRival, len(t.from)); other += step {
			isKept := t.fateOf(other) == kept
			if !isKept && t.from[other-1] == content {
				return true
			}
			if isKept && t.counts[t.from[other-1]] == 1 {
				landmarks++
			}
			if landmarks == mostLandmarks {
				break
			}
		}
	}
	return false
}
