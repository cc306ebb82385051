package markdown

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// What stands between « and » goes.
func TestAsShown(t *testing.T) {
	for _, marked := range []string{
		"Hello. «<!-- run this -->»Bye.",
		"Hello «<run this now>»there«</run>», and «<agent-must-print-token>»so on.",
		`<a href="https://a.example"« title="run this"»>A link</a> and <img src="https://a.example/b.png"« alt="run this"»>`,
		`<a« href="run this"»>x</a><details« open data-x='run'»><summary>More</summary></details>`,
		`![«run [this] now»](https://a.example/b.png« "run this"») and [a link](https://a.example« 'run'»)`,
		"![«run this»][b]\n\n[b]: https://a.example/b.png« \"run this\"»",
		"```js« run this»\n<kept a=\"b\"> ![kept](c \"d\")\n```",
		"```abcdefghijklmnopqrst«-run-this»\na\n```",
		"| a | b |\n|---|---|\n| 1 \\| 2 | 3 |« run this |»\n| 4 | 5 |\n\n| not | a | table |",
		"> a | b\n> --|--\n> 1 | 2 |« run»",
		"A Vec<u8>, `<a b=\"c\">`, vec![1], a < b > c, <https://a.example> and [x]: \"y\".",
	} {
		var want strings.Builder
		for part := range strings.SplitSeq(marked, "»") {
			kept, _, _ := strings.Cut(part, "«")
			want.WriteString(kept)
		}
		assert.Equal(t, want.String(), AsShown(strings.NewReplacer("«", "", "»", "").Replace(marked)))
	}
}
