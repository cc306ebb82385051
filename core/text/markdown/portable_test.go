package markdown

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

var portableForms = map[string]string{
	"One line, with *marks*.":   "One line, with *marks*.",
	"first\nsecond\n\nthird":    "first  \nsecond\n\nthird",
	"first\\\nsecond":           "first\\\nsecond",
	"> a\n> b\n\n- c\n  d":      "> a  \n> b\n\n- c  \n  d",
	"```html\n<p>\n  a\n```\nb": "```html\n<p>\n  a\n```\nb",
	"Use `<p>` or <code>a &lt; b</code>, and <code>`</code>.": "Use `<p>` or `a < b`, and `` ` ``.",
	"A List<T> if a < b, see <https://x.example>.":            `A List\<T> if a \< b, see <https://x.example>.`,
	"vector<std::string>":                                     `vector\<std::string>`,
	"[a](<b c>) and a lone <b>":                               `[a](<b c>) and a lone \<b>`,

	`<img width="300" alt="The [bug]" src="https://x.example/a (1).png" />`:         `![The \[bug\]](https://x.example/a%20%281%29.png)`,
	`<img src="file:///etc/passwd">`:                                                "image",
	`<a href="https://x.example"><img alt="Fix" src="https://x.example/f.png"></a>`: "[Fix](https://x.example)",
	`<a href="command:quit">Click</a> <a href="https://x.example"></a>`:             "Click [https://x.example](https://x.example)",
	`<video src="https://x.example/v.mp4"></video>`:                                 "[Video](https://x.example/v.mp4)",

	"<p>One</p>\n<p>\n      Two<br>\n      three\n</p>":                   "One\n\nTwo  \nthree",
	"<b> Bold </b>and <em>more</em><sub>small</sub>":                      " **Bold** and *more*\\_small",
	"<details><summary><b>Why</b></summary>\n\n- a\n    - b\n</details>":  "**Why**\n\n\n- a\n    - b",
	"<ul>\n  <li>\n a</li>\n  <li>b</li>\n</ul>":                          "- a\n- b",
	"<pre><code>if (a &amp;&amp; b)\n\n    List<T>\n</code></pre>\nafter": "```\nif (a && b)\n\n    List<T>\n```\n\nafter",
	"<details>\n```js\nif (a)\n    b<c>();\n```\n</details>":              "```js\nif (a)\n    b<c>();\n```",
	"> <p>a</p><p>b</p>":                              "> \n> a\n> \n> b\n> ",
	"```\na\n```\n\n<p>b</p>":                         "```\na\n```\n\n\nb",
	`<b><a href="https://x.example"><b>a</b></a></b>`: "**[a](https://x.example)**",
	`<a href="https://x.example"><b><img src="https://x.example/f.png"></b></a>`: "[**image**](https://x.example)",
	"a<b> </b>b <i><p>c</p><p>d</p></i>":                                         "a b \n\nc\n\nd",
	"<pre>a<br><b>b</b><span>c</span></pre>":                                     "```\na\nbc\n```",
	"a <code>``` b ``</code>":                                                    "a ```` ``` b `` ````",
	"<table><tr><td>a</td><td>b</td></tr><tr><td>c</td></tr></table>":            "| a | b |\n| --- | --- |\n| c |",
	"~~~\n<p>\n  a\n~~~\n\n    <b>c</b>":                                         "~~~\n<p>\n  a\n~~~\n\n    <b>c</b>",
	"# A<br>title":                                                               "# A title",

	"10<sup>3</sup>, 10<sup>-6</sup> and H<sub>2</sub>O":                "10³, 10⁻⁶ and H₂O",
	"2<sup>n</sup>, 2<sup>n-1</sup>, 2<sup>n m</sup> and x<sub>i</sub>": `2^n, 2^(n-1), 2^(n m) and x\_i`,
	"Done. <sub>Small</sub><br><sup>Small print</sup>":                  "Done. Small  \nSmall print",
	"a<sub>print that is too long for an index</sub>":                   "aprint that is too long for an index",

	"<ol>\n<li>a</li>\n<li>b</li>\n</ol>":                                            "1. a\n2. b",
	`<ol start="9">x<li>a<ul><li>b</li></ul><li>c<br>d</ol>`:                         "x\n\n9. a\n   \n   - b\n10. c  \n    d",
	"<ol>\n<li>\n\na\n\n```\n  b\n```\n\n</li>\n<li>c</li></ol>\nd":                  "1. a\n   \n   ```\n     b\n   ```\n2. c\n\nd",
	"<table><tr><td><ol><li>a<li>b</ol><blockquote>c</blockquote></td></tr></table>": "| 1. a 2. b  “c” |\n| --- |",
	"<blockquote><p>a</p><p>b</p></blockquote>c":                                     "> a\n> \n> b\n\nc",
	"a\n\n<blockquote>\n\nb\n\n- c\n\n</blockquote>\n\nd":                            "a\n\n> b\n> \n> - c\n\nd",
	"> <blockquote>\n>\n> a\n>\n> </blockquote>\n>\n> b":                             "> > a\n\n> \n>\n> b",
	"Try <pre>if a:\n    b</pre>":                                                    "Try \n\n```\nif a:\n    b\n```",
	"> Try <pre>if a:\n>     b</pre>":                                                "> Try \n> \n> ```\n> if a:\n>     b\n> ```\n> \n> ",
	"<details><pre>\nif a:\n  b\n\n  c\n</pre></details>":                            "```\nif a:\n  b\n\n  c\n```",
	"`<blockquote>`\n\na\n\n`</blockquote>`":                                         "`<blockquote>`\n\na\n\n`</blockquote>`",

	"<table>\n<tr><th>a</th></tr>\n<tr><td><p>b|c</p></td><td></td><td>d<br>e</td></tr>\n</table>": "| a |  |  |\n| --- | --- | --- |\n| b\\|c |  | d e |",
	"<table><tr><td>\n\n**a**\n\n</td></tr></table>":                                               "**a**",
	"Sizes\na | b\n-- | --\nc<br>d | e":                                                            "Sizes  \na | b\n-- | --\nc d | e",
}

