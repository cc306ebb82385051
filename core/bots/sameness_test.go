package bots

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhenTwoTextsSayTheSame(t *testing.T) {
	for _, c := range []struct {
		a, b              string
		forBot, forPerson bool
	}{
		{"Add  a\ntest.", "Add a test.", true, true},
		{"fix 1", "fix 2", true, false},
		{"revert 1a2b3c4", "revert 5d6e7f8", true, false},
		{"Built in 3s on Jan 5, 10:02 AM", "Built in 41s on Feb 6, 11:00 PM", true, false},
		{"At 2026-01-05T10:02", "At 2026-02-06T11:00", true, false},
		{"See https://ci.test/1", "See https://ci.test/other", true, false},
		{"Use utf8", "Use utf16", false, false},
		{"Rename T1", "Rename T2", false, false},
		{"It is defaced", "It is effaced", false, false},
		{"Leak at `src/a.js:10`", "Leak at `src/a.js:20`", false, false},
		{"https://x.test/blob/1a2b3c4/a.js", "https://x.test/blob/5d6e7f8/a.js", true, false},
		{"https://x.test/blob/1a2b3c4/a.js", "https://x.test/blob/1a2b3c4/b.js", false, false},
		{"@codex review 1a2b3c4 at 10:02", "@codex review 5d6e7f8 at 11:30", true, true},
		{"@cursor run (2026-01-05)", "@cursor run (2026-02-06)", true, true},
		{"@codex review part 1", "@codex review part 2", true, false},
		{"@codex review 1234567", "@codex review 7654321", true, false},
		{"@codex revert 1a2b3c4", "@codex revert 5d6e7f8", true, false},
		{"@maya review 1a2b3c4", "@maya review 5d6e7f8", true, false},
	} {
		isSame := func(byBot bool) bool { return Normalised(c.a, byBot) == Normalised(c.b, byBot) }
		assert.Equal(t, []bool{c.forBot, c.forPerson}, []bool{isSame(true), isSame(false)}, c.a)
	}
}

func TestTheTopicsOfABotsComment(t *testing.T) {
	for source, want := range map[string][]string{
		"<!-- lint {\"run\": 1} -->\n\n> A quote.\n\n## Found 3 issues": {"marker lint", "title found # issues"},
		"<!-- run " + strings.Repeat("a1", 20) + " 1a2b3c4 -->":         {"marker run # 1a2b3c4"},
		"**Part 1 of 2**":          {"title part 1 of #"},
		"<h2>3 in src/1.js</h2>":   {"title # in src/1.js"},
		"@maya Done.":              {"answer"},
		"Plain words.\n\n# Later":  nil,
		"<!-- -->\n\nPlain words.": nil,
	} {
		assert.Equal(t, want, Topics(source), source)
	}
}

func TestAStampIsNoPartOfWhatABotSaid(t *testing.T) {
	assert.Equal(t, "It leaks.", WithoutStamps("✅ Resolved in 1a2b3c4\n\nIt leaks.\n\n✅ Addressed in commit 5d6e7f8"))
	assert.Empty(t, WithoutStamps("Review thread resolved."))
}
