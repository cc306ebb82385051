package view

import (
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/internal/linediff"
	"copilot-review-reader/core/markdown"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// ForTerminal gives copies of placed comments whose texts are Markdown without HTML, and which have their Difference.
// With isRaw, the texts show as they were written.
func ForTerminal(w *workspace.Workspace, comments []*comment.Comment, isRaw bool) []*comment.Comment {
	rewrite := markdown.Portable
	if isRaw {
		rewrite = func(source string) string { return when(source != "", text.Fence("", source)) }
	}
	copies := make([]*comment.Comment, len(comments))
	for i, original := range comments {
		c := *original
		c.Body, c.Replies, c.Difference = rewrite(c.Body), nil, differenceOf(w, original)
		if isAnnotation(original) {
			c.Body = literal(original.Body)
		}
		for _, reply := range original.Replies {
			reply.Body = rewrite(reply.Body)
			c.Replies = append(c.Replies, reply)
		}
		if c.Earlier != nil {
			c.Earlier = &comment.Earlier{ID: c.Earlier.ID, Link: c.Earlier.Link, Reply: rewrite(c.Earlier.Reply)}
		}
		copies[i] = &c
	}
	return copies
}

func differenceOf(w *workspace.Workspace, c *comment.Comment) string {
	file := w.File(c.Path)
	switch {
	case c.Suggestion != nil:
		return suggestedChange(c)
	case c.Code != nil && c.Anchor == comment.Changed && file != nil && c.Lines().Within(len(file.Lines())):
		return linediff.Of(text.Split(*c.Code), c.Lines().Of(file.Lines()))
	}
	return ""
}

func suggestedChange(c *comment.Comment) string {
	return linediff.Of(placing.ReviewedLines(c.Origin), text.Split(*c.Suggestion))
}

// literal is Markdown that shows a tool's message as it is. Only a single line may be wrapped.
func literal(message string) string {
	if strings.Contains(message, "\n") {
		return text.Fence("", message)
	}
	var escaped strings.Builder
	for _, r := range message {
		if strings.ContainsRune("\\`*_~[]<>&#+-.)", r) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
