// Package state reads and writes review-reader.json in a repository's git directory.
package state

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/text"
)

// version is the format that this release writes. A new one needs a migration and a fixture of the old.
const version = 1

// State is the whole file.
type State struct {
	Version  int                `json:"version"`
	Branches map[string]*Branch `json:"branches"`
}

// Branch is what is known about one branch.
type Branch struct {
	Reviewed []ReviewedFile `json:"reviewed,omitempty"`
	// Done maps the id of each comment that was marked done to the digest of its text at the time.
	Done map[string]string `json:"done,omitempty"`
	// Posted holds digests of our own replies in the conversation, which must not come back as work.
	Posted []string `json:"posted,omitempty"`
	Dump   *Dump    `json:"dump,omitempty"`
}

// ReviewedFile is one review's comments on one file.
type ReviewedFile struct {
	Path     string    `json:"path"` // relative to the repository's root
	Scope    string    `json:"scope"`
	Base     string    `json:"base,omitempty"` // digest of the text that it was compared with
	Text     *string   `json:"text,omitempty"`
	Comments []Finding `json:"comments"`
}

// Finding is a stored comment, at its lines in ReviewedFile.Text.
type Finding struct {
	ID         string           `json:"id"`
	Lines      text.Range       `json:"lines"`
	Column     int              `json:"column"`
	Body       string           `json:"body"`
	Suggestion *string          `json:"suggestion,omitempty"`
	Severity   comment.Severity `json:"severity,omitempty"`
	// ShownIn is the window whose Copilot has this comment in its own panel. Leaving that panel means that it
	// was discarded. In any other window, as after a reload, it is ours to show.
	ShownIn string `json:"shownIn,omitempty"`
}

// Dump describes the last .review-comments.json. Only the branch that it was written on has one.
type Dump struct {
	// Files maps each file in the dump to a digest of its text then: if that still holds, so do the lines.
	Files map[string]string `json:"files"`
	// Stored lists the dumped comments that also stood in Reviewed, which alone says whether they still do.
	Stored []string `json:"stored,omitempty"`
}

// Branch returns the entry for name ("" for a detached HEAD), making it if need be.
func (s *State) Branch(name string) *Branch {
	if name == "" {
		name = "HEAD" // no branch can have this name
	}
	if s.Branches[name] == nil {
		s.Branches[name] = &Branch{}
	}
	return s.Branches[name]
}

// MarkDone records that the comment id, whose text has the given digest, needs no more work.
func (b *Branch) MarkDone(id, digest string) {
	if b.Done == nil {
		b.Done = map[string]string{}
	}
	b.Done[id] = digest
}

// DoneAnywhere gathers the marks of all branches, because a pull request can be read from any of them.
func (s *State) DoneAnywhere() (done map[string][]string, posted []string) {
	done = map[string][]string{}
	for _, b := range s.Branches {
		for id, digest := range b.Done {
			done[id] = append(done[id], digest)
		}
		posted = slices.Concat(posted, b.Posted)
	}
	return done, posted
}

func (b *Branch) isEmpty() bool {
	return len(b.Reviewed) == 0 && len(b.Done) == 0 && len(b.Posted) == 0 && b.Dump == nil
}
