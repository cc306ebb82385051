package present

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"sync"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// This file has the plain words that name an item in a list and above its thread.

func authorOf(c *model.Placed) string {
	if c.Automated && bots.Account(c.Author) == "copilot" { // whose login is too long for a row
		return "Copilot"
	}
	return c.Author
}

func placeOf(c *model.Placed) string {
	switch {
	case c.Line > 0:
		return fmt.Sprintf("%s:%d", c.File, c.Line)
	case c.File != "":
		return c.File
	case c.Kind == model.CheckKind:
		return c.Check.Name
	}
	return string(c.Kind)
}

func isOnWholeFile(c *model.Placed) bool { return c.File != "" && c.Line == 0 }

func labelOf(c *model.Placed) string {
	what := "Thread"
	switch {
	case c.Check.HasFailed:
		what = "Failed check " + c.Check.Name
	case c.Kind == model.CheckKind:
		what = "Check " + c.Check.Name
	case c.Source.IsPrivate():
		what = "Local review"
	case c.ReviewID != "":
		what = "Finding in a bot's review"
	case c.Kind == model.ReviewKind:
		what = "Review"
	case c.Kind == model.ConversationKind:
		what = "Comment"
	}
	return join(what+when(isOnWholeFile(c), " on the whole file"), when(!c.IsOpen(), "resolved"), when(c.Disputed, "resolved, but disputed"),
		when(c.Answered && c.IsOpen(), "answered"), when(c.Outdated && !c.Source.IsPrivate(), "outdated"),
		when(c.Anchor == model.Changed || c.Anchor == model.Deleted, "code "+string(c.Anchor)+" since the review"),
		when(c.Anchor == model.UnknownAnchor && c.Line > 0, "the line may be wrong"))
}

var (
	markdownLink = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(!?)\[((?:[^\[\]\\\n]|\\.)*)\]\([^()\s]*\)`) })
	markup       = strings.NewReplacer(`\<`, "<", `\[`, "[", `\]`, "]", `\|`, "|", "`", "")
)

func summaryOf(c *model.Placed) string {
	switch {
	case isAnnotation(c):
		return summaryOfText(c.Body)
	case c.Kind == model.CheckKind:
		return strings.Join(checksOf(c), ", ")
	case c.Body == "" && c.Suggestion != nil:
		return "A suggested change"
	}
	const enough = 2000
	start := markdown.Portable(strings.ToValidUTF8(c.Body[:min(len(c.Body), enough)], ""))
	if strings.Contains(start, "](") {
		start = markdownLink().ReplaceAllString(strings.ReplaceAll(start, "![]", "![Image]"), "$2")
	}
	return html.UnescapeString(markup.Replace(summaryOfText(start)))
}

// detailOf leaves out the file, under which a list puts the item. For a check it says whose failure it is.
func detailOf(c *model.Placed) string {
	if c.Kind != model.CheckKind {
		return join(when(c.Line > 0, fmt.Sprint("line ", c.Line)), when(isOnWholeFile(c), "whole file"), authorOf(c), string(c.Severity),
			when(len(c.Replies) == 1, "1 reply"), when(len(c.Replies) > 1, fmt.Sprint(len(c.Replies), " replies")))
	}
	if isAnnotation(c) {
		return join(placeOf(c), c.Check.Name)
	}
	whose := "not compared with the base"
	switch {
	case !c.Check.HasFailed:
		whose = "has not failed"
	case c.Check.BaseLink != "":
		whose = "from the base"
	case c.Check.IsBranchesOwn:
		whose = "from this branch"
	}
	return join(whose, when(c.Check.IsRequired, "required"), when(c.File != "", placeOf(c)))
}

func iconOf(c *model.Placed) string {
	switch {
	case isAnnotation(c), c.Kind == model.CheckKind && !c.Check.HasFailed:
		return "note"
	case c.Kind == model.CheckKind:
		return "error"
	case !c.IsOpen():
		return "pass"
	case c.Answered:
		return "reply"
	case c.Severity == model.Critical || c.Severity == model.Major:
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
