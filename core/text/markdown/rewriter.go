package markdown

import (
	"cmp"
	"html"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// deepestElement bounds the recursion. The tags of deeper elements are treated as if they had no partners.
const deepestElement = 12

// rewriter turns the HTML within one block into Markdown.
type rewriter struct {
	Text
	// closers holds the closing tag of each element that has one in the block, by where the element starts.
	closers map[int]Tag
}

// setting is what the place of some text allows.
type setting struct {
	newline   string // stands for a line end in the source
	isOneLine bool   // as in a cell or a link, where no block can begin
	depth     int
	marks     string // of the emphasis that is in force
}

var oneLine = setting{newline: " ", isOneLine: true}

func newRewriter(t Text) rewriter {
	r := rewriter{t, map[int]Tag{}}
	open := map[string][]int{}
	for tag := range t.Tags() {
		starts := open[tag.Name]
		if !tag.Closing {
			open[tag.Name] = append(starts, tag.Start)
		} else if len(starts) > 0 {
			r.closers[starts[len(starts)-1]], open[tag.Name] = tag, starts[:len(starts)-1]
		}
	}
	return r
}

func (r rewriter) rewrite(within Span, in setting) string {
	var out []byte
	mask := r.mask[:within.End]
	for at := within.Start; at < within.End; {
		next, markdown := at+1, r.Source[at:at+1]
		switch mask[at] {
		case '\n':
			next, markdown = skipSpace(mask, at), in.newline
			if at > 0 && mask[at-1] == '\\' { // a break already
				markdown = "\n"
			}
		case ']':
			next = max(next, linkTailEnd(mask, next))
			markdown = r.Source[at:next]
		case '<':
			if tag, isTag := readTag(mask, at); isTag {
				markdown, next = r.element(tag, within.End, in)
			} else if end := autolinkEnd(mask, at); end > 0 && isWebAddress(mask[next:]) { // and not <std::string>
				markdown, next = r.Source[at:end], end
			} else {
				markdown = `\<`
			}
		}
		if len(out) > 0 && out[len(out)-1] == '\n' && mask[at] != inlineFiller {
			markdown = afterLineEnd(out, markdown)
		}
		out, at = append(out, markdown...), next
	}
	return string(out)
}

// afterLineEnd drops the indentation of HTML, which would make code, and the line ends that only lay it out.
func afterLineEnd(out []byte, markdown string) string {
	markdown = strings.TrimLeft(markdown, " \t")
	rest := strings.TrimLeft(markdown, "\n")
	if strings.HasPrefix(markdown, "\n\n") && !strings.HasSuffix(string(out[max(len(out)-2, 0):]), "\n\n") {
		return "\n" + rest
	}
	return rest
}

var emphases = map[string]string{"b": "**", "strong": "**", "i": "*", "em": "*", "s": "~~", "del": "~~", "strike": "~~"}

var (
	titleTags = []string{"summary", "h1", "h2", "h3", "h4", "h5", "h6", "dt", "caption"}
	codeTags  = []string{"code", "kbd", "samp", "tt"}
	blockTags = []string{"p", "div", "details", "blockquote", "ul", "ol", "dl", "dd", "pre", "hr", "center", "figure", "figcaption",
		"table", "thead", "tbody", "tfoot", "tr", "th", "td"}
	plainTags = []string{"a", "span", "sub", "sup", "ins", "u", "mark", "small", "font", "q", "cite", "abbr", "var", "picture", "source", "video", "li"}
)

// element gives the Markdown for the tag, or for its whole element if that ends by limit, and where to go on.
func (r rewriter) element(tag Tag, limit int, in setting) (markdown string, next int) {
	closer, isWhole := r.closers[tag.Start]
	if isWhole && closer.End <= limit && in.depth < deepestElement {
		in.depth++
		if markdown, ok := r.whole(tag, Span{tag.End, closer.Start}, in); ok {
			return markdown, closer.End
		}
	}

	switch name := tag.Name; {
	case name == "img" && !tag.Closing:
		label := strings.NewReplacer("[", `\[`, "]", `\]`, "<", `\<`, `\`, `\\`, "\n", " ").Replace(r.attribute(tag, "alt"))
		if address := r.address(tag, "src"); address != "" && !strings.Contains(in.marks, "[") {
			return "![" + label + "](" + address + ")", tag.End
		}
		return cmp.Or(label, "image"), tag.End
	case name == "video" && r.address(tag, "src") != "":
		return "[Video](" + r.address(tag, "src") + ")", tag.End
	case name == "br":
		return in.either(text.Break, " "), tag.End
	case name == "li" && !tag.Closing:
		return in.either("\n- ", " • "), skipSpace(r.mask[:limit], tag.End)
	case slices.Contains(blockTags, name), slices.Contains(titleTags, name):
		return in.either("\n\n", " "), tag.End
	case slices.Contains(plainTags, name):
		return "", tag.End
	}
	// GitHub would drop the <T> of List<T>, but its author meant it to be read.
	return `\<`, tag.Start + 1
}

// whole rewrites the elements that need their content. ok is false for all others.
func (r rewriter) whole(tag Tag, content Span, in setting) (markdown string, ok bool) {
	switch name := tag.Name; {
	case emphases[name] != "":
		return r.emphasised(content, emphases[name], in), true
	case slices.Contains(titleTags, name):
		gap := in.either("\n\n", " ")
		return gap + r.emphasised(content, "**", in.inOneLine()) + gap, true
	case name == "a" && r.address(tag, "href") != "":
		in.marks += "["
		address := r.address(tag, "href")
		return "[" + cmp.Or(strings.TrimSpace(r.rewrite(content, in.inOneLine())), address) + "](" + address + ")", true
	case name == "pre" && in.isOneLine, slices.Contains(codeTags, name):
		return codeSpan(literal(r.Source[content.Start:content.End])), true
	case name == "pre":
		return "\n\n" + fenced(r.Source[content.Start:content.End]) + "\n\n", true
	case name == "blockquote" && in.isOneLine:
		return " “" + strings.TrimSpace(r.rewrite(content, in)) + "” ", true
	case slices.Contains(holderTags, name):
		held := r.holder(tag, content, func(part Span) string { return r.rewrite(part, in) })
		return in.either("\n\n"+held+"\n\n", " "+strings.Join(strings.Fields(held), " ")+" "), true
	case name == "sup", name == "sub":
		return r.shifted(tag, r.rewrite(content, in)), true
	case name == "table" && !in.isOneLine:
		return r.table(content, in), true
	}
	return "", false
}

func (in setting) either(ofBlock, inLine string) string {
	if in.isOneLine {
		return inLine
	}
	return ofBlock
}

func (in setting) inOneLine() setting {
	in.newline, in.isOneLine = " ", true
	return in
}

// emphasised keeps white space outside the marks, as "** a **" is no emphasis.
func (r rewriter) emphasised(content Span, mark string, in setting) string {
	if strings.Contains(in.marks, " "+mark+" ") {
		return r.rewrite(content, in)
	}
	in.marks += " " + mark + " "
	inner := r.rewrite(content, in)
	words := strings.TrimSpace(inner)
	if words == "" || strings.Contains(words, "\n\n") {
		return inner
	}
	return strings.Replace(inner, words, mark+words+mark, 1)
}

// shifts have the characters that Unicode can raise or lower, and the mark that stands before any others.
var shifts = map[string]struct{ characters, mark string }{"sup": {"⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻", "^"}, "sub": {"₀₁₂₃₄₅₆₇₈₉₊₋₋", `\_`}}

// shifted writes an exponent or an index. Bots use the same tags for small print, which stays as it is.
func (r rewriter) shifted(tag Tag, inner string) string {
	const plain, longest = "0123456789+-−", 24
	shift, before := shifts[tag.Name], r.Source[max(tag.Start-1, 0):tag.Start]
	isWord := !strings.ContainsAny(inner, whiteSpace)
	switch {
	case strings.Trim(inner, plain) == "":
		return strings.Map(func(c rune) rune { return []rune(shift.characters)[slices.Index([]rune(plain), c)] }, inner)
	case len(inner) > longest, strings.TrimSpace(before) == "", before == ">" && !isWord:
		return inner
	case isWord && !strings.ContainsAny(inner, "+-−*/"):
		return shift.mark + inner
	}
	return shift.mark + "(" + inner + ")"
}

func fenced(content string) string { return text.Fence("", strings.Trim(literal(content), "\n")) }

// literal is the text of a code element.
func literal(content string) string {
	var out strings.Builder
	code, done := Flat(content), 0
	for tag := range code.Tags() {
		if tag.Name == "br" || emphases[tag.Name] != "" || slices.Contains(codeTags, tag.Name) || slices.Contains(plainTags, tag.Name) {
			out.WriteString(code.Source[done:tag.Start])
			done = tag.End
		}
		if tag.Name == "br" {
			out.WriteByte('\n')
		}
	}
	return html.UnescapeString(out.String() + code.Source[done:])
}

func codeSpan(code string) string {
	code = strings.Join(strings.Fields(code), " ")
	if code == "" {
		return ""
	}
	if !strings.Contains(code, "`") {
		return "`" + code + "`"
	}
	ticks := "``"
	for strings.Contains(code, ticks) {
		ticks += ticks
	}
	return ticks + " " + code + " " + ticks
}

// address is an attribute as a link's destination, or "" if it leads to no web page.
func (r rewriter) address(tag Tag, attribute string) string {
	address := strings.TrimSpace(r.attribute(tag, attribute))
	if !isWebAddress(address) {
		return ""
	}
	return strings.NewReplacer(" ", "%20", "\n", "", "(", "%28", ")", "%29", "<", "%3C", ">", "%3E", "|", "%7C", `\`, "%5C").Replace(address)
}

func isWebAddress(s string) bool {
	return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")
}

// table gives its first row as many cells as the longest has, as Markdown drops those beyond.
func (r rewriter) table(content Span, in setting) string {
	rows, done := [][]string{nil}, content.Start
	inCell := false
	endCell := func(end int) {
		cell := strings.TrimSpace(r.rewrite(Span{done, end}, in.inOneLine()))
		if last := &rows[len(rows)-1]; inCell || cell != "" {
			*last = append(*last, strings.ReplaceAll(strings.ReplaceAll(cell, `\|`, "|"), "|", `\|`))
		}
	}
	for tag := range r.Slice(content).Tags() {
		if tag.Name != "tr" && tag.Name != "td" && tag.Name != "th" {
			continue
		}
		endCell(content.Start + tag.Start)
		done, inCell = content.Start+tag.End, tag.Name != "tr" && !tag.Closing
		if tag.Name == "tr" {
			rows = append(rows, nil)
		}
	}
	endCell(content.End)

	rows = slices.DeleteFunc(rows, func(row []string) bool { return len(row) == 0 })
	if len(rows) == 0 {
		return ""
	}
	columns := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	rows[0] = append(rows[0], make([]string, columns-len(rows[0]))...)
	var out strings.Builder
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, columns)) {
		out.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return "\n\n" + out.String() + "\n"
}
