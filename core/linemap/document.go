package linemap

import "strings"

const (
	none     = -1 // no such line
	blankKey = 0
	tabWidth = 4

	hashSeed  = 14695981039346656037 // FNV-1a
	hashPrime = 1099511628211
)

// document is a text with what the mapper knows of each line.
type document struct {
	lines []string
	// keys are hashes of the lines without white space. A collision can misplace a line,
	// but cannot make it exact: that compares the bytes.
	keys       []uint64
	shapes     []shape
	bags       []bagRef
	tokens     *[]token // holds the bags of the lines compared so far
	vocabulary *vocabulary
}

// shape is a line's place in the outline that indentation draws, whatever the language.
type shape struct {
	indent   int32
	toParent int32 // how far up the line is that opens this line's block; 0 at the top level
	closes   bool  // the line ends its parent's block, as "}" does
}

func newDocument(lines []string, v *vocabulary) *document {
	d := &document{
		lines:      lines,
		keys:       make([]uint64, len(lines)),
		shapes:     make([]shape, len(lines)),
		bags:       make([]bagRef, len(lines)),
		tokens:     new([]token),
		vocabulary: v,
	}
	var open []int // the lines whose blocks have not ended, outermost first
	for i, line := range lines {
		indent, content := splitIndent(line)
		if content != "" {
			d.keys[i] = keyOf(content)
			d.shapes[i].indent = int32(indent)
			open = d.nest(i, content, open)
		}
	}
	return d
}

// nest finds the parent of line i among the open lines, and returns those open after it.
func (d *document) nest(i int, content string, open []int) []int {
	s := &d.shapes[i]
	closes := closesBlock(content)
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
	for i := len(line) - 1; i >= 0; i-- {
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

func splitIndent(line string) (indent int, content string) {
	for i := range len(line) {
		switch line[i] {
		case ' ':
			indent++
		case '\t':
			indent += tabWidth
		default:
			return indent, line[i:]
		}
	}
	return 0, ""
}

func keyOf(content string) uint64 {
	hash := uint64(hashSeed)
	// Unrolled, because Go's WASM goes through a jump table at every turn of a loop.
	for ; len(content) >= 4; content = content[4:] {
		hash = mix(mix(mix(mix(hash, content[0]), content[1]), content[2]), content[3])
	}
	for i := range len(content) {
		hash = mix(hash, content[i])
	}
	return hash | 1 // never blankKey
}

func mix(hash uint64, c byte) uint64 {
	if c <= ' ' {
		return hash
	}
	return (hash ^ uint64(c)) * hashPrime
}

// part is a view of some lines, numbered from 0. It shares their bags with d.
func (d *document) part(s span) *document {
	return &document{
		d.lines[s.start:s.end], d.keys[s.start:s.end], d.shapes[s.start:s.end], d.bags[s.start:s.end],
		d.tokens, d.vocabulary,
	}
}

func (d *document) len() int         { return len(d.keys) }
func (d *document) blank(i int) bool { return d.keys[i] == blankKey }

// parent is the line that opens the block of line i, or none.
func (d *document) parent(i int) int {
	if up := int(d.shapes[i].toParent); up > 0 && up <= i {
		return i - up
	}
	return none
}

// neighbour is the next line with content from i in the direction step, or none if there is none close by.
func (d *document) neighbour(i, step int) int {
	const maxBlankLines = 4
	for range maxBlankLines + 1 {
		if i += step; i < 0 || i >= d.len() {
			break
		}
		if !d.blank(i) {
			return i
		}
	}
	return none
}

// repeats reports whether lines i and j have the same content at the same depth.
func (d *document) repeats(i, j int) bool {
	return d.keys[i] == d.keys[j] && d.shapes[i].indent == d.shapes[j].indent
}
