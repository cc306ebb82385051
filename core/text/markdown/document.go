// Package markdown finds the structure of a GitHub comment: where code is, what a reader of the page
// cannot see, and the HTML that bots lay their text out with. It knows nothing of reviews.
//
// goldmark finds the blocks. What lies within a block is scanned here, in linear time, because only
// code spans and raw HTML matter and goldmark's inline parsers can be made quadratic.
package markdown

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// Document is a parsed body.
type Document struct {
	Text
	Fences []Fence // those that a reader sees, in order
	Hidden []Span  // what a reader does not see, in order and disjoint
}

// Parse reads source, which has LF line ends. In a body nested too deeply to parse,
// nothing counts as code, so all that could be hidden is.
func Parse(source string) Document { return scan(source, parseBlocks(source)) }

// Visible is the source without its hidden text, and with no other change.
func (d Document) Visible() string {
	if len(d.Hidden) == 0 {
		return d.Source
	}
	var out strings.Builder
	done := 0
	for _, span := range d.Hidden {
		out.WriteString(d.Source[done:span.Start])
		done = span.End
	}
	return out.String() + d.Source[done:]
}

type blockKind int

const (
	paragraph blockKind = iota
	heading
	rawHTML
	indentedCode
	fencedCode
	tooDeep // the whole of a body that was not parsed
)

// block is a leaf of the document.
type block struct {
	Span
	kind   blockKind
	gaps   []Span // the markers of enclosing quotes and lists, on lines after the first
	closed bool   // a fence that ends with a fence
	quoted bool   // a fence within a block quote
}

// scanner gathers a Document from its blocks.
type scanner struct {
	source      string
	mask        []byte
	hidden      []Span
	definitions []definition
	inComment   bool // raw HTML opened a comment that has not ended
	openComment int  // its index in hidden
}

func scan(source string, blocks []block) Document {
	s := scanner{source: source, mask: []byte(source)}
	var fences []Fence
	for _, b := range blocks {
		switch {
		case b.kind == tooDeep:
			return unparsed(source)
		case b.kind == rawHTML:
			s.scanHTML(b.view(source), b.Start)
			s.hideInvisible(b)
		case s.inComment:
			// A "-->" in a paragraph reaches the browser as "--&gt;", so only a block of raw HTML can end the comment.
		case b.kind == fencedCode:
			fences = append(fences, Fence{Span: b.Span, Closed: b.closed, Quoted: b.quoted, source: source})
			s.blank(b.Span, blockFiller)
		case b.kind == indentedCode:
			s.blank(b.Span, blockFiller)
		default:
			s.scanProse(b)
			s.hideInvisible(b)
		}
	}
	s.hideUnusedDefinitions()
	return Document{Text{source, string(s.mask)}, fences, merged(s.hidden)}
}

// view is the text of b with spaces for the markers of its containers.
func (b block) view(source string) string {
	if len(b.gaps) == 0 {
		return source[b.Start:b.End]
	}
	view := []byte(source[b.Start:b.End])
	for _, gap := range b.gaps {
		fill(view[gap.Start-b.Start:gap.End-b.Start], ' ')
	}
	return string(view)
}

func (s *scanner) blank(span Span, filler byte) { fill(s.mask[span.Start:span.End], filler) }

func (s *scanner) hide(start, end int) { s.hidden = append(s.hidden, Span{start, end}) }

func fill(bytes []byte, with byte) {
	for i := range bytes {
		bytes[i] = with
	}
}

// merged sorts spans and joins those that overlap.
func merged(spans []Span) []Span {
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	out := spans[:0]
	for _, span := range spans {
		if last := len(out) - 1; last >= 0 && span.Start < out[last].End {
			out[last].End = max(out[last].End, span.End)
		} else {
			out = append(out, span)
		}
	}
	return out
}

// Visible is source with LF line ends and without the text that a reader of the page could not see.
// Unknown tags, attributes and alt text stay, as their author often meant them to be read.
func Visible(source string) string { return Parse(text.ToLF(source)).Visible() }
