package present

import (
	"unicode/utf8"

	"copilot-review-reader/core/text/rawjson"
)

// Part is a share of a comment that no answer can hold. Its JSON form is public. Each has the comment's short fields,
// and the next pieces of its texts and lists. A reply or a twin that is split goes on as the first of the next part.
type Part struct {
	Comment
	// SuggestionPiece has its own name, as part of a suggestion would be a wrong suggestion.
	SuggestionPiece *string `json:"suggestionPiece,omitempty"`
	Part            int     `json:"part"`
	Parts           int     `json:"parts"`
}

// QuotedSize is the length of value's JSON inside a JSON string, which is how an MCP client may count it.
func QuotedSize(value any) int { return len(rawjson.Compact(string(rawjson.Compact(value)))) }

// SplitIntoParts shares all of c among parts whose QuotedSize is at most so many bytes.
func SplitIntoParts(c *Comment, most int) []Part {
	const (
		fieldNames = 190 // of the texts and lists, and the parts' numbers
		leastRoom  = 1000
	)
	s := splitter{blank: Part{Comment: *c}}
	b := &s.blank
	b.Body, b.Suggestion, b.Code, b.Replies, b.Also, b.Checks = "", nil, nil, nil, nil, nil
	b.Now, b.Earlier = nil, nil
	s.room = max(most-QuotedSize(b)-fieldNames, leastRoom)

	s.addText(c.Body, 0, func(p *Part, piece string) { p.Body = piece })
	if c.Suggestion != nil {
		s.addText(*c.Suggestion, 0, func(p *Part, piece string) { p.SuggestionPiece = &piece })
	}
	if c.Code != nil {
		s.addText(*c.Code, 0, func(p *Part, piece string) { p.Code = &piece })
	}
	if c.Now != nil {
		s.addText(c.Now.Text, QuotedSize(Passage{Line: c.Now.Line}), func(p *Part, piece string) {
			p.Now = &Passage{Line: c.Now.Line, Text: piece}
		})
	}
	if e := c.Earlier; e != nil {
		with := func(piece string) *Earlier { return withReply(e, func(string) string { return piece }) }
		s.addText(e.Reply, QuotedSize(with("")), func(p *Part, piece string) { p.Earlier = with(piece) })
	}
	for _, reply := range c.Replies {
		body := reply.Body
		reply.Body = ""
		s.addText(body, QuotedSize(reply), func(p *Part, piece string) { reply.Body = piece; p.Replies = append(p.Replies, reply) })
	}
	for _, twin := range c.Also {
		body := twin.Body
		twin.Body = when(body != "", " ") // so that its name is counted
		s.addText(body, QuotedSize(twin), func(p *Part, piece string) { twin.Body = piece; p.Also = append(p.Also, twin) })
	}
	for _, name := range c.Checks {
		s.addText("", QuotedSize(name), func(p *Part, _ string) { p.Checks = append(p.Checks, name) })
	}
	for i := range s.parts {
		s.parts[i].Part, s.parts[i].Parts = i+1, len(s.parts)
	}
	return s.parts
}

type splitter struct {
	blank      Part
	parts      []Part
	room, left int
}

// addText calls put at least once, and at most once for a part. Each piece costs overhead besides its text.
func (s *splitter) addText(text string, overhead int, put func(*Part, string)) {
	const shortestPiece = 200
	for isFirst := true; isFirst || text != ""; isFirst = false {
		if !isFirst || s.left < overhead+shortestPiece {
			s.parts, s.left = append(s.parts, s.blank), s.room
		}
		s.left -= overhead
		end := 0
		for end < len(text) {
			r, length := utf8.DecodeRuneInString(text[end:])
			if end > 0 && quotedSizeOf(r) > s.left {
				break
			}
			end, s.left = end+length, s.left-quotedSizeOf(r)
		}
		put(&s.parts[len(s.parts)-1], text[:end])
		text = text[end:]
	}
}

// quotedSizeOf is what r takes at most once it has been escaped twice.
func quotedSizeOf(r rune) int {
	switch {
	case r == '"' || r == '\\':
		return len(`\\\"`)
	case r == '\n' || r == '\r' || r == '\t':
		return len(`\\n`)
	case r < ' ' || r == '\u2028' || r == '\u2029' || r == utf8.RuneError:
		return len(`\\u0000`)
	}
	return utf8.RuneLen(r)
}
