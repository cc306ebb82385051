package joblog

import (
	"strings"

	"copilot-review-reader/core/text"
)

func unindented(s string) string {
	for s != "" && (s[0] == ' ' || s[0] == '\t') {
		s = s[1:]
	}
	return s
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
	if len(s) < 20 || s[4] != '-' || s[10] != 'T' || s[13] != ':' || !text.IsDigit(s[0]) {
		return s
	}
	if end := text.Skip(s, 20, text.IsDigit); s[19] == '.' && end < len(s) && s[end] == 'Z' {
		return strings.TrimPrefix(s[end+1:], " ")
	} else if s[19] == 'Z' {
		return strings.TrimPrefix(s[20:], " ")
	}
	return s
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
		s = before + strings.TrimPrefix(rest[text.Skip(rest, 0, text.IsLetter):], "]")
	}
	words := unindented(s)
	if isPytestHeading(words) {
		return "_" + strings.Trim(words, "_") + "_"
	}
	if text.HasAnyPrefix(words, "+", "-", "^", "|") || strings.Contains(words[:min(len(words), 10)], " |") {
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

const longestWord = 200

// withoutCutWord ends a line that was cut before the filter saw it, as the start of a secret does not look like one.
func withoutCutWord(s string) string {
	end := max(strings.LastIndexByte(s, ' '), len(s)-longestWord)
	if end <= 0 {
		return s
	}
	return strings.ToValidUTF8(s[:end], "")
}
