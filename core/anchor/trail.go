package anchor

import (
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// A clue is a reviewed line, in or near the commented ones, that says something and that its file has lost.
// Imports and stock lines say nothing. A long line is followed alone, and a short or edited one only with its neighbours.
const (
	clueReach  = 6 // lines on each side of the commented ones
	clueWeight = 6

	weightOfLoneLine = 28 // for a line that moved without its neighbours
	weightOfLines    = 24 // for unchanged lines that say something themselves
	weightOfBlock    = 40 // for stock or edited lines, which only their neighbours identify

	editedLikeness    = 0.5
	unrelatedLikeness = 0.3
)

// Trail is what is known of commented code that seems to have left its file.
type Trail struct {
	origin model.ReviewedCode
	code   []string
	clues  map[string]int // by their text without indentation, with their line numbers
	// remains is how much the lines that the comment has in its own file are like the code.
	remains float64
}

// TrailOf returns nil unless the code may have moved to another file. current is its own file, where it was placed at p.
// That is so if it is deleted there, or changed to lines that are unlike it or have lost their neighbours.
func TrailOf(at model.ReviewedCode, current []string, p linemap.Placement) *Trail {
	if at.Removed != nil || p.Anchor != model.Changed && p.Anchor != model.Deleted {
		return nil
	}
	t := &Trail{origin: at, code: ReviewedLines(at), clues: map[string]int{}}
	if len(t.code) != at.Lines.Len() || len(current) > freeLines || at.Snapshot != nil && len(at.Snapshot.Lines) > freeLines {
		return nil
	}
	reviewed := excerptOf(at)
	if at.Snapshot != nil && at.Lines.Within(len(at.Snapshot.Lines)) {
		reviewed = linemap.Excerpt{FirstLine: 1, Lines: at.Snapshot.Lines}
	}
	first, near := around(reviewed.Lines, at.Lines.Start-reviewed.FirstLine+1, at.Lines.Len(), clueReach)
	for i, line := range near {
		if weight(line) >= clueWeight {
			t.clues[strings.TrimSpace(line)] = reviewed.FirstLine - 1 + first + i
		}
	}
	if p.Anchor == model.Changed && p.Lines.Within(len(current)) {
		t.remains = likeness(t.code, p.Lines.Of(current))
		if _, there := around(current, p.Lines.Start, p.Lines.Len(), 2*clueReach); t.remains >= editedLikeness && t.mostlyStandsIn(there) {
			return nil // edited in place
		}
	}
	has := t.count(current)
	if len(has) > 0 {
		had := t.count(reviewed.Lines)
		maps.DeleteFunc(t.clues, func(clue string, _ int) bool { return has[clue] >= had[clue] })
	}
	if !t.isClear(t.clues, 1) {
		return nil // not even a perfect copy would do
	}
	return t
}

// count tells how often lines have each clue. It reads a whole file for each comment, so most lines are ruled out unhashed.
func (t *Trail) count(lines []string) map[string]int {
	var mayBeClue [buckets]bool
	for clue := range t.clues {
		mayBeClue[bucketOf(clue)] = true
	}
	counts := map[string]int{}
	for _, line := range lines {
		line = strings.TrimSpace(line)
		if line != "" && mayBeClue[bucketOf(line)] && t.clues[line] != 0 {
			counts[line]++
		}
	}
	return counts
}

const buckets = 1 << 10

func bucketOf(line string) uint {
	return (uint(len(line)) + uint(line[len(line)/2])*31 + uint(line[len(line)*3/4])*131) % buckets
}

// mostlyStandsIn reports whether lines hold two thirds of the clues, edited or not.
func (t *Trail) mostlyStandsIn(lines []string) bool {
	const mostComparisons = 2000
	unchanged := t.count(lines)
	mayLack := max(len(t.clues)/3, 1)
	if lacking := len(t.clues) - len(unchanged); lacking <= mayLack || lacking*len(lines) > mostComparisons {
		return true
	}
	for clue := range t.clues {
		if unchanged[clue] == 0 && !slices.ContainsFunc(lines, func(line string) bool { return likeness([]string{clue}, []string{line}) >= editedLikeness }) {
			mayLack--
		}
	}
	return mayLack >= 0
}

// Lead is a place in another file where the code clearly stands. Its zero value is none.
type Lead struct {
	linemap.Placement
	clues int
}

func (t *Trail) touches(d *Destination) bool {
	for clue := range t.clues {
		if d.has[clue] {
			return true
		}
	}
	return false
}

// In looks for the code in another file.
func (t *Trail) In(d *Destination) Lead {
	if !t.touches(d) {
		return Lead{}
	}
	lines, p := d.lines, d.locate(t.origin)
	if p.Anchor != model.Exact && p.Anchor != model.Changed || !p.Lines.Within(len(lines)) {
		return Lead{}
	}
	_, near := around(lines, p.Lines.Start, p.Lines.Len(), clueReach+2)
	found := t.count(near)
	if !t.isClear(found, likeness(t.code, p.Lines.Of(lines))) {
		return Lead{}
	}
	return Lead{p, len(found)}
}

// isClear judges a place by the clues that were found around it, and by how alike its lines and the code are.
func (t *Trail) isClear(found map[string]int, alike float64) bool {
	total := 0
	var above, below bool
	for clue := range found {
		total += weight(clue)
		above, below = above || t.clues[clue] < t.origin.Lines.Start, below || t.clues[clue] > t.origin.Lines.End
	}
	speaksForItself := alike == 1 && len(t.count(t.code)) > 0
	switch {
	case alike < 1 && alike <= t.remains:
		return false
	case speaksForItself && len(found) == 1:
		return total >= weightOfLoneLine && t.remains < unrelatedLikeness
	case speaksForItself:
		return total >= weightOfLines
	}
	return len(found) >= 2 && total >= weightOfBlock && (alike >= editedLikeness || above && below && t.remains == 0)
}

// outweighs reports whether other can be ignored: it is none, or one common line beside a whole block.
func (l Lead) outweighs(other Lead) bool {
	return l.clues > 0 && other.clues == 0 || l.clues >= 3 && other.clues == 1
}

// around returns count lines from start with up to reach more on each side, and the number of the first.
func around(lines []string, start, count, reach int) (int, []string) {
	r := text.Range{Start: max(start-reach, 1), End: min(start+count-1+reach, len(lines))}
	return r.Start, r.Of(lines)
}
