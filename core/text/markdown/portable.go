package markdown

import (
	"strings"

	"copilot-review-reader/core/text"
)

// Portable rewrites a comment as Markdown that reads the same away from GitHub. It has no HTML, which the editor drops
// with the text in it, and its line breaks are explicit. A body that is too intricate to parse is shown as code.
func Portable(source string) string { return portable(source, 0) }

// portable takes the number of elements around source.
func portable(source string, depth int) string {
	if !strings.ContainsAny(source, "<\n") && markersLength(source) < maxDepth {
		return source
	}
	const cheap, leastBytesPerStep = 3000, 4
	if cost := Cost(source); cost > cheap && cost > len(source)/leastBytesPerStep {
		return text.Fence("text", source)
	}

	blocks := parseBlocks(source)
	if markdown, hasAny := withSpanning(source, blocks, depth); hasAny {
		return markdown
	}
	var out strings.Builder
	done := 0
	for _, b := range blocks {
		switch b.kind {
		case tooDeep:
			return text.Fence("text", source)
		case fencedCode, indentedCode:
			continue
		}
		b.End = b.Start + len(strings.TrimRight(source[b.Start:b.End], whiteSpace))
		out.WriteString(source[done:b.Start])
		out.WriteString(strings.ReplaceAll(b.portable(source), "\n", "\n"+b.margin(source)))
		done = b.End
	}
	return strings.Trim(out.String()+source[done:], "\n")
}

// portable is b's text without the markers of the quotes and lists around it.
func (b block) portable(source string) string {
	var bare strings.Builder
	done, margin := b.Start, b.margin(source)
	for _, gap := range b.gaps {
		if gap.End <= b.End {
			indentation := withoutMargin(source[gap.Start:gap.End], margin) // which a <pre> needs
			bare.WriteString(source[done:gap.Start] + indentation[strings.LastIndexByte(indentation, '>')+1:])
			done = gap.End
		}
	}
	own := bare.String() + source[done:b.End]

	s := scanner{source: own, mask: []byte(own)}
	s.scanInline(own, 0)
	r := newRewriter(Text{own, string(s.mask)})
	whole := Span{0, len(own)}
	switch b.kind {
	case rawHTML:
		// The line ends keep it apart from a paragraph that touches it.
		return "\n" + strings.Trim(r.rewrite(whole, setting{newline: "\n"}), "\n") + "\n"
	case heading:
		return r.rewrite(whole, oneLine)
	}
	table := tableStart(own, 0)
	return r.rewrite(Span{0, table}, setting{newline: text.Break}) + r.rewrite(Span{table, len(own)}, setting{newline: "\n", isOneLine: true})
}

// margin is what keeps a further line within the quotes and lists that b stands in.
func (b block) margin(source string) string {
	markers := []byte(source[strings.LastIndexByte(source[:b.Start], '\n')+1 : b.Start])
	for i, marker := range markers {
		if marker != '>' && marker != '\t' {
			markers[i] = ' '
		}
	}
	return string(markers)
}

func withoutMargin(line, margin string) string {
	markers := len(line) - len(strings.TrimLeft(line, "> \t"))
	return line[min(markers, len(margin)):]
}
