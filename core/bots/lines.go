package bots

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/text"
)

// NamesLine reports whether a text names a line of a file anywhere, as "a.js:10" or by a link.
func NamesLine(said string) bool {
	endsWord := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[]()<>|*`\"'’,;", r) }
	return slices.ContainsFunc(strings.FieldsFunc(said, endsWord), func(word string) bool {
		_, inCommit, _ := strings.Cut(word, "/blob/")
		file, line, _ := strings.Cut(strings.Trim(word, "_.:!?"), ":")
		isFile := strings.Contains(file, ".") && strings.ContainsFunc(file, unicode.IsLetter)
		return strings.Contains(inCommit, "#L") || isFile && line != "" && text.IsDigit(line[0])
	})
}
