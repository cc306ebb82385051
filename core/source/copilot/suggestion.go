package copilot

import (
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// takeSuggestion makes one unambiguous replacement the comment's suggestion, and puts anything else in its body.
func takeSuggestion(c *model.Comment, suggestion gjson.Result) {
	edits := suggestion.Get("edits").Array()
	if replacement, ok := replacementOf(&c.Reviewed, edits); ok {
		if replacement.Lines.Start != c.Reviewed.Lines.Start {
			c.Reviewed.Column = 1
		}
		newText := text.Join(replacement.With)
		c.Reviewed.Lines, c.Suggestion = replacement.Lines, &newText
		return
	}

	parts := []string{c.Body}
	if prose, _ := markdownOf(suggestion.Get("markdown")); prose != "" {
		parts = append(parts, prose)
	} else {
		for _, edit := range edits {
			parts = append(parts, text.Fence("suggestion", text.ToLF(edit.Get("newText").Str)))
		}
	}
	if len(edits) > 1 && edits[0].Get("range").Raw == edits[1].Get("range").Raw {
		c.Reviewed.Lines, c.Reviewed.Column = spanOf(edits[0].Get("range")).Lines(), 1 // alternatives for the same lines
	}
	read := bots.Read(bots.Body{Markdown: strings.Join(parts, "\n\n"), Kind: model.ThreadKind, TakeSuggestion: len(edits) == 0 && !c.Reviewed.Lines.IsZero()})
	c.Body, c.Suggestion = read.Text, read.Suggestion
}

func replacementOf(origin *model.ReviewedCode, listed []gjson.Result) (text.Replacement, bool) {
	var edits []text.Edit
	for _, edit := range listed {
		if !edit.Get("range.start.line").Exists() || edit.Get("newText").Type != gjson.String {
			return text.Replacement{}, false
		}
		edits = append(edits, text.Edit{Span: spanOf(edit.Get("range")), NewText: edit.Get("newText").Str})
	}
	var replacement text.Replacement
	ok := false
	switch {
	case len(edits) > 0 && origin.Snapshot != nil:
		replacement, ok = text.AsReplacement(origin.Snapshot.Lines, edits)
	case len(edits) == 1 && edits[0].Span.IsWholeLines():
		// Without the file's text, the edit itself still tells what was reviewed.
		replacement, ok = text.Replacement{Lines: edits[0].Span.Lines(), With: text.Lines(edits[0].NewText)}, true
		old := text.Lines(listed[0].Get("oldText").Str)
		origin.Excerpt = func() (int, []string) { return replacement.Lines.Start, old }
	}
	// A replacement of one blank line would become the suggestion "", which means "delete these lines".
	isBlankLine := len(replacement.With) == 1 && replacement.With[0] == ""
	return replacement, ok && !isBlankLine
}
