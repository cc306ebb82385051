package operations

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/workspace"
)

// noteRoom is kept free of comments, for the notes that paging itself adds.
const noteRoom = 800

const sameInputAndCursor = "Call again with the same input and cursor"

// fit cuts a page that, with its notes, stays within bounds and the caller's limits.
// sayMore tells the reader how to get the remaining comments.
func fit(w *workspace.Workspace, comments []*comment.Comment, bounds page.Bounds, limits Options, before notes.Notes,
	sayMore func(page.Page, *notes.Notes)) (page.Page, notes.Notes) {
	const attempts = 6
	keyOf, tokenBudget := pageKeys(w), limits.TokenBudget
	if limits.MostBytes > 0 {
		bounds.Bytes, bounds.Quoted = min(bounds.Bytes, limits.MostBytes), true
		before.Sentences = shortenNotes(before.Sentences, limits.MostBytes/5)
	}
	bounds.Bytes -= min(len(before.String())+noteRoom, bounds.Bytes/2)
	for attempt := 1; ; attempt++ {
		p := page.Cut(comments, keyOf, bounds)
		n := notes.Notes{Sentences: slices.Clone(before.Sentences), Failed: before.Failed}
		warnOfOutsiders(p.Comments, &n)
		if len(p.Shortened) > 0 {
			n.Say("Too long, so cut at a marker: %s. Pass them in `ids` to get them whole.", notes.List(p.Shortened))
		}
		if p.Remaining > 0 {
			sayMore(p, &n)
		}
		excess := limits.excess(page.Listing(p.Comments, bounds.Brief), n.Sentences)
		if canShrink := len(p.Comments) > 1 || !bounds.Whole; excess > 0 && canShrink && attempt < attempts {
			bounds.Bytes = max(bounds.Bytes-excess-noteRoom, noteRoom) // a cursor holds a path, which can outgrow noteRoom
			continue
		}
		if tokenBudget == 0 || attempt == attempts {
			return p, n
		}

		listed := rawjson.Compact(page.Listing(p.Comments, bounds.Brief))
		counted, err := w.Host.Ask("countTokens", map[string]string{"text": string(listed) + n.String()})
		tokens := int(counted.Int())
		if err != nil || tokens <= tokenBudget {
			return p, n
		}
		bounds.Bytes = int(0.9 * float64(min(len(listed), bounds.Bytes)) * float64(tokenBudget) / float64(tokens))
	}
}

// pageKeys returns the function that gives the place where a comment was made, by which pages are ordered.
func pageKeys(w *workspace.Workspace) func(*comment.Comment) comment.Key {
	names := map[string]string{"": ""}
	return func(c *comment.Comment) comment.Key {
		if _, known := names[c.Origin.Path]; !known {
			names[c.Origin.Path] = w.Display(c.Origin.Path)
		}
		return c.KeyAt(names[c.Origin.Path], c.Origin.Lines.Start)
	}
}

func sizeOf(value any) int { return len(rawjson.Compact(value)) }
