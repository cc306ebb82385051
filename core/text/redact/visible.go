package redact

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible is the filter's first half: s with LF line ends, less terminal codes, invisible characters and bad UTF-8.
func Visible(s string) string {
	if IsPrintableASCII(s) {
		return s
	}
	return string(AppendVisible(make([]byte, 0, len(s)), s))
}

// IsPrintableASCII is a quick test that Visible has nothing to do.
func IsPrintableASCII(s string) bool {
	for i := range len(s) {
		if b := s[i]; !isPrintable(b) || b == '^' {
			return false
		}
	}
	return true
}

func isPrintable(b byte) bool { return b-' ' <= '~'-' ' || b == '\t' || b == '\n' }

// AppendVisible appends Visible(s) to out.
func AppendVisible(out []byte, s string) []byte {
	var before, base rune // the last character, and the last visible one
	for i := 0; i < len(s); {
		b := s[i]
		switch {
		case b == escape:
			i = endOfEscape(s, i+1)
			continue
		case b == '^' && isCaretEscape(s[i:]):
			i = endOfEscape(s, i+len("^["))
			continue
		case isPrintable(b):
			out = append(out, b)
			before, base = rune(b), rune(b)
			i++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[i:])
		rest := s[i+size:]
		switch {
		case r == '\r' && (rest == "" || rest[0] == '\n'):
		case r == '\r', r == '\u2028', r == '\u2029':
			out = append(out, ' ')
		case size == 1, unicode.IsControl(r):
		case !IsInvisible(r):
			size += FlagTagsLength(r, rest)
			out = append(out, s[i:i+size]...)
			base = r
		default:
			if after, _ := utf8.DecodeRuneInString(rest); Shapes(r, before, base, after) {
				out = append(out, s[i:i+size]...)
			}
		}
		before, i = r, i+size
	}
	return out
}

const escape = 0x1b

// isCaretEscape knows ESC as gh writes it. It tells "^[[31m" from the patterns "^[a-z]" and "^[[:alpha:]]".
func isCaretEscape(s string) bool {
	isColour := strings.HasPrefix(s, "^[[") && !strings.HasPrefix(s, "^[[:")
	return isColour || strings.HasPrefix(s, "^[]8;") || strings.HasPrefix(s, "^[(B")
}

// endOfEscape returns the end of the terminal code whose ESC is just before i. None takes in the end of its line.
func endOfEscape(s string, i int) int {
	if i >= len(s) {
		return i
	}
	switch s[i] {
	case '[':
		for i++; i < len(s) && '0' <= s[i] && s[i] <= '?'; {
			i++
		}
	case '(', ')':
		i++
	case ']':
		return endOfCommand(s, i)
	}
	if i < len(s) && ' ' <= s[i] && s[i] <= '~' {
		return i + 1
	}
	return i
}

// endOfCommand passes over a link or a title, which a bell or ESC \ ends.
func endOfCommand(s string, i int) int {
	for ; i < len(s); i++ {
		switch rest := s[i:]; {
		case strings.HasPrefix(rest, "^G"):
			return i + len("^G")
		case strings.HasPrefix(rest, `^[\`):
			return i + len(`^[\`)
		case rest[0] == '\a', rest[0] == escape, rest[0] == '\n', strings.HasPrefix(rest, "^["):
			return i
		}
	}
	return i
}
