package linemap

import (
	"regexp"
	"strings"
)

// leastKeptShare of its words stay in a function that was renamed. Any two share a few, as in "if err != nil".
const leastKeptShare = 0.45

// unpairReplaced frees the lines of a function that has gone, where other code has taken its place. Each of its lines
// finds a faint likeness there, so only the function as a whole can tell.
func (a *alignment) unpairReplaced() {
	for i := range a.to {
		if a.old.blank(i) || a.unchanged(i) || !a.old.isOutermost(i) {
			continue
		}
		name := definedName(a.old.lines[i])
		if name == "" || a.to[i] != none && strings.Contains(a.new.lines[a.to[i]], name) {
			continue
		}
		block := a.old.blockOf(i)
		if block.len() < 2 || a.keptShare(block) >= leastKeptShare || a.hasSurvivingRun(block) {
			continue
		}
		for line := block.start; line < block.end; line++ {
			a.unlink(line)
		}
	}
}

// hasSurvivingRun reports whether some of lines are unchanged, and say too much for chance, as when they were moved out.
func (a *alignment) hasSurvivingRun(lines span) bool {
	letters := 0
	for i := lines.start; i < lines.end && letters < substanceAdrift; i++ {
		if a.unchanged(i) {
			letters += substance(a.old.lines[i], substanceAdrift)
		} else {
			letters = 0
		}
	}
	return letters >= substanceAdrift
}

// isOutermost holds for a line at the top level or right inside a class, if a blank line or a remark sets it off.
func (d *document) isOutermost(i int) bool {
	parent := d.parent(i)
	if parent == none {
		return true
	}
	isSetOff := i-1 == parent || d.blank(i-1) || strings.IndexByte("@#/*[", d.content(i - 1)[0]) >= 0
	return d.parent(parent) == none && definedName(d.lines[parent]) == "" && isSetOff
}

// blockOf gives a line with all that it opens.
func (d *document) blockOf(opener int) span {
	block := span{opener, opener + 1}
	for i := block.end; i < d.len(); i++ {
		if d.blank(i) {
			continue
		}
		if d.parent(i) == none || d.parent(i) < opener {
			break
		}
		block.end = i + 1
	}
	return block
}

// definition finds the name in "def name(", "func (s *S) name[T any](" and "const name = async (".
var definition = regexp.MustCompile(`(\w+)(?:<[^(]*>|\[[^(]*\]| = (?:async )?)?\(`)

// definedName is "" for a line that defines no function, as far as its form can tell.
func definedName(line string) string {
	line = line[:min(len(line), maxComparedBytes)]
	if !strings.Contains(line, "(") || strings.HasPrefix(strings.TrimSpace(line), "class ") {
		return ""
	}
	if found := definition.FindStringSubmatch(line); found != nil && !isStockWord(found[1]) {
		return found[1]
	}
	return ""
}

// keptShare is how much of the words in some old lines their partners have, by weight.
func (a *alignment) keptShare(lines span) float64 {
	kept, all := 0, 1
	for i := lines.start; i < lines.end; i++ {
		var words []token
		weight, shared := 0, 0
		for _, t := range a.old.bag(i).tokens {
			if t.isWord() {
				words, weight = append(words, t), weight+t.weight()
			}
		}
		if a.to[i] != none {
			for j := a.to[i]; j < a.partners(i).end; j++ {
				inPiece, _ := sharedWeight(words, a.new.bag(j).tokens)
				shared += inPiece
			}
		}
		kept, all = kept+min(shared, weight), all+weight
	}
	return float64(kept) / float64(all)
}

// HasLostFunction reports whether a line that Map has placed was in a function of which nothing is left, or began one.
func (m *Mapper) HasLostFunction(line int) bool {
	a := m.alignment
	for i := line - 1; a != nil && i != none; i = a.old.parent(i) {
		if a.to[i] == none && !a.old.blank(i) && a.old.isOutermost(i) && definedName(a.old.lines[i]) != "" && a.old.blockOf(i).len() > 1 {
			return true
		}
	}
	return false
}
