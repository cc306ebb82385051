// Package linemap follows lines from the text that was reviewed to the file as it is now.
// docs/how-it-decides.md says what the anchors promise.
//
// It pairs each old line with the new line that it became, in the steps of alignment.run. Lines are compared without
// their white space, and blocks are read from indentation, so no programming language is parsed.
//
// The reviewed text is called old, and the current one new. These words have one meaning throughout:
//
//   - A pair is an old line and the new line that it became. Each is the other's partner.
//   - A gap is a stretch of lines without partners. A run is a stretch of pairs that follow each other in both texts.
//   - A line is unique if each text has it exactly once, white space aside.
//   - An opener, or parent, is the line that starts a block, such as "if ok {". A closer ends one, as "}" does.
//   - Substance is how much a line says: "return nil" has none, and "total += price" has some.
//   - An excerpt is a few lines of the old text, such as a diff hunk, when the rest is lost.
//
// The exported names count lines from 1, like the rest of the core. Everything else counts from 0.
package linemap

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Placement is where reviewed lines stand now. Lines lies inside the Target, or is line 1 if that is empty.
// For deleted code it is the single line where the code was.
type Placement struct {
	Lines  text.Range
	Anchor model.Anchor
}

// Target is a file as it is now. It builds its indexes when first needed,
// so neither it nor its Mappers may be used by two goroutines at once.
type Target struct {
	lines   []string
	doc     *document
	byKey   *index
	byToken *index
}

// NewTarget takes the lines of the current file, as text.Lines gives them.
func NewTarget(current []string) *Target { return &Target{lines: current} }

func (t *Target) prepare() {
	if t.doc == nil {
		t.doc = newDocument(t.lines, &vocabulary{source: t.lines})
		t.byKey = newIndex(t.doc.keys, nil)
	}
}

func (t *Target) unknown(r text.Range) Placement {
	return Placement{r.Clamp(len(t.lines)), model.UnknownAnchor}
}

// Mapper maps ranges of one reviewed text to a Target.
type Mapper struct {
	target    *Target
	reviewed  []string
	compared  bool
	alignment *alignment // nil when the texts are equal
}

// From returns the Mapper for one reviewed text. The texts are compared once, at the first Map.
func (t *Target) From(reviewed []string) *Mapper { return &Mapper{target: t, reviewed: reviewed} }

// Map places a range of the reviewed text. A range outside that text is Unknown.
func (m *Mapper) Map(r text.Range) Placement {
	t := m.target
	if !r.Within(len(m.reviewed)) {
		return t.unknown(r)
	}
	if !m.compared && !slices.Equal(m.reviewed, t.lines) {
		t.prepare()
		m.alignment = newAlignment(newDocument(m.reviewed, t.doc.vocabulary), t, span{0, len(t.lines)})
		m.alignment.run()
	}
	m.compared = true
	if m.alignment == nil {
		return Placement{r, model.Exact}
	}
	return t.placement(m.alignment.place(span{r.Start - 1, r.End}))
}

// HasMoved reports whether a line that Map has placed left its order among the others.
func (m *Mapper) HasMoved(line int) bool {
	return m.alignment != nil && m.alignment.to[line-1] != none && !m.alignment.inOrder[line-1]
}

func (t *Target) placement(lines span, anchor model.Anchor) Placement {
	return Placement{text.Range{Start: lines.start + 1, End: lines.end}.Clamp(len(t.lines)), anchor}
}

// span is a run of lines that includes start and excludes end.
type span struct{ start, end int }

func (s span) len() int               { return s.end - s.start }
func (s span) contains(line int) bool { return s.start <= line && line < s.end }
func (s span) shift(by int) span      { return span{s.start + by, s.end + by} }

// distance is how far line lies outside s.
func (s span) distance(line int) int { return max(s.start-line, line-s.end+1, 0) }

func abs(n int) int { return max(n, -n) }
