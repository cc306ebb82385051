// Package text owns positions: line numbers, columns, line ends and encodings.
// Everywhere else in the core, lines and columns are 1-based and lines carry no line end.
package text

import (
	"strings"
	"unicode/utf16"
)

// Range is a run of whole lines, 1-based and inclusive. The zero Range means "no lines".
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// IsZero reports whether r has no lines.
func (r Range) IsZero() bool { return r.Start == 0 }

// Len is the number of lines in r.
func (r Range) Len() int {
	if r.IsZero() {
		return 0
	}
	return r.End - r.Start + 1
}

// Overlaps reports whether r and other share a line.
func (r Range) Overlaps(other Range) bool {
	return !r.IsZero() && !other.IsZero() && r.Start <= other.End && other.Start <= r.End
}

// Within reports whether r lies inside a file of lineCount lines.
func (r Range) Within(lineCount int) bool {
	return 1 <= r.Start && r.Start <= r.End && r.End <= lineCount
}

// Clamp moves r inside a file of lineCount lines. An empty file still has a line 1.
func (r Range) Clamp(lineCount int) Range {
	last := max(lineCount, 1)
	start := min(max(r.Start, 1), last)
	return Range{start, min(max(r.End, start), last)}
}

// Of returns the lines that r covers. r must lie within them.
func (r Range) Of(lines []string) []string { return lines[r.Start-1 : r.End] }

// Point is a position as VS Code counts it: 0-based, in UTF-16 code units.
type Point struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Column is the 1-based column of p.
func (p Point) Column() int { return max(p.Character, 0) + 1 }

// Span is a range as VS Code counts it: End is exclusive.
type Span struct {
	Start Point `json:"start"`
	End   Point `json:"end"`
}

// Lines returns the lines that s touches. A span that ends at the start of a line does not touch it.
func (s Span) Lines() Range {
	start, end := max(s.Start.Line, 0)+1, s.End.Line+1
	if s.End.Character == 0 {
		end--
	}
	return Range{start, max(start, end)}
}

// IsWholeLines reports whether s runs from the start of one line to the start of a later one.
func (s Span) IsWholeLines() bool {
	return s.Start.Character == 0 && s.End.Character == 0 && s.End.Line > s.Start.Line
}

// FirstColumn is the column of line's first character that is not indentation.
func FirstColumn(line string) int { return indent(line) + 1 }

// MoveColumn follows a column from one form of a line to another, across a change of indentation.
func MoveColumn(column int, from, to string) int {
	if column <= 1 {
		return 1
	}
	return min(max(column+indent(to)-indent(from), 1), width(to)+1)
}

func indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// width counts UTF-16 code units.
func width(line string) int {
	units := 0
	for _, r := range line {
		units += utf16.RuneLen(r)
	}
	return units
}

// byteOffset converts a UTF-16 offset in line to bytes, stopping at the line's end.
func byteOffset(line string, character int) int {
	for offset, r := range line {
		if character <= 0 {
			return offset
		}
		character -= utf16.RuneLen(r)
	}
	return len(line)
}
