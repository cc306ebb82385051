// Package view puts a pull request's comments into the words and shapes that the editor shows to a person.
package view

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/workspace"
)

// Item is one comment with its replies. Only Post.Markdown is Markdown, and it must be shown untrusted.
type Item struct {
	ID string `json:"id"`
	// Path is empty for an item that has no place in a file: a general comment, or one on a file that is gone.
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line"`
	EndLine int    `json:"endLine"`
	Column  int    `json:"column"`
	Group   string `json:"group"` // the heading that it is listed under
	Place   string `json:"place"`
	Summary string `json:"summary"`
	Label   string `json:"label"`
	Link    string `json:"link"`
	Posts   []Post `json:"posts"`
	// Actions names the buttons that apply: reply, resolve, apply and log.
	Actions []string `json:"actions"`
	// Problem is the level of a check's annotation, which belongs in the Problems panel: error, warning or information.
	Problem string `json:"problem,omitempty"`
	// IsCommon is set for what GitHub's own extension shows at the same place: a thread that is open and not outdated.
	IsCommon bool `json:"isCommon,omitempty"`
	// IsUntrusted is set when a person must confirm its suggestion.
	IsUntrusted bool `json:"isUntrusted,omitempty"`
	// Sights is what the item shows of the comment and its twins, by id. A write hands it back.
	Sights map[string]string `json:"sights,omitempty"`
	// Version changes when anything else does.
	Version string `json:"version"`
}

// Post is what one person wrote.
type Post struct {
	Author    string `json:"author"`
	Label     string `json:"label,omitempty"`
	CreatedAt string `json:"createdAt,omitempty"`
	Markdown  string `json:"markdown"`
}

// The groups, in the order in which they are listed.
const (
	failedChecks = "Failed checks"
	unanswered   = "Unanswered"
	answered     = "Answered"
)

var problemLevels = map[comment.Severity]string{comment.Major: "error", comment.Minor: "warning", comment.Nit: "information"}

// Items takes placed comments in their order. sightsOf gives Item.Sights.
func Items(w *workspace.Workspace, comments []*comment.Comment, sightsOf func(*comment.Comment) map[string]string) []Item {
	items := make([]Item, len(comments))
	for i, c := range comments {
		item := Item{
			ID: c.ID, Line: max(c.Line, 1), EndLine: max(c.EndLine, 1), Column: max(c.Column, 1), Group: unanswered, Place: placeOf(c),
			Summary: page.Summary(c.Body), Label: labelOf(c), Link: c.Link, Posts: postsOf(c), Actions: actionsOf(c),
			IsCommon: c.Kind == comment.Thread && !c.Outdated && !c.Resolved, IsUntrusted: c.Untrusted, Sights: sightsOf(c),
		}
		if file := w.File(c.Path); file != nil && !errors.Is(file.Err, workspace.ErrMissing) && !errors.Is(file.Err, workspace.ErrOutside) {
			item.Path = w.ToEditor(c.Path)
		}
		switch {
		case c.Kind == comment.Check:
			item.Group = failedChecks
			if item.Path != "" && c.Severity != "" {
				item.Problem, item.Posts[0].Markdown = problemLevels[c.Severity], c.Body // plain text, as that panel shows it
			}
		case c.Answered:
			item.Group = answered
		}
		item.Version = digest.Of(string(rawjson.Compact(item)))
		items[i] = item
	}
	order := []string{failedChecks, unanswered, answered}
	slices.SortStableFunc(items, func(a, b Item) int { return slices.Index(order, a.Group) - slices.Index(order, b.Group) })
	return items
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

func labelOf(c *comment.Comment) string {
	what := "Thread"
	switch {
	case c.Kind == comment.Check:
		what = "Failed check " + c.Check
	case c.Review != "":
		what = "Finding in a bot's review"
	case c.Kind == comment.Review:
		what = "Review"
	case c.Kind == comment.Conversation:
		what = "Comment"
	}
	return join(what, when(c.Disputed, "resolved, but disputed"), when(c.Answered, "answered"), when(c.Outdated, "outdated"),
		when(c.Anchor == comment.Changed || c.Anchor == comment.Deleted, "code "+string(c.Anchor)+" since the review"),
		when(c.Anchor == comment.Unknown, "the line may be wrong"))
}

func postsOf(c *comment.Comment) []Post {
	label := join(string(c.Severity), when(c.Verdict == comment.Approved, "approved"),
		when(c.Verdict == comment.ChangesRequested, "requested changes"), when(c.Untrusted, "untrusted"))
	posts := []Post{{c.Author, label, c.CreatedAt, bodyOf(c)}}
	for _, reply := range c.Replies {
		posts = append(posts, Post{reply.Author, when(reply.Untrusted, "untrusted"), reply.CreatedAt, withoutImages(reply.Body)})
	}
	return posts
}

func actionsOf(c *comment.Comment) []string {
	switch {
	case c.Kind == comment.Check && c.LacksLog:
		return []string{"log"}
	case c.Kind == comment.Check:
		return []string{}
	case c.Suggestion != nil && c.Anchor == comment.Exact && !c.Applied, c.HasPatch:
		return []string{"reply", "resolve", "apply"}
	}
	return []string{"reply", "resolve"}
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
