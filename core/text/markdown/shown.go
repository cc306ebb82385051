package markdown

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

// longestWord bounds a fence's language, and the type in "Vec<u8>".
const longestWord = 20

// AsShown is Visible, and also without what GitHub keeps from the page although an author may mean it to be read: unknown
// tags, attributes, alt text, link titles, words after a fence's language, and surplus cells. It is for a stranger's text.
func AsShown(source string) string {
	return Parse(Visible(source)).asShown()
}

// PlainAsShown is AsShown for a source that there is no time to parse.
func PlainAsShown(source string) string { return Document{Text: Flat(Plain(source))}.asShown() }

func (d Document) asShown() string {
	edits := slices.Concat(d.editsOfTags(), d.editsOfLinks(), d.surplusCells())
	for _, fence := range d.Fences {
		if language := fence.Language(); language != fence.Info() || len(language) > longestWord {
			info := Span{runEnd(d.Source, fence.Start), lineEnd(d.Source, fence.Start)}
			edits = append(edits, Edit{info, Flat(language[:min(len(language), longestWord)])})
		}
	}
	return d.Apply(edits).Source
}

func (t Text) editsOfTags() (edits []Edit) {
	known := slices.Concat(titleTags, codeTags, blockTags, plainTags, []string{"img", "br"})
	for tag := range t.Tags() {
		bare := "<" + tag.Name
		if tag.Closing {
			bare = "</" + tag.Name
		}
		isKnown := emphases[tag.Name] != "" || slices.Contains(known, tag.Name)
		isType := !tag.Closing && tag.Start > 0 && text.IsAlnum(t.mask[tag.Start-1]) && tag.End-tag.Start == len(bare)+len(">") && len(bare) <= longestWord
		switch {
		case isType:
		case isKnown:
			for _, name := range []string{"href", "src"} {
				if address := t.attribute(tag, name); isWebAddress(address) && !strings.ContainsAny(address, whiteSpace+`"`) {
					bare += " " + name + `="` + address + `"`
				}
			}
			edits = append(edits, Edit{tag.Span, Flat(bare + ">")})
		default:
			edits = append(edits, Edit{Span: tag.Span})
		}
	}
	return edits
}

// editsOfLinks takes out the text of each image, and the title of each link and each definition of one.
func (t Text) editsOfLinks() (edits []Edit) {
	var openings []int
	for at := 0; at < len(t.mask); at++ {
		if t.mask[at] == '[' {
			openings = append(openings, at)
		}
		if t.mask[at] != ']' || len(openings) == 0 {
			continue
		}
		opening, rest := openings[len(openings)-1], t.mask[at+1:]
		openings = openings[:len(openings)-1]
		end := linkTailEnd(t.mask, at+1)
		if opening > 0 && t.mask[opening-1] == '!' && (end > 0 || strings.HasPrefix(rest, "[")) {
			edits = append(edits, Edit{Span: Span{opening + 1, at}})
		}
		if end > 0 || strings.HasPrefix(rest, ":") && (opening == 0 || t.mask[opening-1] == '\n') {
			address, isWhole := destinationEnd(t.mask, skipSpace(t.mask, at+len("](")))
			if title := titleEnd(t.mask, skipSpace(t.mask, address)); isWhole && title > 0 {
				edits = append(edits, Edit{Span: Span{address, title}})
			}
		}
		at = max(at, end-1)
	}
	return edits
}

// surplusCells finds those for which a table's header has no column.
func (t Text) surplusCells() (edits []Edit) {
	columns, lastEnd := 0, 0
	for at := range t.Lines() {
		line := t.Source[at.Start:at.End]
		row := strings.TrimLeft(line, "> \t")
		switch {
		case strings.Contains(row, "|") && isDelimiterRow(row):
			columns = cellCount(row)
		case at.Start > lastEnd+1:
			columns = 0
		case columns > 0 && cellCount(row) > columns:
			cells := strings.SplitAfter(strings.ReplaceAll(strings.TrimPrefix(row, "|"), `\|`, "xx"), "|")
			edits = append(edits, Edit{Span: Span{at.End - len(strings.Join(cells[columns:], "")), at.End}})
		}
		lastEnd = at.End
	}
	return edits
}
