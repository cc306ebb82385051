// Package redact is the one filter for plain text that others wrote, such as a title, a check's name or a log.
// It removes what a person would not see, and then hides secrets, so that no hidden character can disguise one.
// Filter a text before cutting it, as half a secret no longer looks like one. The time is linear in the text's length.
package redact

import "strings"

// Line filters a program's words, and makes one line of them with single spaces.
func Line(s string) string { return hideSecrets(oneLine(s)) }

// Name is Line for a name or a title, which a person chose.
func Name(s string) string { return hideSecretsInProse(oneLine(s)) }

func oneLine(s string) string { return strings.Join(strings.Fields(Visible(s)), " ") }

// Prose is Text for what a person wrote, such as a description.
func Prose(s string) string { return hideSecretsInProse(Visible(s)) }

// Text filters a program's output of several lines. Its layout stays, and so does markup, as in "expected Vec<u8>".
func Text(s string) string { return hideSecrets(Visible(s)) }

// HoldsSecret reports whether prose has a token or a key by its known form, or by the name before it. A word that only
// looks random is not enough, as links and hashes have those.
func HoldsSecret(s string) bool {
	s = Visible(s)
	return strings.Contains(s, "PRIVATE KEY-----") || hide(s, scanner{isProse: true, needsSign: true}) != s
}
