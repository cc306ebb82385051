package store

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// version is the format that this release writes. A new one needs a migration and a fixture of the old.
const version = 1

// State is the whole file.
type State struct {
	Version  int                `json:"version"`
	Branches map[string]*Branch `json:"branches"`
	// AbandonedDump is a dump whose branch is gone. Without it, the file would pass for one written by hand.
	AbandonedDump *Dump     `json:"abandonedDump,omitempty"`
	Seen          *lastSeen `json:"seen,omitempty"`
}

// Branch is what is known about one branch.
type Branch struct {
	Reviewed []ReviewedFile `json:"reviewed,omitempty"`
	// Done maps the id of each comment that was marked done to the digest of its text at the time. New marks on a pull
	// request's comments go to the journal, but those that earlier versions left here still count.
	Done map[string]string `json:"done,omitempty"`
	// Posted holds digests of our own replies, as earlier versions noted them.
	Posted []string `json:"posted,omitempty"`
	Dump   *Dump    `json:"dump,omitempty"`
	// Superseded lists the ids in Done that a later review replaced, oldest first.
	Superseded []string `json:"superseded,omitempty"`
	// Reflog is where the branch's reflog ended, which tells it from a later branch of the same name.
	Reflog *bookmark `json:"reflog,omitempty"`
	// Gone orders the branches that were deleted. The latest has the highest number.
	Gone int `json:"gone,omitempty"`
}

// ReviewedFile is one review's comments on one file.
type ReviewedFile struct {
	Path     string          `json:"path"` // relative to the repository's root
	Scope    string          `json:"scope"`
	Base     string          `json:"base,omitempty"` // digest of the text that it was compared with
	Text     *string         `json:"text,omitempty"`
	Comments []StoredComment `json:"comments"`
}

// StoredComment is a comment of a local review, as the state keeps it. Its lines count those of ReviewedFile.Text.
type StoredComment struct {
	ID         string         `json:"id"`
	Lines      text.Range     `json:"lines"`
	Column     int            `json:"column"`
	Body       string         `json:"body"`
	Suggestion *string        `json:"suggestion,omitempty"`
	Severity   model.Severity `json:"severity,omitempty"`
	// ShownIn is the window whose Copilot has this comment in its own panel. Leaving that panel means that it
	// was discarded. In any other window, as after a reload, it is ours to show.
	ShownIn string `json:"shownIn,omitempty"`
}

// Dump describes the last dump, the file .review-comments.json. Only the branch that it was written on has one, and
// the branches that were made from it.
type Dump struct {
	// Files maps each file in the dump to a digest of its text at the time. While the digest still matches,
	// the dump's line numbers for that file are still right.
	Files map[string]string `json:"files"`
	// Stored lists the ids in the dump that were also stored comments. Only Reviewed says whether those are still
	// open, so that one resolved after the dump was written does not come back from it.
	Stored []string `json:"stored,omitempty"`
	// Digest is that of the dump itself.
	Digest string `json:"digest,omitempty"`
}

// detached is the entry of a detached HEAD. No branch can have this name.
const detached = "HEAD"

func keyOf(branch string) string { return cmp.Or(branch, detached) }

// Branch returns the entry for name ("" for a detached HEAD), making it if need be.
func (s *State) Branch(name string) *Branch {
	name = keyOf(name)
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
