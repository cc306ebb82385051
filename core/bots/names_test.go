package bots

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOf(t *testing.T) {
	const filler = "## Report\n\nOne.\nTwo.\n"
	for text, want := range map[string]Names{
		"See [CVE-2026-1001](https://nvd.example/1), cve-2026-7.":     {"CVE-2026-1001", "CVE-2026-7"},
		filler + "GHSA-cfgh-jmpq-rvwx and RUSTSEC-2026-0001":          {"GHSA-CFGH-JMPQ-RVWX", "RUSTSEC-2026-0001"},
		filler + "Advisory 12, alert #7, https://x.example/vuln/9":    {"advisory 12", "alert 7", "https://x.example/vuln/9"},
		"`parse` fails in \"adds an item\" at src/a.js:10":            {"adds an item", "parse", "src/a.js:10"},
		"https://github.com/a/b/blob/1a2b3c4/a.js#L4":                 {"a.js#L4"},
		"## Failed tests\n\nOne.\nTwo.\nTestCart, cart::adds, test_1": {"TestCart", "cart::adds", "test_1"},

		filler + "`parse` fails in TestCart at a.js:10":                          nil,
		"Built `1a2b3c4` in `12s` at 10:02 on 2026-01-05, `+3 KB`, 4 issues":     nil,
		"Tests: <a href=\"x\">log</a> https://ci.example/test_run/12, re-run it": nil,
	} {
		assert.Equal(t, want, NamesIn(text), text)
	}
}

func TestFindings(t *testing.T) {
	assert.Equal(t, Names{"CVE-2026-1", "a.js:10"}, FindingsNamedIn("## Review\n\nOne.\nTwo.\n`parse` has CVE-2026-1 at `a.js:10`."))
}

func TestDiffers(t *testing.T) {
	assert.True(t, Names{"a", "b"}.Differs(Names{"a", "c"}))
	assert.False(t, Names{"a", "b"}.Differs(Names{"a"}))
	assert.False(t, Names{}.Differs(Names{"a"}))
}

func TestAddressees(t *testing.T) {
	for body, want := range map[string]string{
		"<!-- reply -->\n> @bot why?\n\n`@Maya` because, says @lee.\n@kim": "@lee @maya",
		"**Claude finished @maya's task**":                                 "@maya",
		"## Review\n\n@maya":                                               "",
	} {
		assert.Equal(t, want, Addressees(body), body)
	}
}
