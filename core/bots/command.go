package bots

import (
	"slices"
	"strings"
)

const maxCommandLength = 300

// Words that may follow a bot's handle without saying anything about the code.
var commandWords = []string{
	"review", "re-review", "rereview", "full", "incremental", "run", "summary", "summarize", "guide", "title", "help",
	"pause", "resume", "resolve", "dismiss", "approve", "ignore", "configuration", "autofix", "rebase", "recreate",
	"generate", "docstrings", "sequence", "diagram", "rate", "limit",
	"please", "pls", "can", "could", "you", "do", "a", "the", "this", "pr", "pull", "request", "again", "now",
	"latest", "changes", "thanks",
}

// isBotCommand reports whether a body only sets one or more bots to work.
func isBotCommand(body string) bool {
	if len(body) > maxCommandLength {
		return false
	}
	addressed := false
	for word := range strings.FieldsSeq(body) {
		word = strings.ToLower(strings.Trim(word, ".,!?:`"))
		switch {
		case IsHandle(word):
			addressed = true
		case word == "" && addressed: // as in "@codeant-ai : review"
		case !addressed || !slices.Contains(commandWords, word):
			return false
		}
	}
	return addressed
}
