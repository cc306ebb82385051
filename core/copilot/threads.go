package copilot

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// Author is the author of every local comment.
const Author = "copilot"

// Finding is one of Copilot's comments.
type Finding struct {
	*comment.Comment
	// SuggestionPending is set while Copilot is still writing the suggestion.
	SuggestionPending bool
	// Review identifies the review that made it.
	Review string
	// OfSelection is set when that review was of selected lines, not of changes.
	OfSelection bool

	handle  int
	byAgent bool
	lines   text.Range // before a suggestion widened them
}

// Renumber says that f's line numbers are those of another text than the one that Copilot kept with it.
func (f Finding) Renumber(reviewed *comment.Snapshot) {
	at := &f.Origin
	// The agent's suggestions come with the review. The others are written later, for the wrong text.
	if !f.byAgent {
		at.Lines, f.Suggestion = f.lines, nil
	}
	if at.Snapshot = reviewed; at.Lines.Len() == 1 && at.Lines.Within(len(reviewed.Lines)) {
		at.Column = text.FirstColumn(at.Lines.Of(reviewed.Lines)[0])
	}
}

// NewComment starts a local comment.
func NewComment(id, body string, origin comment.Origin) *comment.Comment {
	return &comment.Comment{ID: id, Author: Author, Body: body, Source: comment.Local, Kind: comment.Thread, Automated: true, Origin: origin}
}

// ID derives a local comment's id from what can never change about it. That leaves out the suggestion,
// which can arrive long after its comment.
func ID(w *workspace.Workspace, c *comment.Comment) string {
	at, code := c.Origin, ""
	if at.Snapshot != nil && at.Lines.Within(len(at.Snapshot.Lines)) {
		code = text.Join(at.Lines.Of(at.Snapshot.Lines))
	}
	return "local:" + digest.Of(w.StableName(at.Path), strconv.Itoa(at.Lines.Start), code, c.Body)
}

// normalise reads a thread dump: {texts, entries}. It also counts the entries that it cannot read.
func normalise(w *workspace.Workspace, dump gjson.Result) (findings []Finding, unreadable int) {
	var snapshots []*comment.Snapshot
	for _, snapshot := range dump.Get("texts").Array() {
		snapshots = append(snapshots, &comment.Snapshot{Lines: text.Lines(snapshot.Str)})
	}
	seen := map[string]int{}
	for _, entry := range dump.Get("entries").Array() {
		f, ok := normaliseEntry(w, entry, snapshots)
		if !ok {
			unreadable++
			continue
		}
		// Copilot can say the very same thing twice, and each copy has a thread to discard.
		if seen[f.ID]++; seen[f.ID] > 1 {
			f.ID += "-" + strconv.Itoa(seen[f.ID])
		}
		findings = append(findings, f)
	}
	return findings, unreadable
}

func normaliseEntry(w *workspace.Workspace, entry gjson.Result, snapshots []*comment.Snapshot) (Finding, bool) {
	uri, span := entry.Get("uri"), entry.Get("range")
	markdown, hasBody := markdownOf(entry.Get("body"))
	if uri.Get("path").Str == "" || !hasBody {
		return Finding{}, false
	}

	scheme := uri.Get("scheme").Str
	origin := comment.Origin{
		Path:      w.FromEditor(paths.FromURI(scheme, uri.Get("authority").Str, uri.Get("path").Str)),
		Elsewhere: scheme == "untitled" || scheme == "vscode-notebook-cell",
	}
	if span.Get("start.line").Exists() {
		origin.Lines, origin.Column = spanOf(span).Lines(), spanOf(span).Start.Column()
	}
	if index := entry.Get("text"); index.Type == gjson.Number && index.Uint() < uint64(len(snapshots)) {
		origin.Snapshot = snapshots[index.Uint()]
	}

	c := NewComment("", strings.TrimSpace(text.ToLF(markdown)), origin)
	c.ID = ID(w, c)
	suggestion := entry.Get("suggestion")
	takeSuggestion(c, suggestion)

	// codeReview.run, which names no source, is the agent too.
	source := entry.Get("request.source").Str
	f := Finding{
		Comment: c, SuggestionPending: suggestion.Get("pending").Bool(),
		Review: entry.Get("request.messageId").Str, OfSelection: entry.Get("request.inputType").Str == "selection",
		handle: int(entry.Get("handle").Int()), byAgent: source == "githubReviewAgent" || source == "", lines: origin.Lines,
	}
	if !f.byAgent { // the agent gives every comment the same severity
		c.Severity = comment.SeverityOf(entry.Get("severity").Str)
	}
	return f, true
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
