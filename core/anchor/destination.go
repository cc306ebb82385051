package anchor

import (
	"strings"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
)

// Destination is a file that code may have moved to. It keeps the work that trails can share.
type Destination struct {
	lines  []string
	has    map[string]bool
	target *linemap.Target

	// Only the last comparison is kept, as each takes many times the memory of its text.
	compared *model.Snapshot
	mapper   *linemap.Mapper
}

// NewDestination takes the file's lines.
func NewDestination(lines []string) *Destination {
	d := &Destination{lines: lines, has: make(map[string]bool, len(lines)), target: linemap.NewTarget(lines)}
	for _, line := range lines {
		d.has[strings.TrimSpace(line)] = true
	}
	return d
}

// cost is how many lines must be aligned to look for the code of at.
func (d *Destination) cost(at model.ReviewedCode) int {
	switch {
	case at.Snapshot == nil:
		return at.Lines.Len() + 100
	case d.compared != at.Snapshot:
		return len(at.Snapshot.Lines) + len(d.lines)
	}
	return 0
}

func (d *Destination) locate(at model.ReviewedCode) linemap.Placement {
	if at.Snapshot == nil || !at.Lines.Within(len(at.Snapshot.Lines)) {
		return d.target.Locate(excerptOf(at), at.Lines)
	}
	if d.compared != at.Snapshot {
		d.compared, d.mapper = at.Snapshot, d.target.From(at.Snapshot.Lines)
	}
	return d.mapper.Map(at.Lines)
}
