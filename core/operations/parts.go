package operations

import (
	"fmt"
	"strconv"
	"strings"

	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/rawjson"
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

// nextPart gives the next part of the one comment on p. paging is what is said of the page, which holds after the last part.
func (q query) nextPart(p page.Page, before, paging notes.Notes, mostBytes int) (r Result, isLast bool) {
	parts := page.Split(p.Comments[0], mostBytes*6/10)
	at, of := q.part.given, digest.Of(string(rawjson.Compact(parts)))
	if isLast = at == len(parts)-1 && (at == 0 || of == q.part.of); isLast {
		paging.Say("This is the last part of %s.", p.Comments[0].ID)
		return result(parts[at:], paging), true
	}
	if at > 0 && (of != q.part.of || at >= len(parts)) {
		at = 0
		before.Say("The comment has changed since the last part, so it starts again.")
	}
	warnOfOutsiders(p.Comments, &before)
	before.Say("This comment is too long for one answer, so this is part %d of %d. Its texts go on in the next, and it counts as read after the last. "+
		"%s \"%s\".", at+1, len(parts), sameInputAndCursor, fmt.Sprint(at+1, partSeparator, of, partSeparator, q.pageCursor))
	return result(parts[at:at+1], before), false
}
