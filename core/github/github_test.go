package github

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/host"
)

func TestParseRemote(t *testing.T) {
	for _, url := range []string{
		"https://github.com/acme/widgets", "https://me:secret@GitHub.com/acme/widgets.git/", "git@github.com:acme/widgets.git",
		"ssh://git@ssh.github.com:443/acme/widgets.git", "github.com:/acme/widgets", "git://www.github.com/acme/widgets",
	} {
		repo, _, ok := parseRemote(url)
		assert.True(t, ok, url)
		assert.Equal(t, Repo{"github.com", "acme", "widgets"}, repo, url)
	}
	for _, url := range []string{"", "../widgets", "/srv/git/widgets", "C:/acme/widgets", "file:///acme/widgets", "https://github.com/a/b/c", "https://github.com/{owner}/x", "-x:a/b"} {
		_, _, ok := parseRemote(url)
		assert.False(t, ok, url)
	}
}

func TestMayBeRewritten(t *testing.T) {
	for _, code := range []string{`"\^[[31m"`, `"^[[0m"`, `"^[]0;title"`, `x == "^["`, `['^[']`, `split("^A")`, `"\^@"`, `say("ding^G")`} {
		assert.True(t, MayBeRewritten(code, ""), code)
	}
	for _, code := range []string{`/^[a-z]+$/`, `"^[[:alpha:]]"`, `/^\d+/`, `[^A-Z]`, `[^\n]`, `r"^TODO"`, `a ^ b`, `"^1.2.0"`} {
		assert.False(t, MayBeRewritten(code, ""), code)
	}
	assert.False(t, MayBeRewritten("y = x^MASK + 1", "y = x^MASK"), "the file has it too")
}

func TestReplyDigest(t *testing.T) {
	assert.Equal(t, replyDigest("a\r\n\x1b[0m \\u001b\n"), replyDigest(`a`+"\n"+`^[[0m \^[`))
	assert.NotEqual(t, replyDigest("+1"), replyDigest("-1"))
}

func TestCameBackAs(t *testing.T) {
	assert.True(t, cameBackAs("a\r\n\x1b[0m \\u001b \u0085\n", `a`+"\n"+`^[[0m \^[ ^E`))
	assert.True(t, cameBackAs(`C:\new \u001b`, `C:\new \u001b`))
	for _, pair := range [][2]string{{`use \d`, `use d`}, {`a\\b`, `a\b`}, {`\^[`, `^[`}, {"x^A", "x^B"}, {"a\tb", "ab"}, {"Done", "Done."}} {
		assert.False(t, cameBackAs(pair[0], pair[1]) || cameBackAs(pair[1], pair[0]), pair)
	}
}

func FuzzAddresses(f *testing.F) {
	f.Add("https://github.com/acme/widgets/pull/7/files")
	f.Add("#7")
	f.Fuzz(func(t *testing.T, s string) {
		if ref, ok := ParseRef(s); ok {
			assert.Positive(t, ref.Number)
			assert.NotRegexp(t, `[^\w.-]`, ref.Host+ref.Owner+ref.Name)
		}
	})
}

func FuzzResponse(f *testing.F) {
	f.Add("HTTP/2.0 200 OK\r\nRetry-After: 1\r\n\r\n{\"data\":{}}")
	f.Add("HTTP/1.1 502 Bad Gateway\n\n<html>^[")
	f.Fuzz(func(t *testing.T, out string) {
		r, failure := readResponse(login{hostname: dotCom}, time.Time{}, host.Output{Stdout: out}, nil)
		assert.True(t, failure != nil || r.status/100 == 2 && r.body.Exists())
		assert.False(t, MayBeRewritten(out, out))
		assert.NotEmpty(t, replyDigest(out))
	})
}
