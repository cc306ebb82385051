package present

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNoTagLetsHTMLThrough(t *testing.T) {
	for source, want := range map[string]string{
		`a <code><img/src="https://x.example/c.png">`:   "a \\<\u200Bcode>\\<img/src=\"https://x.example/c.png\">",
		"a <KBD x>\n\nb <<b>img src=//x.example/c.png>": "a \\<\u200BKBD x>\n\nb \\<\\<b>img src=//x.example/c.png>",
		"`<pre>` <img/src=//x.example/c.png>":           "`<\u200Bpre>` \\<img/src=//x.example/c.png>",
		"```\n<script>go()</script>\n```":               "```\n<script>go()</script>\n```",
		`\<code> <b>`:                                   "\\<\u200Bcode> \\<b>",
		"`<preview><b>`":                                "`<preview><b>`",
	} {
		assert.Equal(t, want, forEditor(source))
	}
}
