package bots

import (
	"strings"

	"copilot-review-reader/core/text/markdown"
)

// stamps are the lines that bots add to a comment of their own, or post as a reply, once it has been dealt with.
var stamps = phrases{
	"addressed in #", "addressed in commit(s) #", "addressed in commits # to #", "resolved in #", "resolved in commit #",
	"confirmed as addressed by @*", "review thread resolved", "no longer relevant as of #",
}

// WithoutStamps is a bot's text without the first and last lines by which it marks its own comment as dealt with.
func WithoutStamps(text string) string {
	for {
		end := strings.LastIndexByte(text, '\n')
		first, rest, _ := strings.Cut(text, "\n")
		switch {
		case isStamp(text[end+1:]):
			text = strings.TrimSpace(text[:end+1])
		case isStamp(first):
			text = strings.TrimSpace(rest)
		default:
			return text
		}
	}
}

func isStamp(line string) bool { return stamps.covers(markdown.Flat(line).Label()) }
