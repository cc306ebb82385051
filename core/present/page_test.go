package present

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/rawjson"
)

func keyOf(c *Comment) model.Key { return model.Key{File: c.File, Line: c.Line, ID: c.ID} }

func TestPagesHoldEveryCommentOnceAndFit(t *testing.T) {
	huge := strings.Repeat("ü\n", 40_000)
	comments := []*Comment{
		{ID: "body", Body: huge}, {ID: "suggestion", File: "a", Suggestion: &huge}, {ID: "code", File: "a", Code: &huge},
		{ID: "replies", File: "b\nc", Replies: make([]Reply, 5000)},
	}
	for i := range 300 {
		comments = append(comments, &Comment{ID: fmt.Sprint(i), File: "b", Line: i % 7, Body: strings.Repeat("x", i*9)})
	}

	for _, size := range []int{1000, DefaultBytes} {
		seen := map[string]int{}
		for bounds := (Bounds{Limit: DefaultLimit, Bytes: size}); ; {
			p := CutPage(comments, keyOf, bounds)
			assert.LessOrEqual(t, len(rawjson.Compact(p.Comments)), size)
			for _, c := range p.Comments {
				seen[c.ID]++
				assert.True(t, utf8.ValidString(c.Body))
				assert.Nil(t, c.Suggestion, "part of a suggestion is never given")
			}
			if p.Remaining == 0 {
				break
			}
			var ok bool
			bounds.After, ok = ParseCursor(p.Cursor)
			require.True(t, ok)
		}
		for _, c := range comments {
			assert.Equal(t, 1, seen[c.ID], c.ID)
		}
	}
	assert.Equal(t, huge, comments[0].Body, "the originals are untouched")
}

func FuzzParseCursor(f *testing.F) {
	f.Add("cHI6MQo1CmEuanMK")
	f.Fuzz(func(t *testing.T, cursor string) {
		key, ok := ParseCursor(cursor)
		assert.True(t, !ok || key != nil)
	})
}

func TestContextGivesWayAndComesWholeInParts(t *testing.T) {
	long := strings.Repeat("a \"line\"\n", 2000)
	c := &Comment{ID: "1", Body: "Why?", Now: &Passage{Line: 7, Text: long}, Earlier: &Earlier{ID: "0", Reply: long}}
	p := CutPage([]*Comment{c}, keyOf, Bounds{Limit: 1, Bytes: 2000})
	assert.LessOrEqual(t, len(rawjson.Compact(p.Comments)), 2000)
	assert.Equal(t, []string{"1"}, p.Shortened)

	var now, reply string
	for _, part := range SplitIntoParts(c, 3000) {
		assert.LessOrEqual(t, QuotedSize(part), 3000)
		if part.Now != nil {
			now += part.Now.Text
		}
		if part.Earlier != nil {
			reply += part.Earlier.Reply
		}
	}
	assert.Equal(t, []string{long, long}, []string{now, reply})
}
