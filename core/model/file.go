package model

import (
	"time"

	"copilot-review-reader/core/text"
)

// File is a file as it is now: its unsaved buffer if it has one, otherwise the disk.
type File struct {
	text.Decoded
	RealPath string
	IsLink   bool
	Err      error
	// FromIndex is set for a file outside a sparse checkout whose text git has. Err is set too, as it cannot be edited.
	FromIndex bool

	lines []string
}

// Lines splits the file, once.
func (f *File) Lines() []string {
	if f.lines == nil {
		f.lines = text.Lines(f.Text)
	}
	return f.lines
}

// Blob names a file at a commit, or in the index.
type Blob struct{ Commit, Path string }

// FileChange is a file that differs from its base.
type FileChange struct {
	Path      string
	Base      Blob // the repository lacks it when the file is new
	Untracked bool
	Binary    bool // to git, which counts UTF-16 too
	// MayLackBase is set for a file that is not new, if a partial clone lacks some of the texts.
	MayLackBase bool
}

// RefMove is a change of a tracking ref.
type RefMove struct {
	Commit string
	At     time.Time
	IsPush bool // and not a fetch
}

// DumpName is the name of the dump file, which stands in the first workspace folder.
const DumpName = ".review-comments.json"
