package markdown

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUnparsedTextHasNothingHidden(t *testing.T) {
	for _, hiding := range []string{
		"<!-- secret -->",
		"`<a b='` <!-- secret --> `'>`",
		"`<?` <!-- a > secret -->",
		"a <? b > secret ?>",
		"a <![CDATA[ b > secret ]]>",
		"<div><!--\n\n--> secret",
		"<pre>\n<!--\n</pre>\n--> secret",
		"[//]: # (secret)",
		"> 1. [a\nb]: c\n'secret'",
		"[^note]: a\nsecret",
	} {
		source := "shown\n\n" + hiding
		tooDeep := strings.Repeat(">", 2*maxDepth) + "\n\n" + source
		for _, got := range []string{Plain(source), Parse(tooDeep).Visible()} {
			assert.Contains(t, got, "shown")
			assert.NotContains(t, got, "secret", hiding)
		}
	}
}

func TestPlainKeepsWhatFollowsHiddenText(t *testing.T) {
	assert.Equal(t, "a  bc\n\nd\n\n\n\nf", Plain("a <!-- x --> b\u200Bc\n<!--\ny\n-->\nd\n\n[e]: z\n\nf"))
}
