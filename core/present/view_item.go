package present

import (
	"cmp"
	"errors"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/rules/guard"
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
	GroupCode Group  `json:"groupCode"`
	Group     string `json:"group"`
	Place     string `json:"place"`
	Summary   string `json:"summary"`
	// Icon and Detail go with Summary in a list.
	Icon   string `json:"icon"`
	Detail string `json:"detail"`
	Label  string `json:"label"`
	Link   string `json:"link"`
	// Pull is the link of its pull request. A local comment has none.
	Pull  string `json:"pull,omitempty"`
	Posts []Post `json:"posts"`
	// Actions names the buttons that apply.
	Actions []Action `json:"actions"`
	// Checks names those that it tells of. IsAnnotation is set for what they say of one line.
	Checks       []string `json:"checks,omitempty"`
	IsAnnotation bool     `json:"isAnnotation,omitempty"`
	// Problem is the level of a check's annotation, which belongs in the Problems panel.
	Problem    ProblemLevel `json:"problem,omitempty"`
	IsResolved bool         `json:"isResolved,omitempty"`
	// IsCommon is set for what GitHub's own extension shows at the same place: a thread that is open and not outdated.
	IsCommon bool `json:"isCommon,omitempty"`
	// IsCopilots is set for a local comment that Copilot draws itself.
	IsCopilots bool `json:"isCopilots,omitempty"`
	// IsUntrusted is set when a person must confirm its suggestion.
	IsUntrusted bool `json:"isUntrusted,omitempty"`
	// Seen is what the item shows of the comment and its twins, by id. A write hands it back.
	Seen map[string]guard.Version `json:"seen,omitempty"`
	// Version changes when anything else does.
	Version string `json:"version"`
}

// Post is what one person wrote.
type Post struct {
	Author    string `json:"author"`
	Label     string `json:"label,omitempty"`
	CreatedAt string `json:"createdAt,omitempty"`
	Markdown  string `json:"markdown"`
	// Statement is its part in the item's Seen. Our own answers have none, as they are no news.
	Statement string `json:"statement,omitempty"`
}

// Group is where an item is listed. These are in the order of the list.
type Group string

const (
	unansweredGroup Group = "unanswered"
	waitingGroup    Group = "waiting"
	checksGroup     Group = "checks"
	passedGroup     Group = "passed"
	olderGroup      Group = "older"
	declinedGroup   Group = "declined"
	deferredGroup   Group = "deferred"
	settledGroup    Group = "settled"
	fixedGroup      Group = "fixed"
	notedGroup      Group = "noted"
	resolvedGroup   Group = "resolved"
)

// Action is a button.
type Action string

const (
	replyAction   Action = "reply"
	resolveAction Action = "resolve"
	reopenAction  Action = "reopen"
	applyAction   Action = "apply"
	dismissAction Action = "dismiss"
	logAction     Action = "log"
	fileAction    Action = "file"
	changesAction Action = "changes"
	acceptAction  Action = "accept"
	fixAction     Action = "fix"
)

// ProblemLevel is one of those in the Problems panel.
type ProblemLevel string

const (
	errorLevel       ProblemLevel = "error"
	warningLevel     ProblemLevel = "warning"
	informationLevel ProblemLevel = "information"
)

var headings = map[Group]string{
	unansweredGroup: "Unanswered", waitingGroup: "Waiting for a person", checksGroup: "Failed checks", olderGroup: "Older",
	passedGroup: "Errors in other checks", settledGroup: "Needs no answer",
	declinedGroup: "Declined", deferredGroup: "Deferred", fixedGroup: "Fixed", notedGroup: "Noted", resolvedGroup: "Resolved",
}

var groupOrder = []Group{
	unansweredGroup, waitingGroup, checksGroup, passedGroup, olderGroup, declinedGroup, deferredGroup, settledGroup, fixedGroup, notedGroup, resolvedGroup,
}

var resolvedGroups = map[model.Outcome]Group{model.Declined: declinedGroup, model.Deferred: deferredGroup, model.Fixed: fixedGroup, model.Noted: notedGroup}

var problemLevels = map[model.Severity]ProblemLevel{model.Major: errorLevel, model.Minor: warningLevel, model.Nit: informationLevel}

