package anchor

import (
	"slices"
	"strings"
	"unicode"
)

func words(line string) []string {
	const mostBytes = 1500
	return strings.FieldsFunc(line[:min(len(line), mostBytes)], func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var (
	stockWords = strings.Fields(`if else elif for while do end switch case default break continue pass return try catch except
		finally throw raise new err error Error Exception ok nil null None undefined true false True False this self public private
		static final void const let var func function def async await export Override Test div`)
	// Any new file may begin with the line that another has just lost.
	importWords = strings.Fields("import from use using include package require")
)

// weight is how much a line says, in letters: "return nil" has none.
func weight(line string) (letters int) {
	for i, word := range words(line) {
		if i == 0 && slices.Contains(importWords, word) || word == "require" && strings.Contains(line, "require(") {
			return 0
		}
		if !slices.Contains(stockWords, word) {
			letters += len(word)
		}
	}
	return letters
}

// likeness is 1 for lines that differ only in indentation. Otherwise it is less: the share of their words' letters
// that they have in common, where the shorter side counts most, as an edit often only adds.
func likeness(a, b []string) float64 {
	if slices.EqualFunc(a, b, func(x, y string) bool { return strings.TrimSpace(x) == strings.TrimSpace(y) }) {
		return 1
	}
	unmatched := map[string]int{}
	var inA, inB, shared int
	for _, line := range a {
		for _, word := range words(line) {
			unmatched[word]++
			inA += len(word)
		}
	}
	for _, line := range b {
		for _, word := range words(line) {
			if inB += len(word); unmatched[word] > 0 {
				unmatched[word]--
				shared += len(word)
			}
		}
	}
	return float64(4*shared) / float64(3*min(inA, inB)+max(inA, inB)+1)
}
