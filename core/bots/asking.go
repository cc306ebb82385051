package bots

import (
	"slices"
	"strings"
)

// ReviewerNames lists what the bots can be called.
func ReviewerNames() (names []string) {
	for b := range Reviewers() {
		names = append(names, b.Aliases[0])
	}
	return names
}

// AskedIn returns the bots that a comment asks for a review, as "@codex review" or "@coderabbitai full review" do.
// "CodeRabbit review is addressed" and "@codex address review feedback" ask for none, and none would ever come.
func AskedIn(said string) (asked []Bot) {
	if b, isBot := ReviewerNamed(strings.Trim(said, ".! \r\n")); isBot && b.IsAskedByMention && strings.Contains(said, "@") {
		return []Bot{b}
	}
	inFence := false
	for line := range strings.Lines(strings.ToLower(said)) {
		words := strings.Fields(line)
		if len(words) > 0 && (strings.HasPrefix(words[0], "```") || strings.HasPrefix(words[0], "~~~")) {
			inFence = !inFence
		}
		if len(words) < 2 || inFence || strings.HasPrefix(words[0], ">") {
			continue
		}
		for i, word := range words {
			handle, isMention := strings.CutPrefix(word, "@")
			b, isBot := ReviewerNamed(handle)
			// Only Bugbot listens without a mention. Its command may be followed by an option such as verbose=true.
			isBare := i == 0 && !strings.HasPrefix(b.Command, "@") && (len(words) == 2 || strings.Contains(words[2], "="))
			if isBot && b.Command != "" && (isMention || isBare) && startsWithCommand(words[i+1:]) {
				asked = append(asked, b)
			}
		}
	}
	return asked
}

func startsWithCommand(words []string) bool {
	for _, word := range words {
		word = strings.Trim(word, ".,!?")
		if !slices.Contains([]string{"full", "please", "pls", "can", "could", "you"}, word) {
			return word == "review" || word == "run"
		}
	}
	return false
}
