package apply

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/text"
)

// Comparison is a file before and after a suggestion, for a diff editor.
type Comparison struct {
	Preview
	Before string `json:"before"`
	After  string `json:"after"`
	// Obstacle says why there is nothing to compare.
	Obstacle string `json:"obstacle,omitempty"`
}

// Comparison is that of a plan for one id.
func (p *Plan) Comparison() Comparison {
	if len(p.steps) == 0 {
		return Comparison{Obstacle: cmp.Or(p.Outcomes[0].Message, "The suggestion is applied already.")}
	}
	s := p.steps[0]
	lines := s.file.Lines()
	after := slices.Concat(lines[:s.Lines.Start-1], s.With, lines[s.Lines.End:])
	return Comparison{Preview: p.Preview(nil), Before: text.Join(lines) + "\n", After: text.Join(after) + "\n"}
}
