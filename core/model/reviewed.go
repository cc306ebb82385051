package model

import "copilot-review-reader/core/text"

// ReviewedCode is the code that a comment was made on. It never changes, whatever happens to the file.
type ReviewedCode struct {
	Path   string // absolute; "" for a general comment
	Lines  text.Range
	Column int
	// Elsewhere is set when the text was not a file's: an untitled buffer or a notebook cell.
	Elsewhere bool

	// The reviewed text, best first. Any of them may be lacking.
	Snapshot *Snapshot
	Commit   string
	Excerpt  func() (firstLine int, lines []string) // computed only when neither of the above is to be had
	// TooLarge is set when the whole reviewed text exists, but was left out to save memory or time.
	TooLarge bool

	// Removed is set for a comment on the left side of a diff. Lines is then the line that follows the gap.
	Removed *Snapshot
}

// Snapshot is a text as a reviewer saw it. Comments on the same text share one, so that it is diffed once.
type Snapshot struct{ Lines []string }

// FileVersion names a file, by its absolute path, at a commit.
type FileVersion struct{ Commit, Path string }

// WantedFile is a FileVersion with the text that its file has now, which tells roughly what to expect.
type WantedFile struct {
	FileVersion
	Current string
}
