package joblog

import (
	"bytes"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

const (
	mostLines     = 8000 // of a step, before it is thinned
	recentLines   = 600  // are never thinned
	longestStored = 1200
)

// step holds a step's lines. Their texts share one buffer, so that a million lines allocate nothing.
type step struct {
	name             string
	failed, cleansUp bool
	isScript, exited bool
	lines            []line
	text             []byte
}

type line struct {
	number     int // neighbours in the log differ by one
	start, end int32
	repeats    int32
	shape      uint32
	kind       kind
}

// add returns false if the line only repeats the last one.
func (s *step) add(content string, k kind, number int) bool {
	content = content[:min(len(content), longestStored)]
	if n := len(s.lines); n > 0 {
		if last := &s.lines[n-1]; string(s.text[last.start:last.end]) == content {
			if k == last.kind {
				last.repeats++
			}
			last.kind = max(k, last.kind)
			return false
		} else if k == frame && (last.kind == plain || last.kind == mention) && text.HasAnyPrefix(unindented(content), "--> ", "┌─", "╭─") {
			last.kind, last.shape = problem, shapeOf(string(s.text[last.start:last.end])) // Ruff says "error" nowhere
		}
	}
	if k == routine {
		s.excusePassedTest(content)
	}
	if len(s.lines) == mostLines {
		s.thin()
	}
	l := line{number: number, start: int32(len(s.text)), end: int32(len(s.text) + len(content)), kind: k}
	if k == diagnostic {
		l.shape = shapeOf(content[strings.IndexByte(content, ':')+1:]) // one message in a thousand files is one shape
	} else if k >= warning {
		l.shape = shapeOf(content)
	}
	s.lines, s.text = append(s.lines, l), append(s.text, content...)
	return true
}

// excusePassedTest makes routine what a test printed between its "=== RUN TestA" and its "--- PASS: TestA".
func (s *step) excusePassedTest(content string) {
	if content = unindented(content); !text.HasAnyPrefix(content, "--- PASS: ", "--- SKIP: ", "[       OK ] ") {
		return
	}
	name, _, _ := strings.Cut(content[strings.IndexAny(content, ":]")+2:], " ")
	for i, l := range slices.Backward(s.lines) {
		if l.kind == failedTest || len(s.lines)-i > recentLines {
			return
		} else if l.kind != routine {
			continue
		}
		if bytes.HasSuffix(s.text[l.start:l.end], []byte(" "+name)) {
			for i++; i < len(s.lines); i++ {
				s.lines[i].kind = routine
			}
		}
		return
	}
}

// shapeOf is equal for lines that differ only in digits and spaces.
func shapeOf(content string) uint32 {
	var hash uint32
	for i := range len(content) {
		if b := content[i]; b > ' ' && !text.IsDigit(b) {
			hash = hash*33 + uint32(b)
		}
	}
	return hash
}

// thin keeps the recent lines and, of each telling kind, the first and the last lines with some of their neighbours.
func (s *step) thin() {
	old := len(s.lines) - recentLines
	var keep [mostLines]bool
	var byKind [command + 1][]int32
	var seen [1 << 14]uint8 // by shape; a collision costs little
	for i, l := range s.lines[:old] {
		if l.kind < warning {
			continue
		}
		if count := &seen[l.shape%uint32(len(seen))]; *count < 5 || l.kind >= diagnostic && *count < 100 {
			*count++
			byKind[l.kind] = append(byKind[l.kind], int32(i))
		}
	}
	for k, indexes := range byKind {
		for n, i := range indexes {
			fromEdge := min(n, 2*(len(indexes)-1-n))
			if fromEdge < 2 || fromEdge < 12 && kind(k).isCause() {
				for near := max(0, i-8); near < min(i+25, mostLines); near++ {
					keep[near] = true
				}
			} else if fromEdge < 40 || fromEdge < 200 && kind(k).isCause() {
				keep[i] = true
			}
		}
	}
	lines, text := s.lines[:0], s.text[:0]
	for i, l := range s.lines {
		if keep[i] || i >= old {
			start := len(text)
			text = append(text, s.text[l.start:l.end]...)
			l.start, l.end = int32(start), int32(len(text))
			lines = append(lines, l)
		}
	}
	s.lines, s.text = lines, text
}

func (s *step) namesCause() bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return l.kind.isCause() })
}

// explainsItself is false for a step that only announces the failure of another.
func (s *step) explainsItself() bool {
	output := 0
	for _, l := range s.lines {
		if l.kind == failedTest || l.kind == diagnostic || l.kind == problem && !bytes.Contains(s.text[l.start:l.end], []byte("fail")) {
			return true
		} else if l.kind < exit {
			output++
		}
	}
	return output > 12
}
