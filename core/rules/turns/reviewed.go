package turns

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// reviewedCode says where in the reviewed commit a thread was started. It reports whether a suggestion can replace those lines.
func (t *Thread) reviewedCode(path string) (at model.ReviewedCode, replaceable bool) {
	at = model.ReviewedCode{Path: path, Commit: t.Commit}
	// (originalCommit, originalLine) stay true after later pushes; (commit, line) do not always.
	start, end := t.OriginalStartLine, t.OriginalLine
	if end == 0 {
		start, end, at.Commit = t.StartLine, t.Line, ""
	}
	if t.IsOnFile || end == 0 {
		return at, false
	}
	start = cmp.Or(start, end)

	if !t.StartsLeft && !t.EndsLeft {
		at.Lines = text.Range{Start: min(start, end), End: end}
		at.Excerpt = func() (int, []string) {
			side := linemap.ParseHunk(t.Hunk).NewSide()
			if end < side.FirstLine || end >= side.FirstLine+len(side.Lines) {
				side.FirstLine = end - len(side.Lines) + 1 // a hunk ends at the commented line, whatever its header says
			}
			return side.FirstLine, side.Lines
		}
		return at, true
	}

	hunk := linemap.ParseHunk(t.Hunk)
	at.Excerpt = func() (int, []string) { side := hunk.NewSide(); return side.FirstLine, side.Lines }
	if len(hunk) == 0 {
		at.Lines, at.Removed = text.Range{Start: end, End: end}, &model.Snapshot{}
		if !t.EndsLeft {
			at.Removed = nil
		}
		return at, false
	}
	last := indexOf(hunk, end, t.EndsLeft)
	if last < 0 {
		last = len(hunk) - 1
	}
	first := last
	if start != end || t.StartsLeft != t.EndsLeft {
		first = min(max(indexOf(hunk, start, t.StartsLeft), 0), last)
	}
	at.Lines, at.Removed = placeSelection(hunk[first:last+1], t.StartsLeft && t.EndsLeft)
	return at, false
}

// placeSelection gives the right-side lines of a selection that touches the left side, or the code that it removes.
func placeSelection(selected linemap.Hunk, leftOnly bool) (text.Range, *model.Snapshot) {
	var kept text.Range
	var old []string
	for _, line := range selected {
		if line.Op != '+' {
			old = append(old, line.Text)
		}
		if line.Op != '-' {
			kept = text.Range{Start: cmp.Or(kept.Start, line.New), End: line.New}
		}
	}
	gap := slices.IndexFunc(selected, func(line linemap.HunkLine) bool { return line.Op == '-' })
	if gap >= 0 && (leftOnly || kept.IsZero()) {
		return text.Range{Start: selected[gap].New, End: selected[gap].New}, &model.Snapshot{Lines: old}
	}
	return kept, nil
}

func indexOf(hunk linemap.Hunk, number int, onLeft bool) int {
	return slices.IndexFunc(hunk, func(line linemap.HunkLine) bool {
		if onLeft {
			return line.Op != '+' && line.Old == number
		}
		return line.Op != '-' && line.New == number
	})
}
