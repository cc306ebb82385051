package view

import (
	"strings"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// ForTerminal gives copies of placed comments whose texts are Markdown without HTML, and which have their Difference.
// With isRaw, the texts show as they were written.
func ForTerminal(w *workspace.Workspace, comments []*model.Comment, isRaw bool) []*model.Comment {
	rewrite := markdown.Portable
	if isRaw {
		rewrite = func(source string) string { return when(source != "", text.Fence("", source)) }
	}
	copies := make([]*model.Comment, len(comments))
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
			c.Earlier = &model.Earlier{ID: c.Earlier.ID, Link: c.Earlier.Link, Reply: rewrite(c.Earlier.Reply)}
		}
		copies[i] = &c
	}
	return copies
}

func differenceOf(w *workspace.Workspace, c *model.Comment) string {
	file := w.File(c.Path)
	switch {
	case c.Suggestion != nil:
		return suggestedChange(c)
	case c.Code != nil && c.Anchor == model.Changed && file != nil && c.Lines().Within(len(file.Lines())):
		return text.Diff(text.Split(*c.Code), c.Lines().Of(file.Lines()))
	}
	return ""
}

func suggestedChange(c *model.Comment) string {
	return text.Diff(anchor.ReviewedLines(c.Reviewed), text.Split(*c.Suggestion))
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
