package bots

import (
	"slices"

	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// takeSuggestion returns the one replacement that doc proposes, if there is no doubt about it,
// and what to cut from doc: its hidden text and that block.
func takeSuggestion(doc markdown.Document) (code *string, cuts []markdown.Span) {
	var only *markdown.Fence
	for i, fence := range doc.Fences {
		if fence.Quoted || fence.Language() != "suggestion" {
			continue
		}
		if only != nil {
			return nil, doc.Hidden
		}
		only = &doc.Fences[i]
	}
	// An unclosed fence has usually swallowed the prose after it.
	if only == nil || !only.Closed || endsInQuote(doc.Slice(markdown.Span{End: only.Start})) {
		return nil, doc.Hidden
	}
	lines := only.Code()
	if len(lines) == 1 && lines[0] == "" { // one blank line would become the suggestion "", which deletes
		return nil, doc.Hidden
	}
	joined := text.Join(lines)
	return &joined, append(slices.Clone(doc.Hidden), only.Span)
}

func endsInQuote(t markdown.Text) bool {
	depth := 0
	for tag := range t.Tags() {
		if tag.Name == "blockquote" && tag.Closing {
			depth = max(depth-1, 0)
		} else if tag.Name == "blockquote" {
			depth++
		}
	}
	return depth > 0
}
