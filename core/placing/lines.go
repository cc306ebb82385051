package placing

import (
	"errors"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/linemap"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// placer keeps the work that comments on the same texts can share.
type placer struct {
	targets map[string]*linemap.Target
	mappers map[pair]*linemap.Mapper
}

type pair struct {
	reviewed *comment.Snapshot
	path     string
}

func (p placer) place(c *comment.Comment, file *workspace.File) {
	at := c.Origin
	code := ReviewedLines(at)
	placement := linemap.Placement{Lines: at.Lines, Anchor: comment.Unknown}
	c.Column = max(at.Column, 1)
	switch {
	case at.Elsewhere:
	case errors.Is(file.Err, workspace.ErrMissing):
		placement.Anchor = comment.Deleted
	case file.Err != nil:
	case at.Removed != nil:
		placement = p.placeGap(c, file)
	default:
		placement = p.follow(c, file, at.Lines)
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
func (p placer) placeGap(c *comment.Comment, file *workspace.File) linemap.Placement {
	line := 1
	if before := c.Origin.Lines.Start - 1; before > 0 {
		placement := p.follow(c, file, text.Range{Start: before, End: before})
		if line = placement.Lines.End; placement.Anchor != comment.Deleted {
			line++
		}
	}
	return linemap.Placement{Lines: text.Range{Start: line, End: line}.Clamp(len(file.Lines())), Anchor: comment.Deleted}
}

func (p placer) follow(c *comment.Comment, file *workspace.File, lines text.Range) linemap.Placement {
	if p.targets[c.Path] == nil {
		p.targets[c.Path] = linemap.NewTarget(file.Lines())
	}
	target, at := p.targets[c.Path], c.Origin
	if at.Snapshot != nil && lines.Within(len(at.Snapshot.Lines)) {
		key := pair{at.Snapshot, c.Path}
		if p.mappers[key] == nil {
			p.mappers[key] = target.From(at.Snapshot.Lines)
		}
		return p.mappers[key].Map(lines)
	}
	return target.Locate(excerptOf(at), lines)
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
