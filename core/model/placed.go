package model

import "copilot-review-reader/core/text"

// Placed is a comment as it stands to today's files. Package anchor makes one each time that comments are listed.
type Placed struct {
	*Comment
	// Before is the comment's Reviewed, with as much of the text as git or GitHub still had.
	Before ReviewedCode

	// Path is the absolute path of its file, and File the name under which a caller knows that. A general comment has neither.
	Path, File            string
	Line, EndLine, Column int
	Anchor                Anchor
	// Code is the reviewed lines, unless they stand there unchanged.
	Code *string

	// Applied is set if its suggestion or patch stands in the file, and HasPatch if its patch fits there.
	Applied, HasPatch bool
	// Now, Origin and Change are only worked out on request.
	Now    *Passage
	Origin Origin
	Change Change

	// Twins are the comments that say the same, and were merged into it.
	Twins []*Placed
	// IsReworded is set for a twin that does not say so word for word.
	IsReworded bool
	// Earlier is an answered comment that it repeats.
	Earlier *Comment
}

// Lines is where the comment stands now.
func (p *Placed) Lines() text.Range { return text.Range{Start: p.Line, End: p.EndLine} }

// Passage is some lines of a file. Line is the number of the first.
type Passage struct {
	Line int
	Text string
}

// Origin says who wrote the commented lines. Its values are public, and the empty one means that it is not known.
type Origin string

const (
	FromBase     Origin = "outside"
	FromOriginal Origin = "original" // the pull request as it was first reviewed
	FromFix      Origin = "fix"
)
