package markdown

import "strings"

// scanHTML hides the comments in a block of raw HTML, which starts at offset in the source.
// A browser also takes "<?…>" and "<!…>" for comments.
func (s *scanner) scanHTML(view string, offset int) {
	at := 0
	if s.inComment {
		end := strings.Index(view, "-->")
		if end < 0 {
			return
		}
		at, s.inComment = end+len("-->"), false
		s.hidden[s.openComment].End = offset + at
	}
	for {
		n := strings.IndexByte(view[at:], '<')
		if n < 0 {
			return
		}
		start := at + n
		switch rest := view[start:]; {
		case strings.HasPrefix(rest, "<!--"):
			end := strings.Index(rest[len("<!"):], "-->")
			if end < 0 {
				s.hide(offset+start, len(s.source))
				s.inComment, s.openComment = true, len(s.hidden)-1
				return
			}
			at = start + len("<!") + end + len("-->")
			s.hide(offset+start, offset+at)
		case strings.HasPrefix(rest, "<!"), strings.HasPrefix(rest, "<?"):
			at = len(view)
			if end := strings.IndexByte(rest, '>'); end >= 0 {
				at = start + end + 1
			}
			s.hide(offset+start, offset+at)
		default:
			tag, _ := readTag(view, start)
			at = max(start+1, tag.End)
		}
	}
}

// closers finds the ends of comments in a paragraph, where an opener without an end is plain text.
type closers struct {
	view    string
	missing map[string]bool // closers known not to come, so that no search fails twice
}

func (c *closers) inlineComment(start int) (end int, ok bool) {
	var closer string
	switch rest := c.view[start+1:]; {
	case strings.HasPrefix(rest, "!--"):
		closer = "-->"
	case strings.HasPrefix(rest, "![CDATA["):
		closer = "]]>"
	case strings.HasPrefix(rest, "?"):
		closer = "?>"
	case len(rest) > 1 && rest[0] == '!' && 'A' <= rest[1] && rest[1] <= 'Z':
		closer = ">"
	}
	if closer == "" || c.missing[closer] {
		return 0, false
	}
	inside := start + len("<!")
	if n := strings.Index(c.view[inside:], closer); n >= 0 {
		return inside + n + len(closer), true
	}
	if c.missing == nil {
		c.missing = map[string]bool{}
	}
	c.missing[closer] = true
	return 0, false
}
