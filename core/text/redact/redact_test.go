package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// The made-up token is in two pieces, so that no scanner takes this file for a leak.
const tokenStart, tokenEnd = "gh", "p_q7Zk2LmP9xWv4Rt8"

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		" Fix\r\n the\u2028cart\u2029\ttotal ":         "Fix the cart total",
		"Fix\U000E0049\U000E0067\u200b\u202e it\ufe0f": "Fix it",
		"\x1b[1;31mred\x1b[0m ^[[32mgreen\x00\u009b\a": "red green",
		"\x1b]8;;https://a.example\x1b\\a\x1b]8;;\a":   "a",
		"^[]8;;https://a.example^[\\a^[]8;;^G":         "a",
		"bad \xff\xc3 bytes":                           "bad bytes",
		"uses " + tokenStart + "\u200b" + tokenEnd:     "uses [hidden]",
		"uses " + tokenStart + "\x1b[0m" + tokenEnd:    "uses [hidden]",
		"Bearer\nabc": "Bearer [hidden]",
		"\U0001F3F4\U000E0068\U000E0069\U000E007F hide": "\U0001F3F4 hide",
	} {
		assert.Equal(t, want, Line(text), "%q", text)
	}
}

func TestTextKeepsItsLayout(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\n\tb  c\n":                          "a\n\tb  c\n",
		"10%\r20%\r":                             "10% 20%",
		"a\x1b\nb\x1b[\nc\x1b]0;title\nd\x1b":    "a\nb\nc\nd",
		"a\n" + tokenStart + "\u00ad" + tokenEnd: "a\n[hidden]",
	} {
		assert.Equal(t, want, Text(text), "%q", text)
	}
}

func TestWhatIsDrawnStays(t *testing.T) {
	for _, text := range []string{
		"expected Vec<u8> <!-- here -->", "^[a-z]+ and ^[[:alpha:]]", "⚠\ufe0f Größe 日本語", "👩\u200d💻", "می\u200cخواهم",
		"\U0001F3F4\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
	} {
		assert.Equal(t, text, Line(text))
	}
}

// A filter that read the rest again at each code would not finish these.
func TestLongRuns(t *testing.T) {
	for _, unit := range []string{"\x1b]", "\x1b[1", "^[]8;", "\u200d", "\U000E0067"} {
		assert.Empty(t, Text(strings.Repeat(unit, 1<<20/len(unit))), "%q", unit)
	}
}

func TestHoldsSecret(t *testing.T) {
	for reply, want := range map[string]bool{
		"Use " + tokenStart + tokenEnd + ".":                       true,
		"Set password=hunter2hunter2x9 in it.":                     true,
		"-----BEGIN RSA " + "PRIVATE KEY-----":                     true,
		"Fixed in 5e1f0c2a9b8d7c6e5f4a3b2c1d0e9f8a7b6c5d4e.":       false,
		"See https://docs.example/d/1aB3xY9zQ8wE7rT6yU5iO4pL2kJ0h": false,
		"The Bearer token is now checked, and the key is rotated.": false,
		"It reads `token = process.env.GITHUB_TOKEN` now.":         false,
	} {
		assert.Equal(t, want, HoldsSecret(reply), reply)
	}
}
