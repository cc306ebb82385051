package seededits

import (
	"slices"
	"strings"
)

// Each edit works on the statement that starts at a position, and reports whether it fitted there.

func (e *editor) word() string { return e.words[e.IntN(len(e.words))] }

func (e *editor) name() string {
	second := e.word()
	return strings.ToLower(e.word()) + strings.ToUpper(second[:1]) + second[1:]
}

// pickName returns the fields of a line and the position of a name among them, or -1.
func (e *editor) pickName(at int) (parts []string, n int) {
	parts = fields(e.lines[at].text)
	if n = e.IntN(len(parts)); !isName(parts[n]) {
		return nil, -1
	}
	return parts, n
}

// rename changes a name throughout the file.
func (e *editor) rename(at int) bool {
	parts, n := e.pickName(at)
	if n < 0 {
		return false
	}
	from, to := parts[n], e.name()
	for i := range e.lines {
		if !strings.Contains(e.lines[i].text, from) {
			continue
		}
		parts := fields(e.lines[i].text)
		for n, part := range parts {
			if part == from {
				parts[n] = to
			}
		}
		e.lines[i].text = strings.Join(parts, "")
	}
	return true
}

// reword changes a name in one line.
func (e *editor) reword(at int) bool {
	parts, n := e.pickName(at)
	if n < 0 {
		return false
	}
	parts[n] = e.name()
	e.lines[at].text = strings.Join(parts, "")
	return true
}

// extend adds an argument.
func (e *editor) extend(at int) bool {
	s := e.lines[at].text
	closing := strings.LastIndex(s, ")")
	if closing < 1 || s[closing-1] == '(' {
		return false
	}
	e.lines[at].text = s[:closing] + ", " + e.word() + "." + e.name() + s[closing:]
	return true
}

func indentUnit(indent string) string {
	if strings.HasPrefix(indent, "\t") {
		return "\t"
	}
	return "    "
}

// wrap puts a statement inside a new condition.
func (e *editor) wrap(at int) bool {
	indent, end := indentOf(e.lines[at].text), e.end(at)
	if indent == "" {
		return false
	}
	for i := at; i < end; i++ {
		if e.lines[i].text != "" {
			e.lines[i].text = indentUnit(indent) + e.lines[i].text
		}
	}
	opening := indent + "if " + e.name() + ":"
	if slices.ContainsFunc(e.original, func(s string) bool { return strings.HasSuffix(s, " {") }) {
		opening = indent + "if (" + e.name() + ") {"
		e.lines = slices.Insert(e.lines, end, line{text: indent + "}"})
	}
	e.lines = slices.Insert(e.lines, at, line{text: opening})
	return true
}

// split breaks a line after some of its commas.
func (e *editor) split(at int) bool {
	whole := e.lines[at]
	pieces := strings.SplitAfterN(whole.text, ", ", 2+e.IntN(3))
	if len(pieces) < 2 {
		return false
	}
	indent := indentOf(whole.text)
	e.lines[at].text = strings.TrimRight(pieces[0], " ")
	for n, piece := range pieces[1:] {
		e.lines = slices.Insert(e.lines, at+1+n, line{indent + indentUnit(indent) + strings.TrimSpace(piece), whole.origins})
	}
	return true
}

// join puts a short block, or two plain statements, on one line.
func (e *editor) join(at int) bool {
	end := e.end(at)
	if end == at+1 && e.hasSibling(at) {
		end = e.end(end)
	}
	if end == at+1 || end > at+3 {
		return false
	}
	for _, piece := range e.lines[at+1 : end] {
		e.lines[at].text += " " + strings.TrimSpace(piece.text)
		e.lines[at].origins = slices.Concat(e.lines[at].origins, piece.origins)
	}
	e.lines = slices.Delete(e.lines, at+1, end)
	return true
}

func (e *editor) hasSibling(at int) bool {
	next := e.end(at)
	return e.startsStatement(next) && indentOf(e.lines[next].text) == indentOf(e.lines[at].text)
}

// swap exchanges a statement with the next.
func (e *editor) swap(at int) bool {
	if !e.hasSibling(at) {
		return false
	}
	middle := e.end(at)
	end := e.end(middle)
	copy(e.lines[at:end], slices.Concat(e.lines[middle:end], e.lines[at:middle]))
	return true
}

// move takes a block to another place at the same depth.
func (e *editor) move(at int) bool {
	end, to := e.end(at), e.IntN(len(e.lines))
	if end-at < 3 || at <= to && to <= end || !e.startsStatement(to) || indentOf(e.lines[to].text) != indentOf(e.lines[at].text) {
		return false
	}
	block := slices.Clone(e.lines[at:end])
	if e.lines = slices.Delete(e.lines, at, end); to > at {
		to -= len(block)
	}
	e.lines = slices.Insert(e.lines, to, block...)
	return true
}

// maxBlock keeps one edit from removing or copying a whole class.
const maxBlock = 25

func (e *editor) remove(at int) bool {
	end := e.end(at)
	if end-at > maxBlock {
		return false
	}
	e.lines = slices.Delete(e.lines, at, end)
	return true
}

// insert adds a statement of the original with all its names changed, which brings look-alikes such as "return nil".
func (e *editor) insert(at int) bool {
	from := e.IntN(len(e.original))
	model := e.original[from]
	end := statementEnd(func(n int) string { return e.original[n] }, len(e.original), from)
	if end-from > maxBlock || indentOf(model) != indentOf(e.lines[at].text) || isCloser(model) || !slices.ContainsFunc(fields(model), isName) {
		return false
	}
	for n, s := range e.original[from:end] {
		parts := fields(s)
		for p, part := range parts {
			if isName(part) {
				parts[p] = e.word()
			}
		}
		e.lines = slices.Insert(e.lines, at+n, line{text: strings.Join(parts, "")})
	}
	return true
}
