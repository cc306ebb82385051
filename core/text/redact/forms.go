package redact

import (
	"slices"
	"strings"
)

var (
	gitHubMarks = []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_"}
	otherMarks  = []string{"glpat-", "xoxb-", "xoxp-", "sk_live_", "pypi-AgE"}
	// Ordinary names start so too, so these need more length, and the second kind a capital.
	cloudPrefixes    = []string{"AKIA", "ASIA", "AIza"}
	registryPrefixes = []string{"npm_", "sk-", "hf_", "dckr_"}

	schemes = []string{"bearer", ": basic", ": token", "--token", "--password"}
	keys    = []string{
		"token", "secret", "password", "passwd", "_key", "-key", "apikey", "&sig", "?sig", "signature", "credential", "_auth",
	}
	// What follows "Bearer" in a message about it.
	aboutBearer = []string{"token", "tokens", "auth", "authentication", "authorization", "scheme", "header", "realm", "error", "or", "and"}
)

// isDottedToken knows the tokens that may go on after a dot: a JSON Web Token, and GitHub's.
func isDottedToken(word string) bool {
	return len(word) >= 20 && strings.HasPrefix(word, "eyJ") || hasAny(strings.HasPrefix, word, gitHubMarks)
}

func isToken(word string) bool {
	switch {
	case len(word) < 12:
		return false
	case hasAny(strings.Contains, word, gitHubMarks), hasAny(strings.Contains, word, otherMarks):
		return true
	case hasAny(strings.HasPrefix, word, cloudPrefixes) && len(word) >= 20:
		return true
	}
	return hasAny(strings.HasPrefix, word, registryPrefixes) && len(word) >= 32 && word != strings.ToLower(word)
}

// isBearers reports whether word, however short, is the token of "Bearer …".
func isBearers(before, word string) bool {
	spaced := strings.TrimRight(before, `\"'+/`)
	name := strings.TrimRight(spaced, " \t")
	return name != spaced && strings.HasSuffix(lowerEnd(name), "bearer") && !slices.Contains(aboutBearer, strings.ToLower(word))
}

// isNamed knows "API_KEY=…" and `"password": "…"`, but not "Unexpected token: identifier".
func isNamed(before, value string, hasDigit bool) bool {
	name := strings.TrimRight(before, `\"' :=`)
	between := before[len(name):]
	if len(value) < 6 || between == "" || strings.Contains(between, "::") || strings.Contains(between, "==") {
		return false
	}
	name = lowerEnd(name)
	looksMadeUp := len(value) >= 8 && hasDigit
	if hasAny(strings.HasSuffix, name, schemes) && (looksMadeUp || len(value) >= 16) {
		return true
	}
	return hasAny(strings.HasSuffix, name, keys) && (between == "=" || looksMadeUp && strings.ContainsAny(between, ":="))
}

// lowerEnd is enough of s to hold any of keys and schemes.
func lowerEnd(s string) string { return strings.ToLower(s[max(0, len(s)-16):]) }

func hasAny(has func(s, part string) bool, s string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return has(s, part) })
}
