package joblog

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

func isDigit(b byte) bool  { return b-'0' < 10 }
func isUpper(b byte) bool  { return b-'A' < 26 }
func isLower(b byte) bool  { return b-'a' < 26 }
func isLetter(b byte) bool { return (b|0x20)-'a' < 26 }
func isAlnum(b byte) bool  { return isLetter(b) || isDigit(b) }

// skip returns the first index from i on whose byte does not fit.
func skip(s string, i int, fits func(byte) bool) int {
	for i < len(s) && fits(s[i]) {
		i++
	}
	return i
}

func unindented(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if s != "" && s[0] == prefix[0] && strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

func containsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// withoutTimestamp removes the runner's "2026-01-02T03:04:05.1234567Z ", and the carriage return of Windows.
func withoutTimestamp(s string) string {
	s = strings.TrimSuffix(strings.TrimPrefix(s, "\ufeff"), "\r")
	if len(s) < 20 || s[4] != '-' || s[10] != 'T' || s[13] != ':' || !isDigit(s[0]) {
		return s
	}
	if end := skip(s, 20, isDigit); s[19] == '.' && end < len(s) && s[end] == 'Z' {
		return strings.TrimPrefix(s[end+1:], " ")
	} else if s[19] == 'Z' {
		return strings.TrimPrefix(s[20:], " ")
	}
	return s
}

func isClean(s string) bool {
	for i := range len(s) {
		if b := s[i]; b-' ' > '~'-' ' && b != '\t' || b == '^' {
			return false
		}
	}
	return true
}

// appendClean appends s less terminal codes, invisible characters and bad UTF-8. Old gh writes ESC as "^[".
func appendClean(out []byte, s string) []byte {
	for i := 0; i < len(s); {
		switch b := s[i]; {
		case b == 0x1b:
			i = endOfEscape(s, i+1)
		case b == '^' && isCaretEscape(s[i:]):
			i = endOfEscape(s, i+2)
		case b-' ' <= '~'-' ' || b == '\t':
			out = append(out, b)
			i++
		case b < utf8.RuneSelf:
			if i++; b == '\r' && i < len(s) {
				out = append(out, ' ')
			}
		default:
			r, size := utf8.DecodeRuneInString(s[i:])
			isSymbol := r >= 0x2070 && r < 0xfe00
			if size > 1 && (isSymbol || r > 0x9f && !unicode.Is(unicode.Cf, r)) {
				out = append(out, s[i:i+size]...)
			}
			i += size
		}
	}
	return out
}

// isCaretEscape tells "^[[31m" from the patterns "^[a-z]" and "^[[:alpha:]]".
func isCaretEscape(s string) bool {
	return strings.HasPrefix(s, "^[[") && !strings.HasPrefix(s, "^[[:") || hasAnyPrefix(s, "^[]8;", "^[(B")
}

func endOfEscape(s string, i int) int {
	if i >= len(s) {
		return i
	}
	switch s[i] {
	case '[':
		i = skip(s, i+1, func(b byte) bool { return b >= '0' && b <= '?' })
	case '(', ')':
		i++
	case ']': // a link or a title, which a bell or ESC \ ends
		for ; i < len(s); i++ {
			if s[i] == '\a' || s[i] == 0x1b || strings.HasPrefix(s[i:], "^[") {
				return i
			} else if strings.HasPrefix(s[i:], "^G") {
				return i + 2
			}
		}
	}
	if i < len(s) && s[i] >= utf8.RuneSelf {
		return i
	}
	return min(i+1, len(s))
}

// cutMarker splits "##[error]text" into "error" and "text".
func cutMarker(s string) (marker, text string) {
	if rest, ok := strings.CutPrefix(s, "##["); ok {
		if marker, text, ok = strings.Cut(rest, "]"); ok {
			return marker, text
		}
	}
	if rest, ok := strings.CutPrefix(s, "[command]"); ok {
		return "command", rest
	}
	return "", s
}

// squeeze removes inner markers and the spaces that only line up columns. Those of diffs and quoted code stay.
func squeeze(s string) string {
	for {
		before, rest, found := strings.Cut(s, "##[")
		if !found {
			break
		}
		s = before + strings.TrimPrefix(rest[skip(rest, 0, isLetter):], "]")
	}
	words := unindented(s)
	if isPytestHeading(words) {
		return "_" + strings.Trim(words, "_") + "_"
	}
	if hasAnyPrefix(words, "+", "-", "^", "|") || strings.Contains(words[:min(len(words), 10)], " |") {
		return s
	}
	for strings.Contains(words, "   ") {
		words = strings.ReplaceAll(words, "   ", "  ")
	}
	return s[:min(len(s)-len(unindented(s)), 8)] + words
}

// clip keeps the start and the end of a long line.
func clip(s string, most int) string {
	if len(s) <= most {
		return s
	}
	return strings.ToValidUTF8(s[:most*3/4], "") + " … " + strings.ToValidUTF8(s[len(s)-max(0, most/4-len(" … ")):], "")
}
