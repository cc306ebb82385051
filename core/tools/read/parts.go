package read

import (
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/tools"
)

// partCursor is where a reader goes on within a comment that comes in parts. Its text stands before that of the
// cursor of the comment's page, as in "2~5e1f…~UFJSQ18x".
type partCursor struct {
	given int
	// of is a digest of all the parts, so that pieces of two versions are never put together.
	of string
}

const partSeparator = "~"

// cutPartCursor leaves a text that has no part cursor, or a broken one, as it is.
func cutPartCursor(text string) (c partCursor, pageCursor string) {
	if fields := strings.Split(text, partSeparator); len(fields) == 3 {
		if given, err := strconv.Atoi(fields[0]); err == nil && given > 0 {
			return partCursor{given, fields[1]}, fields[2]
		}
	}
	return c, text
}

// nextPart gives the next part of c in place of whole, whose closing holds after the last part.
func (q query) nextPart(s *tools.Session, c *present.Comment, whole present.Answer) (a present.Answer, isLast bool) {
	parts := present.SplitIntoParts(c, s.Options.MostBytes*6/10) // not by the room, as every call must cut at the same places
	at, of := q.part.given, text.Digest(string(rawjson.Compact(parts)))
	a = whole
	if at > 0 && (of != q.part.of || at >= len(parts)) {
		at = 0
		a.Notes = append(slices.Clip(a.Notes), s.Caller.Paragraph(note.PartsRestart{}))
	}
	a.Value = parts[at : at+1]
	if at == len(parts)-1 {
		a.Closing = append(whole.Closing, present.LastPart(parts[at]))
		return a, true
	}
	cursor := strings.Join([]string{strconv.Itoa(at + 1), of, q.pageCursor}, partSeparator)
	a.Closing = []string{s.Caller.MoreParts(parts[at], cursor)}
	return a, false
}
