package text

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func span(startLine, startCharacter, endLine, endCharacter int) Span {
	return Span{Point{startLine, startCharacter}, Point{endLine, endCharacter}}
}

func TestDecode(t *testing.T) {
	for bytes, want := range map[string]Decoded{
		"\xEF\xBB\xBFé\r\n":             {Text: "é\r\n"},
		"\xFF\xFE\xE9\x00\n\x00":        {Text: "é\n", UTF16: true},
		"\xFE\xFF\x00\xE9":              {Text: "é", UTF16: true},
		"caf\xE9":                       {Text: "caf\uFFFD", Lossy: true},
		"\x89PNG\x00":                   {Binary: true},
		"\xFF\xFE\x00\x00a\x00\x00\x00": {Binary: true},
	} {
		assert.Equal(t, want, Decode(bytes), "%q", bytes)
	}
}

func TestAsReplacement(t *testing.T) {
	lines := []string{"one", "😀 two", "three"}
	for name, test := range map[string]struct {
		edits []Edit
		want  Replacement
	}{
		"whole lines, with no line end": {[]Edit{{span(0, 0, 2, 0), "a"}}, Replacement{Range{1, 2}, []string{"a"}}},
		"whole lines, with one":         {[]Edit{{span(0, 0, 1, 0), "a\r\nb\r\n"}}, Replacement{Range{1, 1}, []string{"a", "b"}}},
		"deletion of the last line":     {[]Edit{{span(2, 0, 3, 0), ""}}, Replacement{Range{3, 3}, nil}},
		"insertion":                     {[]Edit{{span(2, 0, 2, 0), "new\n"}}, Replacement{Range{3, 3}, []string{"new", "three"}}},
		"UTF-16 columns":                {[]Edit{{span(1, 3, 1, 6), "2"}}, Replacement{Range{2, 2}, []string{"😀 2"}}},
		"two apart, out of order":       {[]Edit{{span(2, 0, 2, 99), "3"}, {span(0, 0, 0, 3), "1"}}, Replacement{Range{1, 3}, []string{"1", "😀 two", "3"}}},
		"overlap":                       {[]Edit{{span(0, 0, 1, 0), "a"}, {span(0, 0, 1, 0), "b"}}, Replacement{}},
		"beyond the end":                {[]Edit{{span(3, 0, 4, 0), "a"}}, Replacement{}},
	} {
		got, ok := AsReplacement(lines, test.edits)
		assert.Equal(t, test.want, got, name)
		assert.Equal(t, !test.want.Lines.IsZero(), ok, name)
	}
}

func FuzzAsReplacement(f *testing.F) {
	f.Add("a\n😀b\n", 0, 1, 1, 1, 1, 2, 2, 0, "x")
	f.Add("a", 0, 0, 1, 0, 1, 0, 1, 0, "")
	f.Fuzz(func(t *testing.T, content string, a, b, c, d, e, g, h, i int, newText string) {
		lines := Lines(Decode(content).Text)
		if r, ok := AsReplacement(lines, []Edit{{span(a, b, c, d), newText}, {span(e, g, h, i), newText}}); ok {
			assert.True(t, r.Lines.Within(len(lines)))
		}
	})
}

func FuzzFence(f *testing.F) {
	f.Add("```\n````\n[x](command:y)")
	f.Fuzz(func(t *testing.T, code string) {
		fence, _, _ := strings.Cut(Fence("", code), "\n")
		assert.NotContains(t, code, fence)
	})
}
