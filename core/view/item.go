// Package view puts comments into the words and shapes that a person is shown, in the editor or on a terminal.
package view

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
)

// Item is one comment with its replies. Only Post.Markdown is Markdown, and it must be shown untrusted.
type Item struct {
	ID string `json:"id"`
	// Path is empty for an item that has no place in a text file: a general comment, or one on a file that is gone or binary.
	Path string `json:"path,omitempty"`
	// FilePath is where its file is or was, whatever that holds. File is that file's name for a person.
	FilePath string `json:"filePath,omitempty"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line"`
	EndLine  int    `json:"endLine"`
	Column   int    `json:"column"`
	// HasLines is false for an item whose Line is only somewhere to put it, as it is about the whole file or about none.
	HasLines bool `json:"hasLines,omitempty"`
	// GroupCode says where it is listed, and Group is the heading there.
	GroupCode string `json:"groupCode"`
	Group     string `json:"group"`
	Place     string `json:"place"`
	Summary   string `json:"summary"`
	// Icon and Detail go with Summary in a list.
	Icon   string `json:"icon"`
	Detail string `json:"detail"`
	Label  string `json:"label"`
	Link   string `json:"link"`
	// Pull is the link of the pull request on which a reply would be posted.
	Pull  string `json:"pull,omitempty"`
	Posts []Post `json:"posts"`
	// Actions names the buttons that apply: reply, resolve, reopen, apply, dismiss, log and file.
	Actions []string `json:"actions"`
	// Checks names those that it tells of. IsAnnotation is set for what they say of one line.
	Checks       []string `json:"checks,omitempty"`
	IsAnnotation bool     `json:"isAnnotation,omitempty"`
	// Problem is the level of a check's annotation, which belongs in the Problems panel: error, warning or information.
	Problem    string `json:"problem,omitempty"`
	IsResolved bool   `json:"isResolved,omitempty"`
	// IsCommon is set for what GitHub's own extension shows at the same place: a thread that is open and not outdated.
	IsCommon bool `json:"isCommon,omitempty"`
	// IsCopilots is set for a local comment that Copilot draws itself.
	IsCopilots bool `json:"isCopilots,omitempty"`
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
	unanswered   = "unanswered"
	waiting      = "waiting"
	failedChecks = "checks"
	settled      = "settled"
	resolved     = "resolved"
)

var headings = map[string]string{
	unanswered: "Unanswered", waiting: "Waiting for a person", failedChecks: "Failed checks", settled: "Needs no answer", resolved: "Resolved",
}

var problemLevels = map[model.Severity]string{model.Major: "error", model.Minor: "warning", model.Nit: "information"}

// Items takes placed comments in their order. sightsOf gives Item.Sights.
func Items(w *workspace.Workspace, comments []*model.Comment, sightsOf func(*model.Comment) map[string]string) []Item {
	items := make([]Item, len(comments))
	for i, c := range comments {
		item := Item{
			ID: c.ID, File: c.File, Line: max(c.Line, 1), EndLine: max(c.EndLine, 1), Column: max(c.Column, 1), HasLines: c.Line > 0,
			GroupCode: groupOf(c), Place: placeOf(c), Summary: summaryOf(c), Icon: iconOf(c), Detail: detailOf(c), Label: labelOf(c),
			Link: c.Link, Posts: postsOf(c), Actions: actionsOf(c), Checks: checksOf(c), IsResolved: !c.IsOpen(),
			IsCommon:     c.Source == model.PullSource && c.Kind == model.ThreadKind && !c.Outdated && !c.Resolved,
			IsAnnotation: isAnnotation(c), IsUntrusted: c.Untrusted, Sights: sightsOf(c),
		}
		item.Group = headings[item.GroupCode]
		if c.Source == model.PullSource {
			item.Pull, _, _ = strings.Cut(c.Link, "#")
		}
		item.locate(w, c.Path)
		if item.Path != "" && item.IsAnnotation {
			item.Problem, item.Posts[0].Markdown = problemLevels[c.Severity], c.Body // plain text, as that panel shows it
		}
		item.Version = text.Digest(string(rawjson.Compact(item)))
		items[i] = item
	}
	order := []string{unanswered, waiting, failedChecks, settled, resolved}
	slices.SortStableFunc(items, func(a, b Item) int { return slices.Index(order, a.GroupCode) - slices.Index(order, b.GroupCode) })
	return items
}

// locate gives a Path only if the file could be read as text, as the editor draws threads on nothing else.
func (item *Item) locate(w *workspace.Workspace, path string) {
	file := w.File(path)
	if file == nil || errors.Is(file.Err, workspace.ErrOutside) {
		return
	}
	item.FilePath = w.ToEditor(path)
	switch {
	case file.Err == nil:
		item.Path = item.FilePath
	case !errors.Is(file.Err, workspace.ErrMissing) && !file.FromIndex:
		item.Actions = append(item.Actions, "file")
	}
}

func isAnnotation(c *model.Comment) bool { return c.Kind == model.CheckKind && c.Severity != "" }

func groupOf(c *model.Comment) string {
	switch {
	case c.Kind == model.CheckKind:
		return failedChecks
	case !c.IsOpen():
		return resolved
	case c.AwaitsReply:
		return waiting
	case c.LeftOut != "":
		return settled
	}
	return unanswered
}

func checksOf(c *model.Comment) []string {
	if c.Check != "" && c.Checks == nil {
		return []string{c.Check}
	}
	return c.Checks
}

func postsOf(c *model.Comment) []Post {
	label := join(string(c.Severity), when(c.Verdict == model.Approved, "approved"),
		when(c.Verdict == model.ChangesRequested, "requested changes"), when(c.Untrusted, "untrusted"))
	posts := []Post{{authorOf(c), label, c.CreatedAt, bodyOf(c)}}
	for _, reply := range c.Replies {
		posts = append(posts, Post{reply.Author, when(reply.Untrusted, "untrusted"), reply.CreatedAt, forEditor(reply.Body)})
	}
	return posts
}

func actionsOf(c *model.Comment) []string {
	var actions []string
	switch {
	case c.Kind == model.CheckKind && c.LacksLog:
		return []string{"log"}
	case c.Kind == model.CheckKind:
		return []string{}
	case c.Source.IsPrivate() && !c.IsOpen():
		return []string{"reopen"}
	case !c.IsOpen():
		return []string{"reply", "reopen"}
	case c.Source.IsPrivate():
		actions = []string{"dismiss"}
	default:
		actions = []string{"reply", "resolve"}
	}
	if c.Suggestion != nil && c.Anchor == model.Exact && !c.Applied || c.HasPatch {
		actions = append(actions, "apply")
	}
	return actions
}
