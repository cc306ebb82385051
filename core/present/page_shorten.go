package present

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/text"
)

const (
	// shortenedBytes is what is left of a comment that no page can hold, so that others fit beside it.
	shortenedBytes = 16_000
	shortestPart   = 120
	howToGetIt     = "pass this comment's id in `ids` to get it whole"
)

// olderBytes is enough of an older comment to tell whether it still matters.
const olderBytes = 300

// PutLast is for an older comment. Its last reply is never cut, as that is what waits in a resolved thread.
func (c *Comment) PutLast(cuts bool) {
	c.isLast = true
	if !cuts {
		return
	}
	cut := func(said string) string {
		if len(said) <= olderBytes {
			return said
		}
		return text.CutEnd(said, olderBytes-len("…"))
	}
	c.Body = cut(c.Body)
	for i := range len(c.Replies) - 1 {
		c.Replies[i].Body = cut(c.Replies[i].Body)
	}
}

// shorten returns a copy of c that fits in most bytes, as far as it can. Its longest parts give way first.
func shorten(c *Comment, most int, sizeOf func(any) int) *Comment {
	replies := len(c.Replies)
	for longest := most; ; {
		short := shortenTo(c, longest, replies)
		switch {
		case sizeOf(short) <= most:
			return short
		case longest > shortestPart:
			longest = max(longest*7/8, shortestPart)
		case replies > 0:
			longest, replies = most, replies/2
		case len(c.Also)+len(c.Checks) > 0:
			short.Also, short.Checks = nil, nil
			short.Body += fmt.Sprintf("\n[cut: the lists of its twins and checks; %s]", howToGetIt)
			return short
		default:
			return short
		}
	}
}

func shortenTo(c *Comment, longest, replies int) *Comment {
	short := *c
	short.Body = clip(c.Body, longest)
	if c.Code != nil {
		code := clip(*c.Code, longest)
		short.Code = &code
	}
	if c.Now != nil {
		short.Now = &Passage{Line: c.Now.Line, Text: clip(c.Now.Text, longest)}
	}
	short.Earlier = withReply(c.Earlier, func(reply string) string { return clip(reply, longest) })
	short.Also = slices.Clone(c.Also)
	for i := range short.Also {
		short.Also[i].Body = clip(short.Also[i].Body, longest)
	}
	// Part of a suggestion would be a wrong suggestion.
	if c.Suggestion != nil && len(*c.Suggestion) > longest {
		short.Suggestion = nil
		short.Body += fmt.Sprintf("\n[cut: a suggestion of %d bytes; %s]", len(*c.Suggestion), howToGetIt)
	}
	// The latest replies say where the discussion stands.
	short.Replies = slices.Clone(c.Replies[len(c.Replies)-replies:])
	for i := range short.Replies {
		short.Replies[i].Body = clip(short.Replies[i].Body, longest)
	}
	if dropped := len(c.Replies) - replies; dropped > 0 {
		short.Body += fmt.Sprintf("\n[cut: the first %d replies; %s]", dropped, howToGetIt)
	}
	return &short
}

func clip(s string, longest int) string {
	if len(s) <= longest {
		return s
	}
	kept := strings.ToValidUTF8(s[:longest], "")
	return fmt.Sprintf("%s\n[cut: %d more bytes; %s]", kept, len(s)-len(kept), howToGetIt)
}
