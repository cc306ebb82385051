// Package bots knows the bots that post on pull requests, and takes the Markdown of any post apart: its suggestion, its
// severity, the findings buried in it, and what is left once noise and hidden text are gone.
//
// A bot with rules of its own has one file, named after it, with all that we know of it. The others are in others.go.
package bots

import (
	"cmp"
	"iter"
	"slices"
	"strings"
)

// table has the bots that can be asked for a review first, in the order in which messages name them.
var table []Bot

// Some layouts consult the table, so Go would find a cycle in an initialiser.
func init() {
	table = slices.Concat([]Bot{
		copilot, codeRabbit, codex, bugbot, greptile, gemini, qodo, kilo, devin, sourcery, claude,
		cubic, macroscope, seer, codeAnt, gitar, amazonQ, vercel, codacy, codeScanning, sonar,
	}, plainBots, reporters)
}

// Bot is all that identifies a bot. Logins, handles, aliases and checks are in lower case.
type Bot struct {
	Name   string
	Logins []string // without "[bot]"; the first is its usual one
	// Account is the one form of its logins, where a filter by author must take them for the same.
	Account string
	// Trusted says that its comments count as a collaborator's do. Any app can comment on a public repository.
	Trusted bool
	layout  *layout  // nil for one that may post both reports and real reviews
	Handles []string // the first word of a command to it
	// Satisfied lists the hidden markers by which its reply says that a thread needs nothing more.
	Satisfied []string

	// Checks names the checks by which it reviews. Its app may post others, which are ordinary checks.
	Checks []string
	// done is for a bot whose check is green or neutral also when it has not reviewed. It holds the titles which say
	// that it has. For any other bot, only success says so.
	done phrases
	// checksInActions is set for a bot whose own check is a job. For any other, a job of that name is the project's.
	checksInActions bool

	// The rest is for a bot that can be asked for a review and waited for.

	Aliases          []string // what users call it, usual name first, and other logins whose reviews count as its own
	Command          string   // the comment that asks it; without one it is asked like a person
	Reacts           bool     // it shows 👀 while it runs, and 👍 in place of a clean review
	IsAskedByMention bool     // its handle alone asks it too
}

// All yields the bots in the order of the table.
func All() iter.Seq[Bot] { return slices.Values(table) }

// WithLogin takes a login in any case, with or without "[bot]". It gives the zero Bot for one that is not known.
// A person may hold such a login too, so the caller must know that the account is a bot.
func WithLogin(login string) Bot {
	login = bare(login)
	for i := range table {
		if slices.Contains(table[i].Logins, login) {
			return table[i]
		}
	}
	return Bot{}
}

// IsTrusted takes a login as WithLogin does.
func IsTrusted(login string) bool { return WithLogin(login).Trusted }

// IsHandle reports whether a word in lower case starts a command to some bot.
func IsHandle(word string) bool {
	return slices.ContainsFunc(table, func(b Bot) bool { return slices.Contains(b.Handles, word) })
}

// Account gives every spelling of a login, a person's or a bot's, one form.
func Account(login string) string {
	login = bare(strings.TrimPrefix(login, "@"))
	b := WithLogin(login)
	if b.Account != "" {
		return b.Account
	}
	return login
}

// Reviewers yields the bots that can be asked for a review.
func Reviewers() iter.Seq[Bot] {
	return func(yield func(Bot) bool) {
		for i := range table {
			if table[i].Aliases != nil && !yield(table[i]) {
				return
			}
		}
	}
}

// ReviewerNamed finds one of Reviewers by its usual login or an alias, in any spelling.
func ReviewerNamed(name string) (Bot, bool) {
	name = bare(strings.TrimPrefix(name, "@"))
	for b := range Reviewers() {
		if name == b.Login() || slices.Contains(b.Aliases, name) {
			return b, true
		}
	}
	return Bot{}, false
}

// Reviewing finds the bot of a login or an alias, if it can be asked for a review or reviews by a check.
func Reviewing(login string) (Bot, bool) {
	if b := WithLogin(login); b.Aliases == nil && b.Checks != nil {
		return b, true
	}
	return ReviewerNamed(login)
}

func bare(login string) string { return strings.TrimSuffix(strings.ToLower(login), "[bot]") }

// Login is the usual one, or "" for a bot that has none.
func (b Bot) Login() string { return cmp.Or(b.Logins...) }
