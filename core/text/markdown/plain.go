package markdown

import "strings"

// Plain is source without all that could be hidden, found without parsing it. Nothing counts as code.
func Plain(source string) string { return unparsed(source).Visible() }

func unparsed(source string) Document {
	s := scanner{source: source, mask: []byte(source)}
	s.hidePossibleComments()
	s.hidePossibleDefinitions()
	s.hideInvisible(block{Span: Span{0, len(source)}, kind: rawHTML})
	return Document{Text: Flat(source), Hidden: merged(s.hidden)}
}

// hidePossibleComments looks at every opener, also within another's span: in "`<?` <!-- a > b -->" the first is code.
func (s *scanner) hidePossibleComments() {
	next := map[string]int{} // the end of the next of each, so that no stretch is searched twice
	endOf := func(closer string, from int) int {
		if next[closer]-len(closer) < from {
			next[closer] = len(s.source) + len(closer)
			if n := strings.Index(s.source[from:], closer); n >= 0 {
				next[closer] = from + n + len(closer)
			}
		}
		return next[closer]
	}
	for at := 0; at+1 < len(s.source); at++ {
		if s.source[at] != '<' || s.source[at+1] != '!' && s.source[at+1] != '?' {
			continue
		}
		rest, inside := s.source[at:], at+len("<!")
		end := endOf(">", inside)
		switch {
		case strings.HasPrefix(rest, "<!--"):
			// A "-->" in a later block may reach the browser as "--&gt;", and end nothing.
			end = endOf("-->", inside)
			atMargin := at == 0 || s.source[at-1] == '\n'
			blockEnd := min(endOf("\n\n", at), endOf(" \n", at), endOf("\t\n", at), endOf(">", inside))
			if end > endOf("\n", at) && (!atMargin || end > blockEnd) {
				end = len(s.source)
			}
		case strings.HasPrefix(rest, "<![CDATA[") && endOf("]]>", inside) <= len(s.source):
			end = endOf("]]>", inside)
		case strings.HasPrefix(rest, "<?") && endOf("?>", inside) <= len(s.source):
			end = endOf("?>", inside)
		}
		if s.hide(at, min(end, len(s.source))); end >= len(s.source) {
			return
		}
	}
}

// hidePossibleDefinitions hides from each "[label]:" that opens a line to the next blank line.
func (s *scanner) hidePossibleDefinitions() {
	if !strings.Contains(s.source, "]:") {
		return
	}
	for at := 0; at < len(s.source); at = lineEnd(s.source, at) + 1 {
		start := at + markersLength(s.source[at:])
		if _, end, ok := readLabel(s.source, start); ok {
			for at = lineEnd(s.source, end); at < len(s.source) && !isBlank(s.source[at:lineEnd(s.source, at+1)]); {
				at = lineEnd(s.source, at+1)
			}
			s.hide(start, at)
		}
	}
}

// markersLength is the length of what may be the markers of quotes and lists at the start of line.
func markersLength(line string) int {
	return len(line) - len(strings.TrimLeft(line, " \t>-+*.)0123456789"))
}
