package anchor

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

func TestWhatAnExactHunkSettles(t *testing.T) {
	// Each letter is a line. The comment was on x, in line 4.
	for name, c := range map[string]struct {
		hunk, current string
		settles       bool
	}{
		"unchanged":                   {"abcx", "abcxd", true},
		"unchanged, with another x":   {"abcx", "abcxdx", true},
		"shifted":                     {"abcx", "nabcx", true},
		"shifted, with another x":     {"abcx", "nabcxdx", false},
		"the whole hunk twice":        {"abcx", "abcxabcx", false},
		"under other lines":           {"abcx", "abnx", false},
		"shifted, and quoted alone":   {"x", "nabcx", false},
		"shifted to the file's start": {"abcx", "x", false},
	} {
		line := strings.Index(c.current, "x") + 1
		hunk := linemap.Excerpt{FirstLine: 5 - len(c.hunk), Lines: strings.Split(c.hunk, "")}
		exact := linemap.Placement{Lines: text.Range{Start: line, End: line}, Anchor: model.Exact}
		assert.Equal(t, c.settles, Settles(hunk, text.Range{Start: 4, End: 4}, exact, strings.Split(c.current, "")), name)
	}
}
