package linemap

import "copilot-review-reader/core/text"

// punctuationLikeness is the most that two lines can be alike without a word in common:
// enough to pair them between two paired neighbours, and nowhere else.
const punctuationLikeness = 0.28

// sharedWeight is the weight of the tokens that both bags have, and whether any of those is a word.
func sharedWeight(a, b []token) (shared int, anyWord bool) {
	count := 0
	// Without branches, as the processor cannot foresee which token is the lower.
	for i, j := 0, 0; i < len(a) && j < len(b); {
		x, y := a[i], b[j]
		count += oneIf(x == y)
		shared += oneIf(x == y) * x.weight()
		i += oneIf(x <= y)
		j += oneIf(x >= y)
	}
	return shared, shared > count*punctuationWeight
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// likeness runs from 0 for lines with nothing in common to 1 for lines with the same tokens.
// It is the share of their tokens' weight that they have in common.
// It leans towards the shorter line, because edits often only add to a line or only take from it.
func (a bag) likeness(b bag) float64 {
	const shorterShare = 0.65
	shared, anyWord := sharedWeight(a.tokens, b.tokens)
	if shared == 0 {
		return 0
	}
	likeness := float64(shared) / (shorterShare*float64(min(a.weight, b.weight)) + (1-shorterShare)*float64(max(a.weight, b.weight)))
	if !anyWord && likeness > punctuationLikeness && (a.hasWord() || b.hasWord()) {
		return punctuationLikeness
	}
	return likeness
}

func (a bag) hasWord() bool { return a.weight > len(a.tokens)*punctuationWeight }

// substance counts the letters of a line that are not in stock words, and stops at enough.
// It tells a line that would hardly be written twice from one like "return nil".
func substance(line string, enough int) int {
	line = line[:min(len(line), maxComparedBytes)]
	letters := 0
	for i := 0; i < len(line) && letters < enough; i++ {
		start := i
		for i < len(line) && (isLetter(line[i]) || text.IsDigit(line[i]) || line[i] >= 0xE0) {
			i++
		}
		if i > start && !isStockWord(line[start:i]) {
			letters += i - start
		}
	}
	return letters
}

func isStockWord(word string) bool {
	switch word {
	case "if", "else", "elif", "then", "fi", "for", "while", "do", "done", "end", "begin",
		"switch", "case", "default", "break", "continue", "pass", "return",
		"try", "catch", "except", "finally", "throw", "raise", "Exception", "err", "error", "Ok", "ok",
		"nil", "null", "NULL", "nullptr", "None", "undefined", "true", "false", "True", "False",
		"this", "self", "public", "private", "Override", "Test", "div":
		return true
	}
	return false
}
