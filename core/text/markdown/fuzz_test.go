package markdown

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var seeds = []string{
	"One `span` and <!-- a comment -->.\n\n```go\ncode\n```\nAfter.",
	"**Bold** ``a ` b``\nnext line`\n\n_x_ &zwj; \u200B",
	"# Title `a\n- b` <!-- c -->\n* `d\ne`\n```\nf\n```",
	"````\n```\n````  \n[a]: b 'c'\n[^d]: e",
	"a | b\n:- | -\n`c | <!-- d --> | e`",
	"> - ```\n>   x\n>   ```\n\n    code\n\nTitle\n===",
	"<details><summary>s</summary>\n\n<a href='x'><img alt=y src=z></a> [![a](b)](c)\n</details>\n<!-- open",
	"```diff\n ```\n+a\n ```\n```\n",
}

func FuzzSpansAreSound(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		doc := Parse(MendDiffs(strings.ReplaceAll(source, "\r", "\n")))
		require.NotPanics(t, func() { AsShown(source); PlainAsShown(source) })
		end := 0
		for _, span := range doc.Hidden {
			require.True(t, end <= span.Start && span.Start < span.End && span.End <= len(doc.Source))
			end = span.End
			for _, fence := range doc.Fences {
				require.False(t, span.Start < fence.End && fence.Start < span.End, "code is never hidden")
			}
		}
		shown := doc.Without(doc.Hidden).Unquote(func(Text) bool { return true })
		require.Len(t, shown.Prose(), len(shown.Source))
		for _, fold := range shown.Folds() {
			require.True(t, fold.Start < fold.Body.Start && fold.Body.Start <= fold.Body.End && fold.Body.End <= fold.End)
			require.True(t, fold.Summary.Start <= fold.Summary.End && fold.Summary.End <= fold.End)
		}
		for _, image := range shown.Images() {
			require.True(t, 0 <= image.Start && image.Start < image.End && image.End <= len(shown.Source))
		}
	})
}
