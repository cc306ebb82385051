package present

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// longestSummary, in characters, is short enough for an index of a hundred comments to stay near 20 KB.
const longestSummary = 80

// BriefComment is a comment in an index. Its JSON form is public.
type BriefComment struct {
	ID            string         `json:"id"`
	File          string         `json:"file"`
	Line          int            `json:"line"`
	EndLine       int            `json:"endLine"`
	Author        string         `json:"author"`
	Summary       string         `json:"summary"`
	Severity      model.Severity `json:"severity,omitempty"`
	Verdict       model.Verdict  `json:"verdict,omitempty"`
	Answered      bool           `json:"answered,omitempty"`
	Older         bool           `json:"older,omitempty"`
	Resolved      bool           `json:"resolved,omitempty"`
	Untrusted     bool           `json:"untrusted,omitempty"`
	HasSuggestion bool           `json:"hasSuggestion,omitempty"`
	HasPatch      bool           `json:"hasPatch,omitempty"`
	Origin        model.Origin   `json:"origin,omitempty"`
	Change        *Change        `json:"change,omitempty"`
	FixLost       bool           `json:"fixLost,omitempty"`
	Earlier       *Earlier       `json:"earlier,omitempty"`
	LastReply     *BriefReply    `json:"lastReply,omitempty"`
}

// BriefReply is the last reply to one.
type BriefReply struct {
	Author    string `json:"author"`
	Summary   string `json:"summary"`
	Untrusted bool   `json:"untrusted,omitempty"`
}

func briefOf(c *Comment) BriefComment {
	e := BriefComment{
		ID: c.ID, File: c.File, Line: c.Line, EndLine: c.EndLine, Author: c.Author, Summary: summaryOfText(c.Body), Severity: c.Severity,
		Verdict: c.Verdict, Answered: c.Answered, Older: c.Older, Resolved: c.Resolved, Untrusted: c.Untrusted, HasSuggestion: c.Suggestion != nil, HasPatch: c.HasPatch,
		Origin: c.Origin, Change: c.Change, FixLost: c.FixLost, Earlier: withReply(c.Earlier, summaryOfText),
	}
	if len(c.Replies) > 0 {
		last := c.Replies[len(c.Replies)-1]
		e.LastReply = &BriefReply{last.Author, summaryOfText(last.Body), last.Untrusted}
	}
	return e
}

// withReply returns a copy of e whose reply is changed, or nil.
func withReply(e *Earlier, change func(string) string) *Earlier {
	if e == nil {
		return nil
	}
	return &Earlier{ID: e.ID, Link: e.Link, Reply: change(e.Reply), Untrusted: e.Untrusted}
}

// Listing is what an answer shows of comments: all of each, or its entry in an index.
func Listing(comments []*Comment, brief bool) any {
	if !brief {
		return comments
	}
	entries := make([]BriefComment, len(comments))
	for i, c := range comments {
		entries[i] = briefOf(c)
	}
	return entries
}

// summaryOfText is the start of a body on one line. It skips quotes and code, unless there is nothing else.
func summaryOfText(body string) string {
	const enough = 4000
	body = strings.ToValidUTF8(body[:min(len(body), enough)], "")
	var words []string
	length := 0
	for _, line := range markdown.Parse(body).Lines() {
		if line.IsCodeBlock() || strings.HasPrefix(strings.TrimSpace(line.Source), ">") || line.Label() == "" {
			continue
		}
		plain := strings.ReplaceAll(strings.TrimLeft(line.Source, "# "), "**", "")
		words = append(words, strings.Fields(plain)...)
		// A title or a sentence is a summary already, but "Bug" or "Hi!" alone is not.
		if length += len(plain); length > longestSummary/3 {
			break
		}
	}
	if words == nil {
		words = strings.Fields(body)
	}
	summary := []rune(strings.Join(words, " "))
	if len(summary) <= longestSummary {
		return string(summary)
	}
	return strings.TrimSpace(string(summary[:longestSummary-1])) + "…"
}
