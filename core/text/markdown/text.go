package markdown

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// What stands for literal text in a mask.
const (
	blockFiller  = '\x01' // a code block, its line ends included
	inlineFiller = '\x02' // a code span or an escaped character
)

// Span is a run of bytes. End is exclusive.
type Span struct{ Start, End int }

// Text is Markdown beside a mask of the same length in which all code is blanked out.
// Searching the mask and cutting both leaves code untouched without parsing again.
type Text struct {
	Source string
	mask   string
}

// Flat is source with nothing taken for code, for when its fences are known to be unbalanced.
func Flat(source string) Text { return Text{source, source} }

// Slice is the part of t within s.
func (t Text) Slice(s Span) Text { return Text{t.Source[s.Start:s.End], t.mask[s.Start:s.End]} }

// From is t without its first start bytes.
func (t Text) From(start int) Text { return t.Slice(Span{start, len(t.Source)}) }

// Prose is t with its code blanked out. Offsets in it hold for Source.
func (t Text) Prose() string { return t.mask }

// IsCodeBlock reports whether t, one of Lines, is a code block.
func (t Text) IsCodeBlock() bool { return strings.IndexByte(t.mask, blockFiller) >= 0 }

// Lines yields the lines of t that are not blank, without line ends. A code block counts as one line.
func (t Text) Lines() iter.Seq2[Span, Text] {
	return func(yield func(Span, Text) bool) {
		for start := 0; start < len(t.mask); {
			at := Span{start, lineEnd(t.mask, start)}
			if !isBlank(t.mask[at.Start:at.End]) && !yield(at, t.Slice(at)) {
				return
			}
			start = at.End + 1
		}
	}
}

// Trim removes the white space around t, but not the indentation of a code block that opens it.
func (t Text) Trim() Text {
	end := len(strings.TrimRight(t.mask, whiteSpace))
	start := end - len(strings.TrimLeft(t.mask[:end], whiteSpace))
	if start < end && t.mask[start] == blockFiller {
		start = strings.LastIndexByte(t.mask[:start], '\n') + 1
	}
	return t.Slice(Span{start, end})
}

// Edit replaces a span.
type Edit struct {
	Span
	With Text
}

// Apply makes edits, of which an earlier one wins an overlap. It reorders edits.
// Where whole lines go, at most one blank line is left.
func (t Text) Apply(edits []Edit) Text {
	if len(edits) == 0 {
		return t
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(a.Start, b.Start) })
	out := splicer{source: make([]byte, 0, len(t.Source)), mask: make([]byte, 0, len(t.Source))}
	done := 0
	for _, edit := range edits {
		if edit.Start >= done {
			out.add(t.Slice(Span{done, edit.Start}))
			out.add(edit.With)
		}
		done = max(done, edit.End)
	}
	out.add(t.From(done))
	return Text{string(out.source), string(out.mask)}
}

// Without is t with spans removed, in the manner of Apply.
func (t Text) Without(spans []Span) Text {
	edits := make([]Edit, len(spans))
	for i, span := range spans {
		edits[i].Span = span
	}
	return t.Apply(edits)
}

// Unquote takes one level of ">" off each block quote that wanted accepts.
func (t Text) Unquote(wanted func(quote Text) bool) Text {
	var source, mask strings.Builder
	done := 0
	for start := 0; start < len(t.mask); start = lineEnd(t.mask, start) + 1 {
		if t.mask[start] != '>' {
			continue
		}
		end := lineEnd(t.Source, start)
		for strings.HasPrefix(t.Source[end:], "\n>") {
			end = lineEnd(t.Source, end+1)
		}
		if wanted(t.Slice(Span{start, end})) {
			for at := start; at < end; at = lineEnd(t.Source, at) + 1 {
				source.WriteString(t.Source[done:at])
				mask.WriteString(t.mask[done:at])
				if done = at + 1; strings.HasPrefix(t.Source[done:], " ") {
					done++
				}
			}
		}
		start = end
	}
	return Text{source.String() + t.Source[done:], mask.String() + t.mask[done:]}
}

// splicer concatenates pieces, dropping the blank lines that pile up where they meet.
type splicer struct {
	source, mask []byte
	inked        bool // the last line holds more than white space
	indent       int  // the length of the last line while it does not
}

func (j *splicer) add(piece Text) {
	for !j.inked {
		rest := strings.TrimLeft(piece.mask, " \t")
		if !strings.HasPrefix(rest, "\n") {
			break
		}
		piece = piece.From(len(piece.mask) - len(rest) + 1)
		n := len(j.mask) - j.indent
		j.source, j.mask, j.indent = j.source[:n], j.mask[:n], 0
		if n >= 2 && j.mask[n-2] != '\n' {
			j.source, j.mask = append(j.source, '\n'), append(j.mask, '\n')
		}
	}
	j.source, j.mask = append(j.source, piece.Source...), append(j.mask, piece.mask...)
	last := piece.mask
	if at := strings.LastIndexByte(last, '\n'); at >= 0 {
		last, j.inked, j.indent = last[at+1:], false, 0
	}
	j.inked, j.indent = j.inked || !isBlank(last), j.indent+len(last)
}

const whiteSpace = " \t\n"

// lineEnd is the offset of the first line end at or after start, or the length of s.
func lineEnd(s string, start int) int {
	if n := strings.IndexByte(s[start:], '\n'); n >= 0 {
		return start + n
	}
	return len(s)
}

func isBlank(s string) bool { return skipSpace(s, 0) == len(s) }

func skipSpace(s string, at int) int {
	for at < len(s) && isSpace(s[at]) {
		at++
	}
	return at
}

// runEnd is the end of the run of equal bytes that starts at start.
func runEnd(s string, start int) int {
	end := start + 1
	for end < len(s) && s[end] == s[start] {
		end++
	}
	return end
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }
