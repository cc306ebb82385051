package linemap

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

func newDocument(lines []string, v *vocabulary) *document {
	d := &document{
		lines:      lines,
		keys:       make([]uint64, len(lines)),
		shapes:     make([]shape, len(lines)),
		bags:       make([]bagRef, len(lines)),
		tokens:     new([]token),
		vocabulary: v,
	}
	for i, line := range lines {
		if indent, content := splitIndent(line); content != "" {
			d.keys[i] = keyOf(content)
			d.shapes[i] = shape{indent: int32(indent), contentAt: int32(len(line) - len(content))}
		}
	}
	var open []int // the lines whose blocks have not ended, outermost first
	for i := range lines {
		if !d.blank(i) {
			open = d.nest(i, open)
		}
	}
	return d
}

// content is line i without its indentation.
func (d *document) content(i int) string { return d.lines[i][d.shapes[i].contentAt:] }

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
	// Unrolled, because Go's WASM goes through a jump table at every round of a loop.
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
