package bots

import (
	"regexp"
	"slices"
	"strings"
)

// This file knows the texts that only approve or thank, and so are no feedback. All of a text must match: one word
// more, a question mark or an unknown emoji makes it a text like any other.

// courtesies leaves out "OK", "yes" and "sure", which may be the go-ahead for something that we have offered to do.
var courtesies = []string{
	"lgtm", "sgtm", "looks good", "looks good to me", "looks great", "sounds good", "makes sense", "all good", "approved", "ship it",
	"thanks", "thank you", "thx", "ty", "many thanks", "thanks a lot", "thank you very much", "thanks for the fix", "thanks for fixing",
	"understood", "got it", "noted", "acknowledged", "agreed",
	"great", "perfect", "nice", "awesome", "excellent", "well done", "good job", "great job", "good work", "great work", "nice work",
	"+1", ":+1:", ":thumbsup:", ":shipit:", ":tada:", ":rocket:", ":heart:", ":pray:", ":clap:", ":white_check_mark:",
}

const (
	emoji       = "👍🎉🚀❤🙏👏✅🙌💯"
	punctuation = ".,!;-–—*_`"
	// modifiers change only how an emoji looks.
	modifiers = "\ufe0f🏻🏼🏽🏾🏿"
	mostBytes = 200
	mostWords = 4 // in one of courtesies
)

var mention = regexp.MustCompile(`\B@[\w-]+(/[\w-]+|\[bot\])?:?`)

// IsCourtesy reports whether text has nothing but mentions, approving courtesies and approving emoji. A mention alone is a call.
func IsCourtesy(text string) bool {
	if len(text) > mostBytes {
		return false
	}
	words := courtesyWordsOf(mention.ReplaceAllString(strings.ToLower(text), " "))
	if len(words) == 0 {
		return false
	}
	for len(words) > 0 {
		length := phraseAtStart(words)
		if length == 0 {
			return false
		}
		words = words[length:]
	}
	return true
}

func courtesyWordsOf(text string) (words []string) {
	var spaced strings.Builder
	for _, r := range text {
		if strings.ContainsRune(emoji, r) {
			spaced.WriteString(" +1 ")
		} else if !strings.ContainsRune(modifiers, r) {
			spaced.WriteRune(r)
		}
	}
	for word := range strings.FieldsSeq(spaced.String()) {
		word = strings.Trim(word, punctuation)
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}

// phraseAtStart returns the number of words in the longest phrase with which words start, or 0.
func phraseAtStart(words []string) int {
	for length := min(len(words), mostWords); length > 0; length-- {
		if slices.Contains(courtesies, strings.Join(words[:length], " ")) {
			return length
		}
	}
	return 0
}
