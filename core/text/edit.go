package text

import (
	"cmp"
	"slices"
	"strings"
)

// Edit replaces a span, as VS Code does it.
type Edit struct {
	Span    Span   `json:"range"`
	NewText string `json:"newText"`
}

// Replacement replaces whole lines. No new lines means that they are deleted.
type Replacement struct {
	Lines Range
	With  []string
}

// AsReplacement widens edits to the whole lines that they touch. It fails when they overlap or leave the text.
func AsReplacement(lines []string, edits []Edit) (Replacement, bool) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int { return a.Span.Start.compare(b.Span.Start) })
	whole := edits[0].Span.Lines()
	for i, edit := range edits {
		if edit.Span.Start.Line < 0 || edit.Span.End.compare(edit.Span.Start) < 0 || i > 0 && edit.Span.Start.compare(edits[i-1].Span.End) < 0 {
			return Replacement{}, false
		}
		whole.End = max(whole.End, edit.Span.Lines().End)
	}
	if !whole.Within(len(lines)) {
		return Replacement{}, false
	}

	old := Join(whole.Of(lines)) + "\n"
	offset := func(p Point) int {
		before := len(Join(lines[whole.Start-1 : p.Line]))
		if p.Line >= whole.Start {
			before++
		}
		if p.Line >= whole.End {
			return before
		}
		return before + byteOffset(lines[p.Line], p.Character)
	}
	var edited strings.Builder
	kept := 0
	for _, edit := range edits {
		newText := ToLF(edit.NewText)
		edited.WriteString(old[kept:offset(edit.Span.Start)] + newText)
		// Copilot's span takes in the last line end while its text leaves that out.
		if edit.Span.End.Character == 0 && edit.Span.End.Line > edit.Span.Start.Line && newText != "" && !strings.HasSuffix(newText, "\n") {
			edited.WriteByte('\n')
		}
		kept = offset(edit.Span.End)
	}
	edited.WriteString(old[kept:])
	return Replacement{whole, Lines(edited.String())}, true
}

// Edits converts replacements, which must not overlap, to edits of content that keep its final newline, or its lack of one.
func Edits(content string, replacements []Replacement) []Edit {
	lines := Lines(content)
	var edits []Edit
	for _, r := range joinAdjacent(replacements) {
		start, end := Point{Line: r.Lines.Start - 1}, Point{r.Lines.End - 1, width(lines[r.Lines.End-1])}
		if len(r.With) == 0 {
			if r.Lines.End < len(lines) || strings.HasSuffix(content, "\n") {
				end = Point{Line: r.Lines.End}
			} else if r.Lines.Start > 1 {
				start = Point{r.Lines.Start - 2, width(lines[r.Lines.Start-2])}
			}
		}
		edits = append(edits, Edit{Span{start, end}, Join(r.With)})
	}
	return edits
}

// joinAdjacent keeps two deletions at the end of a file from both claiming the line end between them.
func joinAdjacent(replacements []Replacement) []Replacement {
	replacements = slices.Clone(replacements)
	slices.SortFunc(replacements, func(a, b Replacement) int { return a.Lines.Start - b.Lines.Start })
	var joined []Replacement
	for _, r := range replacements {
		if last := len(joined) - 1; last >= 0 && joined[last].Lines.End+1 == r.Lines.Start {
			joined[last] = Replacement{Range{joined[last].Lines.Start, r.Lines.End}, slices.Concat(joined[last].With, r.With)}
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

func (p Point) compare(other Point) int {
	return cmp.Or(cmp.Compare(p.Line, other.Line), cmp.Compare(max(p.Character, 0), max(other.Character, 0)))
}
