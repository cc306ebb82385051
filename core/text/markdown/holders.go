package markdown

import (
	"slices"
	"strconv"
	"strings"
)

// This file rewrites the elements that hold blocks. In Markdown, each line of them has a marker or an indentation.

var holderTags = []string{"blockquote", "ol", "ul"}

// holder writes a quote or a list, whose parts convert turns into Markdown.
func (r rewriter) holder(tag Tag, content Span, convert func(Span) string) string {
	if tag.Name == "blockquote" {
		return indented(strings.TrimSpace(convert(content)), "> ", "> ")
	}
	number, err := strconv.Atoi(r.attribute(tag, "start"))
	if err != nil || number < 0 {
		number = 1
	}
	var lines []string
	for i, part := range r.items(content) {
		marker := "- "
		if tag.Name == "ol" {
			marker = strconv.Itoa(number+i-1) + ". "
		}
		if words := strings.TrimSpace(convert(part)); i > 0 {
			lines = append(lines, indented(words, marker, strings.Repeat(" ", len(marker))))
		} else if words != "" {
			lines = append(lines, words+"\n")
		}
	}
	return strings.Join(lines, "\n")
}

// items gives what stands before the first item of a list, and then each item.
func (r rewriter) items(list Span) (items []Span) {
	start, innerEnd := list.Start, 0
	for tag := range r.Slice(list).Tags() {
		switch at := list.Start + tag.Start; {
		case tag.Closing || at < innerEnd:
		case tag.Name == "li":
			items, start = append(items, Span{start, at}), list.Start+tag.End
		case slices.Contains(holderTags, tag.Name):
			innerEnd = r.closers[at].End
		}
	}
	return append(items, Span{start, list.End})
}

func indented(lines, first, further string) string {
	return first + strings.ReplaceAll(lines, "\n", "\n"+further)
}

// withSpanning rewrites source in pieces, if it has a holder or a <pre> that a blank line has cut into several blocks.
func withSpanning(source string, blocks []block, depth int) (markdown string, hasAny bool) {
	isClosed := func(name string) bool { return strings.Contains(source, "</"+name) }
	if len(blocks) < 2 || depth >= deepestElement || !isClosed("pre") && !slices.ContainsFunc(holderTags, isClosed) {
		return "", false
	}
	r := newRewriter(scan(source, blocks).Text)
	var pieces []string
	done, margin := 0, ""
	addUpTo := func(end int) {
		pieces = append(pieces, portable(margin+strings.TrimLeft(source[done:end], " \t"), depth+1))
	}
	for tag := range r.Tags() {
		for len(blocks) > 1 && blocks[1].Start <= tag.Start {
			blocks = blocks[1:]
		}
		closer := r.closers[tag.Start]
		if tag.Start < done || closer.Start < blocks[0].End || tag.Name != "pre" && !slices.Contains(holderTags, tag.Name) {
			continue
		}
		addUpTo(tag.Start)
		done, margin = closer.End, blocks[0].margin(source)
		bare := func(part Span) string {
			lines := strings.Split(source[part.Start:part.End], "\n")
			for i := 1; i < len(lines); i++ {
				lines[i] = withoutMargin(lines[i], margin)
			}
			return strings.Join(lines, "\n")
		}
		content := Span{tag.End, closer.Start}
		if tag.Name == "pre" {
			markdown = fenced(bare(content))
		} else {
			markdown = r.holder(tag, content, func(part Span) string { return portable(strings.TrimLeft(bare(part), " \t"), depth+1) })
		}
		pieces = append(pieces, indented(markdown, margin, margin))
	}
	if done == 0 {
		return "", false
	}
	addUpTo(len(source))
	return strings.Join(slices.DeleteFunc(pieces, func(piece string) bool { return strings.Trim(piece, "> \t\n") == "" }), "\n\n"), true
}
