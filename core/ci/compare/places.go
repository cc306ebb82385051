package compare

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// This file finds the lines of files that a failure names. An edit above a line shifts its number, but in a file that the
// branch has not changed, another number is another failure.

// place is a line of a file, which is named as the log has it.
type place struct{ file, line string }

var sources = strings.Fields("c cc cpp cxx h hpp m mm cs fs go rs py pyi rb php js jsx mjs cjs ts tsx mts cts vue svelte java kt kts scala groovy gradle " +
	"swift dart ex exs erl hs lua pl t r sh bash ps1 css scss html md rst txt json yml yaml toml xml sql tf proto cmake mk zig")

// lineNumber leaves a column as it is, as that tells findings apart.
func (s *scanner) lineNumber() int {
	if !s.isNumber() {
		return 0
	}
	file := ""
	switch gap, after := s.gap(), s.after(); {
	case s.previous == "" && text.HasAnyPrefix(after, " |", "|", " │"): // quoted code, whose place is named beside it
		return len(s.word)
	case s.previous == "": // ESLint's "12:5 error"
		end := text.Skip(after, 1, text.IsDigit)
		if gap == "" && strings.HasPrefix(after, ":") && end > 1 && text.HasAnyPrefix(after[end:], " ") {
			file = s.file
		}
	case gap == " " && strings.EqualFold(s.previous, "line") && (!s.isExact || strings.Contains(s.before(), `", line`)):
		file = lastFileIn(s.before())
	case gap == ":", gap == "(", gap == ":[":
		if named := lastFileIn(s.before()); strings.HasSuffix(s.line[:s.previousEnd], named) {
			file = named
		}
	}
	if file != "" {
		s.places = append(s.places, place{file, s.word})
	}
	return s.wordIf(file != "")
}

func lastFileIn(said string) string {
	words := strings.FieldsFunc(said, func(r rune) bool { return strings.ContainsRune(" \"'`()[]<>,=:", r) })
	for _, word := range slices.Backward(words) {
		ending := word[strings.LastIndexAny(word, `./\`)+1:]
		if strings.HasSuffix(word, "."+ending) && isOneOf(ending, sources) || isOneOf(ending, []string{"Makefile", "Dockerfile"}) {
			return word
		}
	}
	return ""
}
