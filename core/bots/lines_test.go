package bots

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNamesLine(t *testing.T) {
	for said, want := range map[string]bool{
		"It leaks at `src/a.js:10`.":                         true,
		"See [this](https://x.example/a/b/blob/1a2/a.js#L4)": true,
		"See https://x.example/a/b/blob/1a2/a.js":            false,
		"Built at 10:02, in 1.5:30, from a.js: 10 files":     false,
		"Note:10 of a.js:main":                               false,
	} {
		assert.Equal(t, want, NamesLine(said), said)
	}
}
