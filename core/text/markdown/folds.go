package markdown

import "strings"

// maxFoldDepth keeps work on the contents of every fold linear in the length of the text.
const maxFoldDepth = 8

// Fold is a <details> element. One that is never closed runs to the end of the text.
type Fold struct {
	Span
	Summary Span // within the <summary> tags
	Body    Span // between the summary and </details>
	Depth   int  // the number of folds around it
	Closed  bool
}

// Folds returns the folds of t in the order in which they open, leaving out very deep ones.
func (t Text) Folds() []Fold {
	var folds []Fold
	var open []int // indexes in folds
	depth := 0
	for tag := range t.Tags() {
		var inner *Fold
		if depth > 0 && depth == len(open) {
			inner = &folds[open[depth-1]]
		}
		switch {
		case tag.Name == "details" && !tag.Closing:
			if depth < maxFoldDepth {
				open = append(open, len(folds))
				folds = append(folds, Fold{Span: Span{tag.Start, len(t.mask)}, Body: Span{tag.End, len(t.mask)}, Depth: depth})
			}
			depth++
		case tag.Name == "details":
			if inner != nil {
				inner.End, inner.Body.End, inner.Closed = tag.End, tag.Start, true
				open = open[:depth-1]
			}
			depth = max(depth-1, 0)
		case tag.Name != "summary" || inner == nil:
		case !tag.Closing && inner.Summary == Span{} && len(strings.TrimRight(t.mask[:tag.Start], whiteSpace)) <= inner.Body.Start:
			inner.Summary = Span{tag.End, tag.End}
		case tag.Closing && inner.Body.Start < inner.Summary.Start:
			inner.Summary.End, inner.Body.Start = tag.Start, tag.End
		}
	}
	return folds
}
