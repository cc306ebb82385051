// Package linemap follows lines from the text that was reviewed to the file as it is now.
package linemap

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/text"
)

// Placement is where reviewed lines stand now. Lines always lies inside the file.
type Placement struct {
	Lines  text.Range
	Anchor comment.Anchor
}

// Target is a file as it is now.
type Target struct{ lines []string }

// NewTarget takes the lines of the current file, as text.Lines gives them.
func NewTarget(current []string) *Target { return &Target{current} }

// Mapper maps ranges of one reviewed text to a Target.
type Mapper struct {
	target   *Target
	reviewed []string
}

// From returns the Mapper for one reviewed text.
func (t *Target) From(reviewed []string) *Mapper { return &Mapper{t, reviewed} }

// Map places a range of the reviewed text.
func (m *Mapper) Map(r text.Range) Placement {
	if r.Within(len(m.reviewed)) && slices.Equal(m.reviewed, m.target.lines) {
		return Placement{r, comment.Exact}
	}
	return Placement{r.Clamp(len(m.target.lines)), comment.Unknown}
}

// Excerpt is a run of consecutive lines of a reviewed text whose other lines are lost.
type Excerpt struct {
	FirstLine int
	Lines     []string
}

// Locate places a range of the reviewed text, of which only e is known.
func (t *Target) Locate(e Excerpt, r text.Range) Placement {
	return Placement{r.Clamp(len(t.lines)), comment.Unknown}
}
