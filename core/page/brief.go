package page

import (
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/markdown"
)

// longestSummary, in characters, is short enough for an index of a hundred comments to stay near 20 KB.
const longestSummary = 80

// entry is a comment in an index. Its JSON form is public.
type entry struct {
	ID            string           `json:"id"`
	File          string           `json:"file"`
	Line          int              `json:"line"`
	EndLine       int              `json:"endLine"`
	Author        string           `json:"author"`
	Summary       string           `json:"summary"`
	Severity      comment.Severity `json:"severity,omitempty"`
	Answered      bool             `json:"answered,omitempty"`
	Resolved      bool             `json:"resolved,omitempty"`
	Untrusted     bool             `json:"untrusted,omitempty"`
	HasSuggestion bool             `json:"hasSuggestion,omitempty"`
}

func entryOf(c *comment.Comment) entry {
	return entry{c.ID, c.File, c.Line, c.EndLine, c.Author, Summary(c.Body), c.Severity, c.Answered, c.Resolved, c.Untrusted, c.Suggestion != nil}
}

// Listing is what an answer shows of comments: all of each, or its entry in an index.
func Listing(comments []*comment.Comment, brief bool) any {
	if !brief {
		return comments
	}
	entries := make([]entry, len(comments))
	for i, c := range comments {
		entries[i] = entryOf(c)
	}
	return entries
}

// Summary is the start of a body on one line. It skips quotes and code, unless there is nothing else.
func Summary(body string) string {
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
