package placing

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/linemap"
	"copilot-review-reader/core/text"
)

// A clue is a reviewed line, in or near the commented ones, that says something and that its file has lost.
// Weight is how much a line says, in letters: "return nil" has none.
const (
	clueReach  = 6 // lines on each side of the commented ones
	clueWeight = 6

	weightOfLoneLine = 28 // for a line that moved without its neighbours
	weightOfLines    = 24 // for unchanged lines that say something themselves
	weightOfBlock    = 40 // for stock or edited lines, which only their neighbours identify

	editedLikeness = 0.5
)

// Trail is what is known of commented code that seems to have left its file.
type Trail struct {
	origin comment.Origin
	code   []string
	clues  map[string]int // by their text without indentation, with their line numbers
	// remains is how much the lines that the comment has in its own file are like the code.
	remains float64
}

// TrailOf returns nil unless the code may have moved to another file. current is its own file, where it was placed at p.
func TrailOf(at comment.Origin, current []string, p linemap.Placement) *Trail {
	if at.Removed != nil || p.Anchor != comment.Changed && p.Anchor != comment.Deleted {
		return nil
	}
	t := &Trail{origin: at, code: ReviewedLines(at), clues: map[string]int{}}
	if len(t.code) != at.Lines.Len() {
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
	telling, had, has := len(t.clues), t.count(reviewed.Lines), t.count(current)
	for clue := range t.clues {
		if has[clue] >= had[clue] {
			delete(t.clues, clue)
		}
	}
	if len(t.clues) == 0 {
		return nil
	}
	if p.Anchor == comment.Changed && p.Lines.Within(len(current)) {
		t.remains = likeness(t.code, p.Lines.Of(current))
		if _, there := around(current, p.Lines.Start, p.Lines.Len(), 2*clueReach); t.remains >= editedLikeness && 3*t.vanishedFrom(there) <= max(telling, 3) {
			return nil // edited in place, like its neighbours
		}
	}
	return t
}

func (t *Trail) count(lines []string) map[string]int {
	counts := map[string]int{}
	for _, line := range lines {
		if line = strings.TrimSpace(line); t.clues[line] != 0 {
			counts[line]++
		}
	}
	return counts
}

// vanishedFrom counts the clues of which lines hold not even an edited form.
func (t *Trail) vanishedFrom(lines []string) (count int) {
	const mostCompared = 100
	if len(t.clues) > mostCompared || len(lines) > mostCompared {
		return 0
	}
	for clue := range t.clues {
		if !slices.ContainsFunc(lines, func(line string) bool { return likeness([]string{clue}, []string{line}) >= editedLikeness }) {
			count++
		}
	}
	return count
}

// Lead is a place in another file where the code clearly stands. Its zero value is none.
type Lead struct {
	linemap.Placement
	clues int
}

// Destination is a file that code may have moved to. It keeps the work that trails can share.
type Destination struct {
	lines  []string
	has    map[string]bool
	placer placer
}

// NewDestination takes the file's lines.
func NewDestination(lines []string) *Destination {
	d := &Destination{lines, make(map[string]bool, len(lines)), placer{target: linemap.NewTarget(lines), mappers: map[*comment.Snapshot]*linemap.Mapper{}}}
	for _, line := range lines {
		d.has[strings.TrimSpace(line)] = true
	}
	return d
}

// cost is how many lines must be aligned to look for the code of at.
func (d *Destination) cost(at comment.Origin) int {
	switch {
	case at.Snapshot == nil:
		return at.Lines.Len() + 100
	case d.placer.mappers[at.Snapshot] == nil:
		return len(at.Snapshot.Lines) + len(d.lines)
	}
	return 0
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
	lines, p := d.lines, d.placer.follow(t.origin, t.origin.Lines)
	if p.Anchor != comment.Exact && p.Anchor != comment.Changed || !p.Lines.Within(len(lines)) {
		return Lead{}
	}
	_, near := around(lines, p.Lines.Start, p.Lines.Len(), clueReach+2)
	found, total := t.count(near), 0
	var above, below bool
	for clue := range found {
		total += weight(clue)
		above, below = above || t.clues[clue] < t.origin.Lines.Start, below || t.clues[clue] > t.origin.Lines.End
	}
	inside := len(t.count(t.code)) > 0
	alike := likeness(t.code, p.Lines.Of(lines))

	var isClear bool
	switch {
	case alike < 1 && alike <= t.remains:
	case alike == 1 && inside && len(found) == 1:
		isClear = total >= weightOfLoneLine && t.remains < editedLikeness
	case alike == 1 && inside:
		isClear = total >= weightOfLines
	default:
		isClear = len(found) >= 2 && total >= weightOfBlock && (alike >= editedLikeness || above && below && t.remains == 0)
	}
	if !isClear {
		return Lead{}
	}
	return Lead{p, len(found)}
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

func words(line string) []string {
	const mostBytes = 1500
	return strings.FieldsFunc(line[:min(len(line), mostBytes)], func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var (
	stockWords = strings.Fields(`if else elif for while do end switch case default break continue pass return try catch except
		finally throw raise new err error Error Exception ok nil null None undefined true false True False this self public private
		static final void const let var func function def async await export Override Test div`)
	// Any new file may begin with the line that another has just lost.
	importWords = strings.Fields("import from use using include package require")
)

func weight(line string) (letters int) {
	for i, word := range words(line) {
		if i == 0 && slices.Contains(importWords, word) || word == "require" && strings.Contains(line, "require(") {
			return 0
		}
		if !slices.Contains(stockWords, word) {
			letters += len(word)
		}
	}
	return letters
}

// likeness is 1 for lines that differ only in indentation. Otherwise it is less: the share of their words' letters
// that they have in common, where the shorter side counts most, as an edit often only adds.
func likeness(a, b []string) float64 {
	if slices.EqualFunc(a, b, func(x, y string) bool { return strings.TrimSpace(x) == strings.TrimSpace(y) }) {
		return 1
	}
	unmatched := map[string]int{}
	var inA, inB, shared int
	for _, line := range a {
		for _, word := range words(line) {
			unmatched[word]++
			inA += len(word)
		}
	}
	for _, line := range b {
		for _, word := range words(line) {
			if inB += len(word); unmatched[word] > 0 {
				unmatched[word]--
				shared += len(word)
			}
		}
	}
	return float64(4*shared) / float64(3*min(inA, inB)+max(inA, inB)+1)
}
