package model

import (
	"slices"

	"copilot-review-reader/core/text"
)

// Checkout stands for the working tree where a commit is expected.
const Checkout = "checkout"

// Where says how near to a comment the code has changed. Its values are public, and the empty one means that it is not known.
type Where string

const (
	AtLines   Where = "atLines"
	InFile    Where = "inFile"
	Elsewhere Where = "elsewhere"
	Unchanged Where = "none"
)

// IsNearerThan also holds a change that is not known to be nearer than none.
func (w Where) IsNearerThan(other Where) bool {
	order := []Where{Unchanged, "", Elsewhere, InFile, AtLines}
	return slices.Index(order, w) > slices.Index(order, other)
}

// Subject is the code that a comment is about, as it was when the comment was made.
type Subject struct {
	Commit string `json:"commit"`
	// Path is from the repository's root. It is empty for a general comment, and Lines are zero for one on a whole file.
	Path  string     `json:"path,omitempty"`
	Lines text.Range `json:"lines,omitzero"`
	// IsLater is set if Commit came after the comment, as the one before is not known. No change since then proves nothing.
	IsLater bool `json:"isLater,omitempty"`
}

// Change is what the pull request's own work has done to a Subject.
type Change struct {
	Where Where
	// Files are the ones that changed, if Where is Elsewhere.
	Files []string
	// Edits are today's lines of all those in the Subject's file. A deletion has the line after it.
	Edits []text.Range
	// Fix, Digest and Diff each tell of the edits that are nearest to the Subject.
	Fix    []FixPart
	Digest string
	Diff   string
	// IsDeleted is set if the Subject's lines are gone, and nothing has taken over from them.
	IsDeleted bool
	// Path and Line are where the Subject is at the end. Path is empty if that is not known.
	Path string
	Line int
}

// OwnChange is what a pull request's own work has done to a file.
type OwnChange struct {
	// OldPath is set if that has renamed it.
	Path, OldPath string
	// Before is the earlier text with the base's edits since, and may hold conflict markers.
	Before, After []string
	Edits         []Edit
	// IsUnread is set if the texts could not be compared, so that it may not have changed at all.
	IsDeleted, HasConflict, IsUnread bool
}

// Edit replaces the lines from Start to before End with those from NewStart to before NewEnd. They count from 0.
type Edit struct{ Start, End, NewStart, NewEnd int }

// NoLineEnd follows a last line that has no line end, so that adding one is an edit.
const NoLineEnd = `\ No newline at end of file`

// The markers of a conflict in an OwnChange, for each order of its sides.
var (
	ReviewedFirst = []string{"<<<<<<< as it was reviewed", "======= and", ">>>>>>> as the base has it"}
	BaseFirst     = []string{"<<<<<<< as the base has it", "======= and", ">>>>>>> as it was reviewed"}
)

// FixPart is a place where an edit was made, in a file as it was at a Subject's commit. The journal holds these.
type FixPart struct {
	Path string `json:"path"`
	// The lines from Start to before End, counted from 0, were replaced. If there are none, lines were inserted there.
	Start int `json:"start,omitempty"`
	End   int `json:"end,omitempty"`
	// IsWhole is set in their place for a file that was added or renamed, or has no lines to compare.
	IsWhole bool `json:"isWhole,omitempty"`
}

// Side is a pull request at one of its commits, or in the Checkout: the files in which it differs from its base.
type Side struct {
	Commit, Base string
	Files        []FileDiff
}

// FileDiff is a file that differs between two commits. Old is empty if it was added, and New if it was deleted.
type FileDiff struct {
	Old, New string
	// ID and Mode are the new file's, where they are known.
	ID, Mode string
	// IsDirty is set if it has changes that are not committed, and IsUntracked if git does not know it at all.
	IsDirty, IsUntracked bool
	// MayBeSame is set if it was changed twice, so that the second change may have undone the first.
	MayBeSame bool
}

// Content is a file at a commit, or in the Checkout. Its zero value is one that could not be read.
type Content struct {
	// Text is any fingerprint if the file IsBinary.
	Text                        string
	IsKnown, IsAbsent, IsBinary bool
}

// Commit is one in a line of history.
type Commit struct {
	ID string
	// The times are in seconds since 1970.
	AuthoredAt, CommittedAt int64
	IsMerge                 bool
}
