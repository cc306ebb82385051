package markdown

import "strings"

// definition is a link reference or a footnote. GitHub shows neither unless something refers to it.
type definition struct {
	Span
	label     string
	isComment bool // it leads nowhere, as in "[//]: # (text)"
}

// readDefinitions records the definitions in a paragraph and returns where its prose starts.
func (s *scanner) readDefinitions(view string, offset int) (prose int) {
	for {
		found, ok := readLinkDefinition(view, skipSpace(view, prose))
		if !ok {
			break
		}
		prose = min(found.End+1, len(view))
		found.Span = Span{offset + found.Start, offset + found.End}
		s.definitions = append(s.definitions, found)
	}
	// A footnote starts on any line, and runs to the next one or to the paragraph's end.
	first := len(s.definitions)
	for at := skipSpace(view, prose); at < len(view); at = skipSpace(view, lineEnd(view, at)) {
		if label, _, ok := readLabel(view, at); ok && label[0] == '^' {
			if last := len(s.definitions) - 1; last >= first {
				s.definitions[last].End = offset + strings.LastIndexByte(view[:at], '\n')
			}
			s.definitions = append(s.definitions, definition{Span: Span{offset + at, offset + len(view)}, label: label})
		}
	}
	return prose
}

// readLabel reads "[label]:".
func readLabel(view string, start int) (label string, end int, ok bool) {
	if !strings.HasPrefix(view[start:], "[") {
		return "", 0, false
	}
	end = delimitedEnd(view, start, ']', "[")
	if end == 0 || !strings.HasPrefix(view[end:], ":") {
		return "", 0, false
	}
	label = normalLabel(view[start+1 : end-1])
	return label, end + 1, label != ""
}

func readLinkDefinition(view string, start int) (definition, bool) {
	label, at, ok := readLabel(view, start)
	if !ok || label[0] == '^' {
		return definition{}, false
	}
	at = skipSpace(view, at)
	end, ok := destinationEnd(view, at)
	if !ok || end == at {
		return definition{}, false
	}
	destination := view[at:end]
	if title := skipSpace(view, end); title > end {
		if after := titleEnd(view, title); after > 0 && isBlank(view[after:lineEnd(view, after)]) {
			end = after
		}
	}
	found := definition{Span{start, lineEnd(view, end)}, label, destination == "#" || destination == "<>"}
	return found, isBlank(view[end:found.End])
}

func (s *scanner) hideUnusedDefinitions() {
	if len(s.definitions) == 0 {
		return
	}
	shown := []byte(string(s.mask))
	for _, span := range merged(append([]Span(nil), s.hidden...)) {
		fill(shown[span.Start:span.End], ' ')
	}
	for _, d := range s.definitions {
		if d.label[0] == '^' {
			shown[d.Start] = ' ' // a footnote's text may refer to others
		} else {
			fill(shown[d.Start:d.End], ' ')
		}
	}
	used := map[string]bool{}
	open := -1
	for at, c := range shown {
		if c == '[' {
			open = at
		} else if c == ']' && open >= 0 {
			used[normalLabel(s.source[open+1:at])], open = true, -1
		}
	}
	for _, d := range s.definitions {
		if d.isComment || !used[d.label] {
			s.hide(d.Start, d.End)
		}
		delete(used, d.label) // only the first definition of a label counts
	}
}

func normalLabel(label string) string {
	return strings.ToLower(strings.Join(strings.Fields(label), " "))
}

func firstFootnote(source string) int {
	at := 0
	for line := range strings.Lines(source) {
		if line := strings.TrimLeft(line, " >-*"); strings.HasPrefix(line, "[^") && strings.Contains(line, "]:") {
			return at
		}
		at += len(line)
	}
	return -1
}
