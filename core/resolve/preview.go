package resolve

import (
	"fmt"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/text"
)

// Preview describes items for a person to confirm. Everything that a stranger or a model wrote is inside a fence.
func Preview(sources Sources, items []Item) string {
	r := &resolver{Sources: sources}
	var parts []string
	for _, item := range items {
		if item.ID == "" {
			parts = append(parts, "**Post this comment on GitHub**", text.Fence("text", item.Reply))
			continue
		}
		c, _ := r.Find(item.ID)
		about := item.ID
		if c != nil {
			about = describe(c)
			for _, twin := range r.Twins(c) {
				about += "\nand the same from " + twin.Author + " (" + twin.ID + ")"
			}
		}
		onGitHub := comment.SourceOf(item.ID) == comment.PullRequest
		action := "Dismiss the local comment"
		switch {
		case comment.SourceOf(item.ID) == comment.Checks:
			action = "Do nothing, as this is a failed check"
		case item.Reopen:
			action = "Reopen"
		case !item.Resolve:
			action = "Leave open"
		case onGitHub && c != nil && c.Kind != comment.Thread:
			action = "Mark done on this machine"
		case onGitHub:
			action = "Resolve on GitHub"
		}
		parts = append(parts, "**"+action+"**", text.Fence("text", about))
		if item.Reply != "" && onGitHub {
			parts = append(parts, "and post this reply on GitHub:", text.Fence("text", item.Reply))
		}
	}
	return strings.Join(parts, "\n\n")
}

func describe(c *comment.Comment) string {
	const longest = 100
	gist, _, _ := strings.Cut(c.Body, "\n")
	if runes := []rune(gist); len(runes) > longest {
		gist = string(runes[:longest]) + "…"
	}
	place := c.ID
	if c.Line > 0 {
		place = fmt.Sprintf("%s:%d", c.File, c.Line)
	}
	return fmt.Sprintf("%s, %s: %s", place, c.Author, gist)
}
