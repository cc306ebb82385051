package read

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text"
)

// cursor is where a reader goes on. One that was given out while a source had failed may lie beyond comments that
// were missing then, so it also holds the last cursor that was sound, and a digest of the ids between the two.
type cursor struct {
	after, sound   *model.Key
	soundText, ids string
}

const cursorSeparator = "."

func parseCursor(text string) (c cursor, ok bool) {
	parts := strings.Split(text, cursorSeparator)
	c.after, ok = present.ParseCursor(parts[0])
	if !ok || len(parts) == 1 {
		c.sound, c.soundText = c.after, parts[0]
		return c, ok
	}
	if len(parts) != 3 {
		return c, false
	}
	c.ids, c.soundText = parts[1], parts[2]
	if c.soundText != "" {
		c.sound, ok = present.ParseCursor(c.soundText)
	}
	return c, ok && c.ids != ""
}

// resume reports whether the reader has to go back, as what lies before the cursor is not what it was shown.
func (c *cursor) resume(keys []model.Key) (wentBack bool) {
	wentBack = c.ids != "" && c.ids != c.digestUpTo(c.after, keys)
	if wentBack {
		c.after = c.sound
	}
	return wentBack
}

// next returns the text of the cursor that follows a page.
func (c cursor) next(p present.Page, keys []model.Key, isComplete bool) string {
	if isComplete {
		return p.Cursor
	}
	end, _ := present.ParseCursor(p.Cursor)
	return strings.Join([]string{p.Cursor, c.digestUpTo(end, keys), c.soundText}, cursorSeparator)
}

func (c cursor) digestUpTo(end *model.Key, keys []model.Key) string {
	var ids []string
	for _, key := range keys {
		if (c.sound == nil || key.Compare(*c.sound) > 0) && key.Compare(*end) <= 0 {
			ids = append(ids, key.ID)
		}
	}
	slices.Sort(ids)
	return text.Digest(ids...)
}
