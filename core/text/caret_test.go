package text

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMayBeRewritten(t *testing.T) {
	for _, code := range []string{`"\^[[31m"`, `"^[[0m"`, `"^[]0;title"`, `x == "^["`, `['^[']`, `split("^A")`, `"\^@"`, `say("ding^G")`} {
		assert.True(t, MayHaveCaretNotation(code, ""), code)
	}
	for _, code := range []string{`/^[a-z]+$/`, `"^[[:alpha:]]"`, `/^\d+/`, `[^A-Z]`, `[^\n]`, `r"^TODO"`, `a ^ b`, `"^1.2.0"`} {
		assert.False(t, MayHaveCaretNotation(code, ""), code)
	}
	assert.False(t, MayHaveCaretNotation("y = x^MASK + 1", "y = x^MASK"), "the file has it too")
}

func TestReplyDigest(t *testing.T) {
	assert.Equal(t, ReplyDigest("a\r\n\x1b[0m \\u001b\n"), ReplyDigest(`a`+"\n"+`^[[0m \^[`))
	assert.NotEqual(t, ReplyDigest("+1"), ReplyDigest("-1"))
}

func TestCameBackAs(t *testing.T) {
	assert.True(t, CameBackAs("a\r\n\x1b[0m \\u001b \u0085\n", `a`+"\n"+`^[[0m \^[ ^E`))
	assert.True(t, CameBackAs(`C:\new \u001b`, `C:\new \u001b`))
	for _, pair := range [][2]string{{`use \d`, `use d`}, {`a\\b`, `a\b`}, {`\^[`, `^[`}, {"x^A", "x^B"}, {"a\tb", "ab"}, {"Done", "Done."}} {
		assert.False(t, CameBackAs(pair[0], pair[1]) || CameBackAs(pair[1], pair[0]), pair)
	}
}

func FuzzCaret(f *testing.F) {
	f.Add("<html>^[")
	f.Fuzz(func(t *testing.T, s string) {
		assert.False(t, MayHaveCaretNotation(s, s))
		assert.NotEmpty(t, ReplyDigest(s))
	})
}
