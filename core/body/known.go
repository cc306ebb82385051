package body

import (
	"slices"
	"strings"
)

// IsKnownBot reports whether a bot's login, with or without "[bot]", is one that we know by name.
// A person may hold such a login too, so the caller must know that the account is a bot.
func IsKnownBot(login string) bool { return knownBot(login) != nil }

func knownBot(login string) *bot {
	login = strings.TrimSuffix(strings.ToLower(login), "[bot]")
	for _, b := range bots {
		if slices.Contains(b.logins, login) {
			return b
		}
	}
	return nil
}

func botNamed(login string) *bot {
	if b := knownBot(login); b != nil {
		return b
	}
	return &anyBot
}