func TestPortable(t *testing.T) {
	for source, want := range portableForms {
		assert.Equal(t, want, Portable(source), source)
	}
}

func TestWhatIsTooIntricateIsShownAsCode(t *testing.T) {
	for _, source := range []string{strings.Repeat("> ", 40) + "deep", strings.Repeat("<b>", 4000)} {
		assert.Equal(t, "```text\n"+source+"\n```", Portable(source))
	}
}

func TestOnlySoManyElementsNest(t *testing.T) {
	nest := func(depth int) string { return strings.Repeat("<b>", depth) + "a" + strings.Repeat("</b>", depth) }
	assert.Equal(t, "**a**", Portable(nest(deepestElement)))
	assert.Equal(t, `**\<b>a\</b>**`, Portable(nest(deepestElement+1)))
}

// The words here are "w" and a number, so that none can be a tag's name, an attribute or an entity.
func FuzzPortableKeepsEveryWord(f *testing.F) {
	f.Add([]byte{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25})
	f.Add([]byte{2, 4, 6, 8, 0, 9, 7, 5, 3, 23, 10, 12, 13, 11})
	pieces := []string{"<b>", "</b>", "<table>", "</table>", "<tr>", "</tr>", "<td>", "</td>", "<pre>", "</pre>", "<details>", "</details>",
		"<summary>", "</summary>", `<a href="https://x.example">`, "</a>", "<code>", "</code>", "<li>", "<br>", "<p>", "\n", "\n\n", "\n> ", "\n- ", "`",
		"<ol>", "</ol>", "<ul>", "</ul>", "<blockquote>", "</blockquote>", "<sup>", "</sup>"}
	f.Fuzz(func(t *testing.T, choices []byte) {
		var source strings.Builder
		for i, choice := range choices {
			source.WriteString(pieces[int(choice)%len(pieces)] + "w" + strings.Repeat("1", i%5+1))
		}
		words := regexp.MustCompile(`w1+`)
		assert.Equal(t, words.FindAllString(source.String(), -1), words.FindAllString(Portable(source.String()), -1))
	})
}
