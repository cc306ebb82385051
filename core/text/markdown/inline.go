package markdown

import (
	"strings"

	"copilot-review-reader/core/text"
)

// maxParentheses is how deeply GitHub lets a link's destination nest them.
const maxParentheses = 32

// scanProse finds the code spans, escapes, comments and link definitions of a paragraph or heading.
func (s *scanner) scanProse(b block) {
	view, start := b.view(s.source), 0
	if b.kind == paragraph {
		start = s.readDefinitions(view, b.Start)
	}
	table := tableStart(view, start)
	s.scanInline(view[start:table], b.Start+start)
	// GitHub splits a row into cells first. So in "| ` | <!-- x --> | ` |" the backticks make no code span,
	// and the comment between them is hidden.
	for at := table; at < len(view); {
		end := at
		for end < len(view) && view[end] != '\n' && (view[end] != '|' || end > 0 && view[end-1] == '\\') {
			end++
		}
		s.scanInline(view[at:end], b.Start+at)
		at = end + 1
	}
}

// scanInline scans view, which starts at offset in the source. Whatever starts first wins, as in CommonMark.
func (s *scanner) scanInline(view string, offset int) {
	var ticks backticks
	ends := closers{view: view}
	brackets := 0
	for at := 0; at < len(view); {
		next := at + 1
		switch view[at] {
		case '\\':
			if next < len(view) && isPunctuation(view[next]) {
				s.mask[offset+next] = inlineFiller
				next++
			}
		case '`':
			next = runEnd(view, at)
			if end, ok := ticks.spanEnd(view, at, next); ok {
				s.blank(Span{offset + at, offset + end}, inlineFiller)
				next = end
			}
		case '<':
			if end, ok := ends.inlineComment(at); ok {
				s.hide(offset+at, offset+end)
				next = end
			} else if tag, ok := readTag(view, at); ok {
				next = tag.End
			} else {
				next = max(next, autolinkEnd(view, at))
			}
		case '[':
			brackets++
		case ']':
			if brackets > 0 {
				brackets--
				next = max(next, linkTailEnd(view, next))
			}
		}
		at = next
	}
}

// backticks matches the runs that open and close code spans.
type backticks struct {
	last map[int]int // the start of the last run of each length, known once a search has failed
}

func (b *backticks) spanEnd(view string, start, opened int) (int, bool) {
	length := opened - start
	if b.last != nil && b.last[length] < opened {
		return 0, false
	}
	for run := nextRun(view, opened); run.Start < len(view); run = nextRun(view, run.End) {
		if run.End-run.Start == length {
			return run.End, true
		}
	}
	b.last = map[int]int{}
	for run := nextRun(view, opened); run.Start < len(view); run = nextRun(view, run.End) {
		b.last[run.End-run.Start] = run.Start
	}
	return 0, false
}

func nextRun(view string, from int) Span {
	n := strings.IndexByte(view[from:], '`')
	if n < 0 {
		return Span{len(view), len(view)}
	}
	return Span{from + n, runEnd(view, from+n)}
}

// autolinkEnd is the end of the <scheme:address> or <name@host> at start, or 0.
func autolinkEnd(view string, start int) int {
	for at := start + 1; at < len(view) && view[at] > ' ' && view[at] != '<'; at++ {
		if view[at] == '>' && text.IsLetter(view[start+1]) && strings.ContainsAny(view[start:at], ":@") {
			return at + 1
		} else if view[at] == '>' {
			break
		}
	}
	return 0
}

// linkTailEnd is the end of the (destination "title") at start, or 0.
func linkTailEnd(view string, start int) int {
	if !strings.HasPrefix(view[start:], "(") {
		return 0
	}
	end, ok := destinationEnd(view, skipSpace(view, start+1))
	if !ok {
		return 0
	}
	if at := skipSpace(view, end); at > end {
		end = skipSpace(view, max(at, titleEnd(view, at)))
	}
	if !strings.HasPrefix(view[end:], ")") {
		return 0
	}
	return end + 1
}

func destinationEnd(view string, start int) (int, bool) {
	if strings.HasPrefix(view[start:], "<") {
		end := delimitedEnd(view, start, '>', "<\n")
		return end, end > 0
	}
	at, depth := start, 0
	for ; at < len(view) && view[at] > ' ' && depth <= maxParentheses; at++ {
		switch {
		case view[at] == '\\' && at+1 < len(view) && isPunctuation(view[at+1]):
			at++
		case view[at] == '(':
			depth++
		case view[at] == ')' && depth == 0:
			return at, true
		case view[at] == ')':
			depth--
		}
	}
	return at, depth == 0
}

// titleEnd is the end of the link title at start, or 0.
func titleEnd(view string, start int) int {
	switch {
	case start == len(view):
		return 0
	case view[start] == '"' || view[start] == '\'':
		return delimitedEnd(view, start, view[start], "")
	case view[start] == '(':
		return delimitedEnd(view, start, ')', "(")
	}
	return 0
}

// delimitedEnd is the offset after the first unescaped closer past start, or 0 if a forbidden byte comes first.
func delimitedEnd(view string, start int, closer byte, forbidden string) int {
	for at := start + 1; at < len(view); at++ {
		switch c := view[at]; {
		case c == '\\':
			at++
		case c == closer:
			return at + 1
		case strings.IndexByte(forbidden, c) >= 0:
			return 0
		}
	}
	return 0
}

func isPunctuation(c byte) bool {
	return ' ' < c && c < 0x7f && !text.IsLetter(c) && !text.IsDigit(c)
}
