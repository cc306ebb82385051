package markdown

import (
	"strings"

	"copilot-review-reader/core/text"
)

const minFenceLength = 3

// flatBlocks is the fast path for most comments: paragraphs, headings, bullets and closed fences at the margin.
// It gives up on any line that could start something else. A fuzz test holds it to goldmark's answer.
func flatBlocks(source string) (blocks []block, ok bool) {
	blocks = make([]block, 0, 4)
	inParagraph := false
	for start, end := 0, 0; start < len(source); start = end + 1 {
		end = lineEnd(source, start)
		switch line := source[start:end]; {
		case isBlank(line):
			inParagraph = false
		case opensFence(line):
			if end, ok = fenceEnd(source, start); !ok {
				return nil, false
			}
			blocks, inParagraph = append(blocks, block{Span: Span{start, end}, kind: fencedCode, closed: true}), false
		case isSimpleBullet(line):
			blocks, inParagraph = append(blocks, block{Span: Span{start + len("- "), end}}), true
		case isHeading(line):
			blocks, inParagraph = append(blocks, block{Span: Span{start, end}, kind: heading}), false
		case !isPlainLine(line):
			return nil, false
		case inParagraph:
			blocks[len(blocks)-1].End = end
		default:
			blocks, inParagraph = append(blocks, block{Span: Span{start, end}}), true
		}
	}
	return blocks, true
}

func opensFence(line string) bool {
	marker := runEnd(line, 0)
	return line[0] == '`' && marker >= minFenceLength && !strings.Contains(line[marker:], "`")
}

// fenceEnd finds the end of the line that closes the fence at start, if it is at the margin.
func fenceEnd(source string, start int) (int, bool) {
	marker := source[start:runEnd(source, start)]
	for end := lineEnd(source, start); end < len(source); {
		start, end = end+1, lineEnd(source, end+1)
		line := source[start:end]
		if strings.HasPrefix(line[skipSpace(line, 0):], marker) {
			return end, line[0] == '`' && isBlank(line[runEnd(line, 0):])
		}
	}
	return 0, false
}

func isSimpleBullet(line string) bool {
	return len(line) > 2 && (line[0] == '-' || line[0] == '*') && line[1] == ' ' && isPlainLine(line[2:]) && !opensFence(line[2:])
}

func isHeading(line string) bool {
	const maxLevel = 6
	level := runEnd(line, 0)
	return line[0] == '#' && level <= maxLevel && strings.HasPrefix(line[level:], " ")
}

// isPlainLine reports whether line can only be part of a paragraph.
func isPlainLine(line string) bool {
	switch c := line[0]; c {
	case '*', '_': // emphasis, unless it is a bullet or a rule
		after := runEnd(line, 0)
		return after < len(line) && line[after] > ' '
	case '<', '>', '#', '-', '+', '=', '~':
		return false
	default:
		return c > ' ' && !text.IsDigit(c)
	}
}
