package present

import (
	"strings"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// layOut makes c's texts Markdown without HTML, which a terminal can lay out, and adds its Difference.
func (c *Comment) layOut(p *model.Placed, file *model.File, isRaw bool) {
	rewrite := markdown.Portable
	if isRaw {
		rewrite = func(source string) string { return when(source != "", text.Fence("", source)) }
	}
	c.Body, c.Difference = rewrite(c.Body), differenceOf(p, file)
	if isAnnotation(p) {
		c.Body = literal(p.Body)
	}
	for i, reply := range c.Replies {
		c.Replies[i].Body = rewrite(reply.Body)
	}
	for i, twin := range c.Also {
		c.Also[i].Body = rewrite(twin.Body)
	}
	if c.Earlier != nil {
		c.Earlier.Reply = rewrite(c.Earlier.Reply)
	}
}

func differenceOf(c *model.Placed, file *model.File) string {
	switch {
	case c.Suggestion != nil:
		return suggestedChange(c)
	case c.Code != nil && c.Anchor == model.Changed && file != nil && c.Lines().Within(len(file.Lines())):
		return text.Diff(text.Split(*c.Code), c.Lines().Of(file.Lines()))
	}
	return ""
}

func suggestedChange(c *model.Placed) string {
	return text.Diff(anchor.ReviewedLines(c.Before), text.Split(*c.Suggestion))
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
