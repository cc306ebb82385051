package turns

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func TestOrigin(t *testing.T) {
	const hunk = "@@ -10,5 +20,4 @@\n one\n-two\n-three\n+deux\n four\n-five\n+cinq"
	const newSide = "20 [one deux four cinq]"
	for name, test := range map[string]struct {
		thread model.Thread
		want   string
	}{
		"one line":            {model.Thread{OriginalLine: 23, Line: 40, Hunk: hunk}, "c1 {23 23} replaceable " + newSide},
		"several lines":       {model.Thread{OriginalStartLine: 21, OriginalLine: 23, Hunk: hunk}, "c1 {21 23} replaceable " + newSide},
		"the hunk's first":    {model.Thread{OriginalLine: 20, Hunk: hunk}, "c1 {20 20} replaceable " + newSide},
		"before its header":   {model.Thread{OriginalLine: 9, Hunk: hunk}, "c1 {9 9} replaceable 6 [one deux four cinq]"},
		"after its header":    {model.Thread{OriginalLine: 24, Hunk: hunk}, "c1 {24 24} replaceable 21 [one deux four cinq]"},
		"only today's line":   {model.Thread{StartLine: 22, Line: 23, Hunk: hunk}, "{22 23} replaceable " + newSide},
		"the whole file":      {model.Thread{IsOnFile: true, OriginalLine: 1}, "c1 {0 0}"},
		"no line":             {model.Thread{}, "{0 0}"},
		"a removed line":      {left(0, 12, hunk), "c1 {21 21} removed [three] " + newSide},
		"removed lines":       {left(11, 12, hunk), "c1 {21 21} removed [two three] " + newSide},
		"kept and removed":    {left(10, 11, hunk), "c1 {21 21} removed [one two] " + newSide},
		"a kept line":         {left(0, 13, hunk), "c1 {22 22} " + newSide},
		"the first, on left":  {left(0, 10, hunk), "c1 {20 20} " + newSide},
		"not in the hunk":     {left(0, 99, hunk), "c1 {23 23} " + newSide},
		"left, with no hunk":  {left(0, 12, ""), "c1 {12 12} removed [] 0 []"},
		"across the sides":    {model.Thread{StartsLeft: true, OriginalStartLine: 11, OriginalLine: 22, Hunk: hunk}, "c1 {21 22} " + newSide},
		"across, one number":  {model.Thread{StartsLeft: true, OriginalStartLine: 2, OriginalLine: 2, Hunk: "@@ -1,2 +1,2 @@\n a\n-b\n+c"}, "c1 {2 2} 1 [a c]"},
		"across, and no hunk": {model.Thread{StartsLeft: true, OriginalStartLine: 11, OriginalLine: 22}, "c1 {22 22} 0 []"},
		"across, to the left": {model.Thread{EndsLeft: true, OriginalStartLine: 21, OriginalLine: 14, Hunk: hunk}, "c1 {21 22} " + newSide},
	} {
		test.thread.Commit = "c1"
		at, isReplaceable := (&Thread{Thread: test.thread}).reviewedCode("/repo/a.js")
		got := fmt.Sprint(at.Commit, " ", at.Lines)
		if isReplaceable {
			got += " replaceable"
		}
		if at.Removed != nil {
			got += fmt.Sprint(" removed ", at.Removed.Lines)
		}
		if at.Excerpt != nil {
			first, lines := at.Excerpt()
			got += fmt.Sprint(" ", first, " ", lines)
		}
		assert.Equal(t, test.want, strings.TrimSpace(got), name)
	}
}

func left(start, end int, hunk string) model.Thread {
	return model.Thread{StartsLeft: true, EndsLeft: true, OriginalStartLine: start, OriginalLine: end, Hunk: hunk}
}
