package linemap_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/anchor/linemap"
)

func row(op byte, oldLine, newLine int, text string) linemap.HunkLine {
	return linemap.HunkLine{Text: text, Old: oldLine, New: newLine, Op: op}
}

var hunks = []struct {
	name, hunk string
	want       linemap.Hunk
}{
	{"cut short of its counts", "@@ -10,7 +20,8 @@ func main() {\n a\n-b\n+c\n+d\n e",
		linemap.Hunk{row(' ', 10, 20, "a"), row('-', 11, 21, "b"), row('+', 12, 21, "c"), row('+', 12, 22, "d"), row(' ', 12, 23, "e")}},
	{"new file", "@@ -0,0 +1,2 @@\n+a\n+", linemap.Hunk{row('+', 1, 1, "a"), row('+', 1, 2, "")}},
	{"removal without context", "@@ -5 +4,0 @@\n-a", linemap.Hunk{row('-', 5, 5, "a")}},
	{"omitted counts", "@@ -3 +4 @@\n-a\n+b\n", linemap.Hunk{row('-', 3, 4, "a"), row('+', 4, 4, "b")}},
	{"CRLF", "@@ -1,2 +1,2 @@\r\n a\r\n\r\n+b\r", linemap.Hunk{row(' ', 1, 1, "a"), row(' ', 2, 2, ""), row('+', 3, 3, "b")}},
	{"blank context without its space", "@@ -1,3 +1,3 @@\n\n a", linemap.Hunk{row(' ', 1, 1, ""), row(' ', 2, 2, "a")}},
	{"no final line end", "@@ -1 +1 @@\n-a\n\\ No newline at end of file\n+a", linemap.Hunk{row('-', 1, 1, "a"), row('+', 2, 1, "a")}},
	{"byte order mark", "@@ -0,0 +1 @@\n+\uFEFFa", linemap.Hunk{row('+', 1, 1, "a")}},
	{"several headers", "@@ -1 +1 @@\n a\n@@ -8 +9 @@\n b", linemap.Hunk{row(' ', 8, 9, "b")}},
	{"after file headers", "--- a/f\n+++ b/f\n@@ -2 +2 @@\n a", linemap.Hunk{row(' ', 2, 2, "a")}},
	{"a diff of a diff", "@@ -1 +1 @@\n+@@ -7 +7 @@", linemap.Hunk{row('+', 1, 1, "@@ -7 +7 @@")}},
	{"empty", "", nil},
	{"header alone", "@@ -1 +1 @@\n", nil},
	{"no header", " a\n+b", nil},
	{"bad number", "@@ -1,x +1 @@\n a", nil},
	{"huge number", "@@ -1 +99999999999999999999 @@\n a", nil},
	{"sides swapped", "@@ +1 -1 @@\n a", nil},
	{"line without a mark", "@@ -1,2 +1,2 @@\n a\nb", nil},
}

func TestParse(t *testing.T) {
	for _, test := range hunks {
		t.Run(test.name, func(t *testing.T) { assert.Equal(t, test.want, linemap.ParseHunk(test.hunk)) })
	}
}

func TestNewSide(t *testing.T) {
	assert.Equal(t, linemap.Excerpt{FirstLine: 20, Lines: []string{"b", "c"}}, linemap.ParseHunk("@@ -10,2 +20,2 @@\n-a\n+b\n c").NewSide())
	assert.Empty(t, linemap.ParseHunk("@@ -1,2 +0,0 @@\n-a\n-b").NewSide().Lines)
	assert.Zero(t, linemap.ParseHunk("").NewSide())
}

func FuzzParse(f *testing.F) {
	for _, test := range hunks {
		f.Add(test.hunk)
	}
	f.Fuzz(func(t *testing.T, input string) {
		hunk := linemap.ParseHunk(input)
		side := hunk.NewSide()
		for _, line := range hunk {
			require.Contains(t, []byte(" +-"), line.Op)
			require.NotContains(t, line.Text, "\n")
			require.Positive(t, min(line.Old, line.New))
			if line.Op != '-' {
				require.Equal(t, line.Text, side.Lines[line.New-side.FirstLine])
			}
		}
	})
}
