package anchor

import (
	"errors"
	"runtime"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
)

const (
	// maxComparedLines bounds the time that one operation spends on comparing long texts.
	maxComparedLines = 2_000_000
	// freeLines is the length of two texts that are always compared, so that long files cost only themselves.
	freeLines = 20_000
)

// placer keeps the work that the comments on one file can share.
type placer struct {
	name   string
	file   *model.File
	lost   bool // the file is absent, and may have been renamed
	budget *int // what is left of maxComparedLines
	target *linemap.Target

	// Only one comparison is kept, as each takes many times the memory of its text.
	compared *model.Snapshot
	mapper   *linemap.Mapper // nil if it was beyond the budget

	tookExcerpt bool // in place of a reviewed text that was too large
}

// placeAll places the comments on p's file, those on one reviewed text after each other.
func (p *placer) placeAll(comments []*model.Placed, n *note.List) {
	rank := map[*model.Snapshot]int{}
	for _, c := range comments {
		if c.File = p.name; rank[c.Before.Snapshot] == 0 {
			rank[c.Before.Snapshot] = len(rank) + 1
		}
	}
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *model.Placed) bool { return c.Before.Lines.IsZero() })
	slices.SortStableFunc(comments, func(a, b *model.Placed) int { return rank[a.Reviewed.Snapshot] - rank[b.Reviewed.Snapshot] })
	for _, c := range comments {
		p.place(c)
	}
	switch file := p.file; {
	case len(comments) == 0 || file == nil || file.Err == nil:
	case file.FromIndex:
		n.Add(note.PlacedByIndex{File: p.name, Why: file.Err})
	case !errors.Is(file.Err, fault.FileMissing):
		n.Add(note.NotPlaced{File: p.name, Why: file.Err})
	case p.lost:
		n.Add(note.RenameUnknown{File: p.name})
	}
}

func (p *placer) place(c *model.Placed) {
	at, file := c.Before, p.file
	code := ReviewedLines(at)
	placement := linemap.Placement{Lines: at.Lines, Anchor: model.UnknownAnchor}
	c.Column = max(at.Column, 1)
	switch {
	case at.Elsewhere:
	case errors.Is(file.Err, fault.FileMissing) && !p.lost:
		placement.Anchor = model.Deleted
	case file.Err != nil && !file.FromIndex:
	case at.Removed != nil:
		placement = p.placeGap(c)
	default:
		placement = p.follow(c.Before, at.Lines)
		if placement.Anchor == model.Deleted {
			c.Column = 1
		} else if len(code) > 0 && placement.Lines.Within(len(file.Lines())) {
			c.Column = text.MoveColumn(c.Column, code[0], placement.Lines.Of(file.Lines())[0])
		}
	}

	c.Line, c.EndLine, c.Anchor = placement.Lines.Start, placement.Lines.End, placement.Anchor
	if c.Anchor != model.Exact && len(code) > 0 {
		joined := text.Join(code)
		c.Code = &joined
	}
}

// placeGap follows the line before removed code, as that is the one that a hunk shows.
func (p *placer) placeGap(c *model.Placed) linemap.Placement {
	line := 1
	if before := c.Before.Lines.Start - 1; before > 0 {
		placement := p.follow(c.Before, text.Range{Start: before, End: before})
		if line = placement.Lines.End; placement.Anchor != model.Deleted {
			line++
		}
	}
	return linemap.Placement{Lines: text.Range{Start: line, End: line}.Clamp(len(p.file.Lines())), Anchor: model.Deleted}
}

func (p *placer) follow(at model.ReviewedCode, lines text.Range) linemap.Placement {
	if p.target == nil {
		makeRoomFor(len(p.file.Lines()))
		p.target = linemap.NewTarget(p.file.Lines())
	}
	if at.Snapshot == nil || !lines.Within(len(at.Snapshot.Lines)) {
		p.tookExcerpt = p.tookExcerpt || at.TooLarge
		return p.target.Locate(excerptOf(at), lines)
	}
	if p.compared != at.Snapshot {
		if p.compared, p.mapper = at.Snapshot, nil; p.canCompare(at.Snapshot.Lines) {
			p.mapper = p.target.From(at.Snapshot.Lines)
		}
	}
	if p.mapper == nil {
		p.tookExcerpt = true
		return p.target.Locate(excerptOf(at), lines)
	}
	return p.mapper.Map(lines)
}

// canCompare takes the cost of a comparison from the budget, if it is there.
func (p *placer) canCompare(reviewed []string) bool {
	cost := len(reviewed) + len(p.file.Lines())
	if cost <= freeLines || slices.Equal(reviewed, p.file.Lines()) {
		return true
	}
	if cost > *p.budget || len(reviewed) > text.MaxLines {
		return false
	}
	*p.budget -= cost
	makeRoomFor(cost)
	return true
}

// makeRoomFor collects the last comparison's garbage before a long one. Go limits the time that it spends on
// collecting, so eight versions of a file of 200,000 lines would otherwise pile up to the module's cap.
func makeRoomFor(lines int) {
	if lines > 2*freeLines {
		runtime.GC()
	}
}

// ReviewedLines returns as much as is known of the lines that the reviewer saw.
func ReviewedLines(at model.ReviewedCode) []string {
	if at.Removed != nil {
		return at.Removed.Lines
	}
	if at.Snapshot != nil && at.Lines.Within(len(at.Snapshot.Lines)) {
		return at.Lines.Of(at.Snapshot.Lines)
	}
	excerpt := excerptOf(at)
	inside := text.Range{Start: max(at.Lines.Start-excerpt.FirstLine+1, 1), End: min(at.Lines.End-excerpt.FirstLine+1, len(excerpt.Lines))}
	if !inside.Within(len(excerpt.Lines)) {
		return nil
	}
	return inside.Of(excerpt.Lines)
}

func excerptOf(at model.ReviewedCode) linemap.Excerpt {
	if at.Excerpt == nil {
		return linemap.Excerpt{}
	}
	first, lines := at.Excerpt()
	return linemap.Excerpt{FirstLine: first, Lines: lines}
}
