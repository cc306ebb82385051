package reviewer

import (
	"slices"
	"strings"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
)

// Bot is a review bot that can be asked for a review.
type Bot struct {
	Login string
	Name  string
	// Command is the comment that asks it. Copilot has none, as it is asked like a person.
	Command string

	aliases []string // other logins, and what users call it
	checks  []string // how the names of its checks start, in lower case
	reacts  bool     // it shows 👀 while it runs, and 👍 in place of a clean review
}

var bots = []Bot{
	{Login: "copilot-pull-request-reviewer", Name: "Copilot", aliases: []string{"copilot"}, checks: []string{"copilot-pull-request-reviewer"}},
	{Login: "coderabbitai", Name: "CodeRabbit", Command: "@coderabbitai review", aliases: []string{"coderabbit"}, checks: []string{"coderabbit"}},
	{Login: "chatgpt-codex-connector", Name: "Codex", Command: "@codex review", aliases: []string{"codex"}, reacts: true},
	{Login: "cursor", Name: "Bugbot", Command: "bugbot run", aliases: []string{"bugbot", "cursor-com"}, checks: []string{"cursor bugbot", "bugbot"}},
	{Login: "greptile-apps", Name: "Greptile", Command: "@greptile review", aliases: []string{"greptile", "greptileai"}, checks: []string{"greptile"}},
}

// BotNamed takes a login, with or without "[bot]", or a name such as "codex".
func BotNamed(name string) (Bot, bool) {
	name = comment.Account(name)
	i := slices.IndexFunc(bots, func(b Bot) bool { return name == b.Login || slices.Contains(b.aliases, name) })
	if i < 0 {
		return Bot{}, false
	}
	return bots[i], true
}

// BotNames lists what the bots can be called.
func BotNames() (names []string) {
	for _, b := range bots {
		names = append(names, b.aliases[0])
	}
	return names
}

// AskedIn returns the bots that a comment asks for a review, as "@codex review" or "@coderabbitai full review" do.
// "CodeRabbit review is addressed" and "@codex address review feedback" ask for none, and none would ever come.
func AskedIn(said string) (asked []Bot) {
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
			b, isBot := BotNamed(handle)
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
		if word = strings.Trim(word, ".,!?"); !slices.Contains([]string{"full", "please", "pls", "can", "could", "you"}, word) {
			return word == "review" || word == "run"
		}
	}
	return false
}

// BotOf returns the bot whose check c is.
func BotOf(c check.Check) (Bot, bool) {
	name := strings.ToLower(c.Name)
	i := slices.IndexFunc(bots, func(b Bot) bool {
		// A workflow's job can have any name, but Copilot's own check runs in Actions.
		isForeign := c.App == check.Actions && b.Command != ""
		return !isForeign && (b.checks != nil && c.App == b.Login || slices.ContainsFunc(b.checks, func(start string) bool { return strings.HasPrefix(name, start) }))
	})
	if i < 0 {
		return Bot{}, false
	}
	return bots[i], true
}
