package view

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/markdown"
	"copilot-review-reader/core/page"
)

// This file has the plain words that name an item in a list and above its thread.

func authorOf(c *comment.Comment) string {
	if c.Automated && comment.Account(c.Author) == "copilot" { // whose login is too long for a row
		return "Copilot"
	}
	return c.Author
}

func placeOf(c *comment.Comment) string {
	switch {
	case c.Line > 0:
		return fmt.Sprintf("%s:%d", c.File, c.Line)
	case c.File != "":
		return c.File
	case c.Kind == comment.Check:
		return c.Check
	}
	return string(c.Kind)
}

func isOnWholeFile(c *comment.Comment) bool { return c.File != "" && c.Line == 0 }

func labelOf(c *comment.Comment) string {
	what := "Thread"
	switch {
	case c.Kind == comment.Check:
		what = "Failed check " + c.Check
	case c.Source.IsPrivate():
		what = "Local review"
	case c.Review != "":
		what = "Finding in a bot's review"
	case c.Kind == comment.Review:
		what = "Review"
	case c.Kind == comment.Conversation:
		what = "Comment"
	}
	return join(what+when(isOnWholeFile(c), " on the whole file"), when(!c.IsOpen(), "resolved"), when(c.Disputed, "resolved, but disputed"),
		when(c.Answered && c.IsOpen(), "answered"), when(c.Outdated && !c.Source.IsPrivate(), "outdated"),
		when(c.Anchor == comment.Changed || c.Anchor == comment.Deleted, "code "+string(c.Anchor)+" since the review"),
		when(c.Anchor == comment.Unknown && c.Line > 0, "the line may be wrong"))
}

var (
	link   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(!?)\[((?:[^\[\]\\\n]|\\.)*)\]\([^()\s]*\)`) })
	markup = strings.NewReplacer(`\<`, "<", `\[`, "[", `\]`, "]", `\|`, "|", "`", "")
)

func summaryOf(c *comment.Comment) string {
	switch {
	case isAnnotation(c):
		return page.Summary(c.Body)
	case c.Kind == comment.Check:
		return strings.Join(checksOf(c), ", ")
	case c.Body == "" && c.Suggestion != nil:
		return "A suggested change"
	}
	const enough = 2000
	start := markdown.Portable(strings.ToValidUTF8(c.Body[:min(len(c.Body), enough)], ""))
	if strings.Contains(start, "](") {
		start = link().ReplaceAllString(strings.ReplaceAll(start, "![]", "![Image]"), "$2")
	}
	return html.UnescapeString(markup.Replace(page.Summary(start)))
}

// detailOf leaves out the file, under which a list puts the item. For a check it says whose failure it is.
func detailOf(c *comment.Comment) string {
	if c.Kind != comment.Check {
		return join(when(c.Line > 0, fmt.Sprint("line ", c.Line)), when(isOnWholeFile(c), "whole file"), authorOf(c), string(c.Severity))
	}
	if isAnnotation(c) {
		return join(placeOf(c), c.Check)
	}
	whose := "from this branch"
	if c.Blame != "" {
		whose = "from the base"
	}
	return join(whose, when(c.Required, "required"), when(c.File != "", placeOf(c)))
}

func iconOf(c *comment.Comment) string {
	switch {
	case isAnnotation(c):
		return "note"
	case c.Kind == comment.Check:
		return "error"
	case !c.IsOpen():
		return "pass"
	case c.Answered:
		return "reply"
	case c.Severity == comment.Critical || c.Severity == comment.Major:
		return "warning"
	}
	return "comment"
}

func when(applies bool, words string) string {
	if applies {
		return words
	}
	return ""
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · ")
}
