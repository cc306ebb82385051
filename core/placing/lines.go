package placing

import (
	"errors"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/linemap"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// placer keeps the work that the comments on one file can share.
type placer struct {
	name    string
	file    *workspace.File
	target  *linemap.Target
	mappers map[*comment.Snapshot]*linemap.Mapper
}

func (p *placer) place(c *comment.Comment) {
	at, file := c.Origin, p.file
	code := ReviewedLines(at)
	placement := linemap.Placement{Lines: at.Lines, Anchor: comment.Unknown}
	c.Column = max(at.Column, 1)
	switch {
	case at.Elsewhere:
	case errors.Is(file.Err, workspace.ErrMissing):
		placement.Anchor = comment.Deleted
	case file.Err != nil:
	case at.Removed != nil:
		placement = p.placeGap(c)
	default:
		placement = p.follow(c.Origin, at.Lines)
		if placement.Anchor == comment.Deleted {
			c.Column = 1
		} else if len(code) > 0 && placement.Lines.Within(len(file.Lines())) {
			c.Column = text.MoveColumn(c.Column, code[0], placement.Lines.Of(file.Lines())[0])
		}
	}

	c.Line, c.EndLine, c.Anchor = placement.Lines.Start, placement.Lines.End, placement.Anchor
	if c.Anchor != comment.Exact && len(code) > 0 {
		joined := text.Join(code)
		c.Code = &joined
	}
}

// placeGap follows the line before removed code, as that is the one that a hunk shows.
func (p *placer) placeGap(c *comment.Comment) linemap.Placement {
	line := 1
	if before := c.Origin.Lines.Start - 1; before > 0 {
		placement := p.follow(c.Origin, text.Range{Start: before, End: before})
		if line = placement.Lines.End; placement.Anchor != comment.Deleted {
			line++
		}
	}
	return linemap.Placement{Lines: text.Range{Start: line, End: line}.Clamp(len(p.file.Lines())), Anchor: comment.Deleted}
}

func (p *placer) follow(at comment.Origin, lines text.Range) linemap.Placement {
	if p.target == nil {
		p.target = linemap.NewTarget(p.file.Lines())
	}
	if at.Snapshot == nil || !lines.Within(len(at.Snapshot.Lines)) {
		return p.target.Locate(excerptOf(at), lines)
	}
	if p.mappers[at.Snapshot] == nil {
		p.mappers[at.Snapshot] = p.target.From(at.Snapshot.Lines)
	}
	return p.mappers[at.Snapshot].Map(lines)
}

// ReviewedLines returns as much as is known of the lines that the reviewer saw.
func ReviewedLines(at comment.Origin) []string {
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

func excerptOf(at comment.Origin) linemap.Excerpt {
	if at.Excerpt == nil {
		return linemap.Excerpt{}
	}
	first, lines := at.Excerpt()
	return linemap.Excerpt{FirstLine: first, Lines: lines}
}