// Items takes placed comments in their order.
func Items(w Files, comments []*model.Placed) []Item {
	items := make([]Item, len(comments))
	for i, c := range comments {
		item := Item{
			ID: c.ID, File: c.File, Line: max(c.Line, 1), EndLine: max(c.EndLine, 1), Column: max(c.Column, 1), HasLines: c.Line > 0,
			GroupCode: groupOf(c), Place: placeOf(c), Summary: summaryOf(c), Icon: iconOf(c), Detail: detailOf(c), Label: labelOf(c),
			Link: c.Link, Posts: postsOf(c), Actions: actionsOf(c), Checks: checksOf(c), IsResolved: !c.IsOpen(),
			IsCommon:     c.Source == model.PullSource && c.Kind == model.ThreadKind && !c.Outdated && !c.Resolved,
			IsAnnotation: isAnnotation(c), Seen: seenOf(c),
		}
		_, item.IsUntrusted = c.Proposer()
		item.Group = headings[item.GroupCode]
		if !c.Source.IsPrivate() {
			item.Pull = c.Pull.Link()
		}
		item.locate(w, c.Path)
		if item.Path != "" && item.IsAnnotation {
			item.Problem, item.Posts[0].Markdown = problemLevels[c.Severity], c.Body // plain text, as that panel shows it
		}
		item.Version = text.Digest(string(rawjson.Compact(item)))
		items[i] = item
	}
	slices.SortStableFunc(items, func(a, b Item) int {
		return slices.Index(groupOrder, a.GroupCode) - slices.Index(groupOrder, b.GroupCode)
	})
	return items
}

func seenOf(c *model.Placed) map[string]guard.Version {
	seen := map[string]guard.Version{c.ID: guard.VersionOf(c.Comment)}
	for _, twin := range c.Twins {
		seen[twin.ID] = guard.VersionOf(twin.Comment)
	}
	return seen
}

// locate gives a Path only if the file could be read as text, as the editor draws threads on nothing else.
func (item *Item) locate(w Files, path string) {
	file := w.File(path)
	if file == nil || errors.Is(file.Err, fault.FileOutside) {
		return
	}
	item.FilePath = w.ToEditor(path)
	switch {
	case file.Err == nil:
		item.Path = item.FilePath
	case !errors.Is(file.Err, fault.FileMissing) && !file.FromIndex:
		item.Actions = append(item.Actions, fileAction)
	}
}

func isAnnotation(c *model.Placed) bool { return c.Kind == model.CheckKind && c.Severity != "" }

func groupOf(c *model.Placed) Group {
	switch {
	case c.Check.HasFailed:
		return checksGroup
	case c.Kind == model.CheckKind:
		return passedGroup
	case !c.IsOpen():
		return cmp.Or(resolvedGroups[c.Outcome], resolvedGroup)
	case c.AwaitsReply:
		return waitingGroup
	case c.LeftOut != "":
		return settledGroup
	case c.IsOlder:
		return olderGroup
	}
	return unansweredGroup
}

func checksOf(c *model.Placed) []string {
	if c.Check.Name != "" && c.Check.Names == nil {
		return []string{c.Check.Name}
	}
	return c.Check.Names
}

func postsOf(c *model.Placed) []Post {
	label := join(string(c.Severity), when(c.Verdict == model.Approved, "approved"),
		when(c.Verdict == model.ChangesRequested, "requested changes"), when(c.Untrusted, "untrusted"))
	posts := []Post{{authorOf(c), label, c.CreatedAt, bodyOf(c), statementOf(c)}}
	for _, twin := range c.Twins {
		if twin.IsReworded {
			posts = append(posts, Post{authorOf(twin), join("in other words", when(twin.Untrusted, "untrusted")), twin.CreatedAt, forEditor(twin.Body), statementOf(twin)})
		}
	}
	for _, reply := range c.Replies {
		posts = append(posts, Post{reply.Author, when(reply.Untrusted, "untrusted"), reply.CreatedAt, forEditor(reply.Body), reply.Statement})
	}
	return posts
}

func statementOf(c *model.Placed) string {
	if len(c.Statements) == 0 {
		return ""
	}
	return c.Statements[0]
}

func actionsOf(c *model.Placed) []Action {
	var actions []Action
	switch {
	case c.Kind == model.CheckKind && c.Check.LacksLog:
		return []Action{logAction}
	case c.Kind == model.CheckKind:
		return []Action{}
	case c.Source.IsPrivate() && !c.IsOpen():
		return []Action{reopenAction}
	case !c.IsOpen():
		return []Action{replyAction, reopenAction, changesAction}
	case c.Source.IsPrivate():
		actions = []Action{dismissAction}
	default:
		actions = []Action{replyAction, resolveAction}
	}
	if c.Suggestion != nil && c.Anchor == model.Exact && !c.Applied || c.HasPatch {
		actions = append(actions, applyAction)
	}
	return actions
}
