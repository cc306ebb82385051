package body

import (
	"slices"
	"strings"

	"copilot-review-reader/core/markdown"
)

var (
	thanks = phrases{
		"*thank*", "*confirmed*", "*verified*", "*understood*", "*acknowledged*", "*got it*", "*noted*", "*agreed*", "*makes sense*",
		"*looks good*", "*lgtm*", "*you're right*", "*resolved*", "*addressed*", "*fixed*", "great*", "perfect*",
	}
	objections = []string{
		"however", "still ", "remains ", "please ", "one more", "another ", "also ", "but ", "unfortunately", "introduce", "new issue", "new bug",
		"not fixed", "not been", "not yet", "not addressed", "not resolved", "n't fix", "n't been", "n't address", "n't resolve", "does not ", "should ", "must ",
	}
	// CodeRabbit adds such a line to its own comment after a push or a reply.
	addressedStamps = phrases{"addressed in commit*", "confirmed as addressed*", "resolved in *", "review thread resolved"}
)

// IsAcknowledgement reports whether a bot's reply, as Read returned it, only takes note. One that follows a reply
// of ours need not say thanks to count.
func IsAcknowledgement(reply string, followsOurs bool) bool {
	lower := strings.ToLower(reply)
	if strings.Contains(lower, "```") || slices.ContainsFunc(objections, func(word string) bool { return strings.Contains(lower, word) }) {
		return false
	}
	labels := labelsOf(markdown.Flat(reply))
	return len(labels) == 0 || thanks.match(labels[0]) || followsOurs && len(reply) <= aSentence
}

// WithoutStamps is a bot's text without the lines by which it marks its own comment as dealt with.
func WithoutStamps(text string) string {
	for {
		rest, last := "", text
		if end := strings.LastIndexByte(text, '\n'); end >= 0 {
			rest, last = text[:end], text[end+1:]
		}
		if !strings.HasPrefix(last, "✅") || !addressedStamps.match(markdown.Flat(last).Label()) {
			return text
		}
		text = strings.TrimSpace(rest)
	}
}
