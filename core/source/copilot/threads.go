package copilot

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// Author is the author of every local comment.
const Author = "copilot"

// Comment is a Copilot comment: one that a local review made, with what only Copilot knows about it.
type Comment struct {
	*model.Comment
	// SuggestionPending is set while Copilot is still writing the suggestion.
	SuggestionPending bool
	// Review identifies the review that made it.
	Review string
	// OfSelection is set when that review was of selected lines, not of changes.
	OfSelection bool

	handle  int        // names its thread in a request to discard it
	byAgent bool       // Copilot's review agent made it, and not the chat model that other accounts use
	lines   text.Range // before a suggestion widened them
}

// Renumber says that c's line numbers count the lines of reviewed, and not of the text that Copilot kept with it.
// A staged review of a partly staged file needs this: Copilot numbers by the index, but keeps the working file.
func (c Comment) Renumber(reviewed *model.Snapshot) {
	at := &c.Reviewed
	// Copilot's review agent writes its suggestions during the review. Without the agent, they are written
	// afterwards against the text that Copilot kept, which is the wrong one, so they are dropped.
	if !c.byAgent {
		at.Lines, c.Suggestion = c.lines, nil
	}
	if at.Snapshot = reviewed; at.Lines.Len() == 1 && at.Lines.Within(len(reviewed.Lines)) {
		at.Column = text.FirstColumn(at.Lines.Of(reviewed.Lines)[0])
	}
}

// NewComment starts a local comment.
func NewComment(id, body string, origin model.ReviewedCode) *model.Comment {
	return &model.Comment{ID: id, Author: Author, Body: body, Source: model.LocalSource, Kind: model.ThreadKind, Automated: true, Reviewed: origin}
}

// ID derives a local comment's id from what can never change about it. That leaves out the suggestion,
// which can arrive long after its comment.
func ID(w *workspace.Workspace, c *model.Comment) string {
	at, code := c.Reviewed, ""
	if at.Snapshot != nil && at.Lines.Within(len(at.Snapshot.Lines)) {
		code = text.Join(at.Lines.Of(at.Snapshot.Lines))
	}
	return "local:" + text.Digest(w.StableName(at.Path), strconv.Itoa(at.Lines.Start), code, c.Body)
}

// normalise reads the host's copy of Copilot's comments: {texts, entries}. It also counts the entries that it cannot read.
func normalise(w *workspace.Workspace, copied gjson.Result) (comments []Comment, unreadable int) {
	snapshots := snapshotsOf(copied.Get("texts").Array())
	seen := map[string]int{}
	for _, entry := range copied.Get("entries").Array() {
		c, ok := normaliseEntry(w, entry, snapshots)
		if !ok {
			unreadable++
			continue
		}
		// Copilot can say the very same thing twice, and each of the two has a thread to discard.
		if seen[c.ID]++; seen[c.ID] > 1 {
			c.ID += "-" + strconv.Itoa(seen[c.ID])
		}
		comments = append(comments, c)
	}
	return comments, unreadable
}

// snapshotsOf has nil for a text that is too large, for the host or for the module's memory.
func snapshotsOf(copied []gjson.Result) []*model.Snapshot {
	const maxWeight = 48 << 20
	texts, snapshots := make([]string, len(copied)), make([]*model.Snapshot, len(copied))
	for i := range copied {
		texts[i] = copied[i].Str
	}
	lines, fits := text.LinesWithin(texts, maxWeight)
	for i := range copied {
		if fits[i] && copied[i].Type == gjson.String {
			snapshots[i] = &model.Snapshot{Lines: lines[i]}
		}
	}
	return snapshots
}

func normaliseEntry(w *workspace.Workspace, entry gjson.Result, snapshots []*model.Snapshot) (Comment, bool) {
	uri, span := entry.Get("uri"), entry.Get("range")
	markdown, hasBody := markdownOf(entry.Get("body"))
	if uri.Get("path").Str == "" || !hasBody {
		return Comment{}, false
	}

	scheme := uri.Get("scheme").Str
	origin := model.ReviewedCode{
		Path:      w.FromEditor(paths.FromURI(scheme, uri.Get("authority").Str, uri.Get("path").Str)),
		Elsewhere: scheme == "untitled" || scheme == "vscode-notebook-cell",
	}
	if span.Get("start.line").Exists() {
		origin.Lines, origin.Column = spanOf(span).Lines(), spanOf(span).Start.Column()
	}
	if index := entry.Get("text"); index.Type == gjson.Number && index.Uint() < uint64(len(snapshots)) {
		origin.Snapshot = snapshots[index.Uint()]
		origin.TooLarge = origin.Snapshot == nil
	}

	c := NewComment("", strings.TrimSpace(text.ToLF(markdown)), origin)
	c.ID = ID(w, c)
	suggestion := entry.Get("suggestion")
	takeSuggestion(c, suggestion)

	// The comments of codeReview.run have no request.source, and they too come from Copilot's review agent.
	source := entry.Get("request.source").Str
	read := Comment{
		Comment: c, SuggestionPending: suggestion.Get("pending").Bool(),
		Review: entry.Get("request.messageId").Str, OfSelection: entry.Get("request.inputType").Str == "selection",
		handle: int(entry.Get("handle").Int()), byAgent: source == "githubReviewAgent" || source == "", lines: origin.Lines,
	}
	if !read.byAgent { // the agent gives every comment the same severity
		c.Severity = model.SeverityOf(entry.Get("severity").Str)
	}
	return read, true
}

// markdownOf reads a string or a MarkdownString.
func markdownOf(value gjson.Result) (string, bool) {
	if value.IsObject() {
		value = value.Get("value")
	}
	return value.Str, value.Type == gjson.String
}

func spanOf(span gjson.Result) text.Span {
	point := func(p gjson.Result) text.Point {
		return text.Point{Line: int(p.Get("line").Int()), Character: int(p.Get("character").Int())}
	}
	return text.Span{Start: point(span.Get("start")), End: point(span.Get("end"))}
}
