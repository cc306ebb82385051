package linemap

import "strings"

// shape is a line's place in the outline that indentation draws, whatever the language.
type shape struct {
	indent    int32 // in columns
	contentAt int32 // in bytes
	toParent  int32 // how far up the line is that opens this line's block; 0 at the top level
	closes    bool  // the line ends its parent's block, as "}" does
}

// nest finds the parent of line i among the open lines, and returns those open after it.
func (d *document) nest(i int, open []int) []int {
	s, content := &d.shapes[i], d.content(i)
	closes := closesBlock(content)
	if !closes && len(open) > 0 && d.isStray(i) {
		s.toParent = int32(i - open[0])
		return open
	}
	for ; len(open) > 0; open = open[:len(open)-1] {
		top := open[len(open)-1]
		indent := d.shapes[top].indent
		if indent < s.indent || indent == s.indent && d.holdsLevelLine(top, i, content) {
			s.toParent, s.closes = int32(i-top), closes && indent == s.indent
			break
		}
	}
	if s.closes {
		open = open[:len(open)-1]
	}
	if closes && !opensBlock(content) {
		return open
	}
	return append(open, i)
}

// isStray reports whether line i only juts out of its block, as "#ifdef" or a comment in the first column may.
func (d *document) isStray(i int) bool {
	above, below := d.neighbour(i, -1), d.neighbour(i, 1)
	if above == none || below == none {
		return false
	}
	indent, indentAbove := d.shapes[i].indent, d.shapes[above].indent
	if indent > indentAbove || indent == indentAbove && !opensBlock(d.lines[above]) {
		return false
	}
	deeper := d.shapes[below].indent > indent
	return (deeper || closesBlock(d.content(below))) && strings.IndexByte("{([:,>", lastMark(d.lines[i])) < 0
}

// holdsLevelLine reports whether line i belongs to line top although it is no deeper,
// as a closer, a brace on its own line and a case label do.
func (d *document) holdsLevelLine(top, i int, content string) bool {
	above := d.lines[top]
	switch last := content[len(content)-1]; {
	case closesBlock(content):
		return lastMark(above) != ':' && (opensBlock(above) || d.neighbour(i, -1) != top)
	case last == '{':
		return len(content) == 1
	case last == ':':
		return lastMark(above) == '{'
	}
	return false
}

func opensBlock(line string) bool {
	last := lastMark(line)
	return last == '{' || last == '(' || last == '['
}

// lastMark is the last byte of line that is not white space, or 0.
func lastMark(line string) byte {
	for i := len(line) - 1; i >= max(len(line)-maxComparedBytes, 0); i-- {
		if line[i] > ' ' {
			return line[i]
		}
	}
	return 0
}

func closesBlock(content string) bool {
	switch content[0] {
	case '}', ')', ']':
		return true
	case '<':
		return strings.HasPrefix(content, "</")
	}
	return content == "end" || content == "fi" || content == "done" || content == "esac"
}
