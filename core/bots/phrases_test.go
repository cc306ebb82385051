package bots

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, label string
		match, covers  bool
	}{
		{"done", "done", true, true},
		{"done", "done now", false, false},
		{"done", "dome", false, false},
		{"*", "", false, false},
		{"# file(s) read", "1 file read", true, true},
		{"# file(s) read", "1,200 files read", true, true},
		{"# file(s) read", "wrong files read", false, false},
		{"open (#)", "open (3)", true, true},
		{"at #", "at deadbeef", true, true},
		{"at #", "at face", false, false},
		{"wait * before *", "wait 5 minutes before asking", true, true},
		{"wait * before *", "wait 5 minutes, as the lock leaks, before asking", true, false},
		{"wait * before *", "wait 5 minutes", false, false},
		{"wait * # minutes", "wait about 5 minutes", true, true},
		{"no bugs*", "no bugs", true, true},
		{"no bugs*", "no bugs, the lock leaks", true, false},
		{"no bugs*", "no bugs except the leak", true, false},
		{"no bugs*", "no bugs in a line that was cut…", true, false},
		{"no bugs*", "no bugs" + strings.Repeat(" word", 17), true, false},
	} {
		assert.Equal(t, c.match, phrases{c.pattern}.match(c.label), "%s matches %s", c.pattern, c.label)
		assert.Equal(t, c.covers, phrases{c.pattern}.covers(c.label), "%s covers %s", c.pattern, c.label)
	}
}
