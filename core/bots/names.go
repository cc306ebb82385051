package bots

import (
	"slices"
	"strings"
	"unicode"
)

// This file finds what a bot's post names. Two posts of one form, such as "Advisory 12" and "Advisory 13", are
// about different things if their names differ. A name never hides a post, so a wrong one loses nothing.

// Names is sorted, and holds each name once.
type Names []string

// Adds reports whether n holds a name that other lacks.
func (n Names) Adds(other Names) bool {
	return slices.ContainsFunc(n, func(name string) bool {
		_, isThere := slices.BinarySearch(other, name)
		return !isThere
	})
}

// Differs reports whether each names something that the other does not. A report that only grows or shrinks does not differ.
func (n Names) Differs(other Names) bool { return n.Adds(other) && other.Adds(n) }

func sorted(names []string) Names {
	slices.Sort(names)
	return slices.Compact(names)
}

// NamesIn returns what a text is about: the advisories and numbered things anywhere in it, and the code, tests and places in
// its opening. A report on tests lists them further down, so there all of the text counts.
func NamesIn(text string) Names {
	const openingLines = 3
	var names []string
	count, isOnTests := 0, false
	for line := range strings.Lines(text) {
		words := tokensOf(line)
		if len(words) == 0 {
			continue
		}
		count++
		isOnTests = isOnTests || count == 1 && slices.ContainsFunc(words, speaksOfTests)
		names = append(names, numberedAmong(words)...)
		if count <= openingLines || isOnTests {
			names = slices.Concat(names, quotedIn(line), placesAmong(words), only(words, isTestName))
		}
	}
	return sorted(names)
}

// FindingsNamedIn returns the advisories, numbered things and places that a text names anywhere.
func FindingsNamedIn(text string) Names {
	var names []string
	for line := range strings.Lines(text) {
		words := tokensOf(line)
		names = append(append(names, numberedAmong(words)...), placesAmong(words)...)
	}
	return sorted(names)
}

// NamesLine reports whether a text names a line of a file anywhere.
func NamesLine(text string) bool { return len(placesAmong(tokensOf(text))) > 0 }

// Addressees returns the mentions in the first line of a body that is no quote and no hidden comment.
func Addressees(body string) string {
	for line := range strings.Lines(body) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, ">") && !(strings.HasPrefix(line, "<!--") && strings.HasSuffix(line, "-->")) {
			mentions := only(tokensOf(strings.ToLower(line)), func(word string) bool { return word[0] == '@' })
			return strings.Join(sorted(mentions), " ")
		}
	}
	return ""
}

func tokensOf(line string) (words []string) {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("[]()<>|*`\"'’,;", r) }) {
		word = strings.Trim(word, "_.:!?")
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

func only(words []string, is func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !is(word) })
}
