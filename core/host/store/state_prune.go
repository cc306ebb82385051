package store

import (
	"cmp"
	"maps"
	"slices"

	"copilot-review-reader/core/model"
)

const (
	// maxGone is how many deleted branches keep their marks on pull requests. A pull request can outlive its local
	// branch, and without the marks its comments would come back as work.
	maxGone = 200
	// maxSuperseded is how many ids of superseded comments a branch can still resolve without an error.
	maxSuperseded = 500
)

// Supersede marks done a stored comment that a later review replaces, so that resolving it is no error.
func (b *Branch) Supersede(id string) {
	b.MarkDone(id, "")
	b.Superseded = append(slices.DeleteFunc(b.Superseded, func(other string) bool { return other == id }), id)
	for ; len(b.Superseded) > maxSuperseded; b.Superseded = b.Superseded[1:] {
		if oldest := b.Superseded[0]; !b.stores(oldest) {
			delete(b.Done, oldest)
		}
	}
}

func (b *Branch) stores(id string) bool {
	return slices.ContainsFunc(b.Reviewed, func(file ReviewedFile) bool {
		return slices.ContainsFunc(file.Comments, func(c StoredComment) bool { return c.ID == id })
	})
}

// prune drops what is kept for branches other than those that exist.
func (s *State) prune(existing []string) {
	latest := 0
	for _, b := range s.Branches {
		latest = max(latest, b.Gone)
	}
	var gone []string
	for _, name := range slices.Sorted(maps.Keys(s.Branches)) {
		b := s.Branches[name]
		if name == detached || slices.Contains(existing, name) {
			b.Gone = 0
			continue
		}
		if s.replaceLocalWork(name, Branch{}); !b.isEmpty() {
			b.Gone, gone = cmp.Or(b.Gone, latest+1), append(gone, name)
		}
	}
	slices.SortStableFunc(gone, func(a, b string) int { return s.Branches[b].Gone - s.Branches[a].Gone })
	for _, name := range gone[min(len(gone), maxGone):] {
		delete(s.Branches, name)
	}
}

// withLocalWork names the branches that have stored comments, a dump, or marks on local comments.
func (s *State) withLocalWork() (names []string) {
	for name, b := range s.Branches {
		if len(b.Reviewed) > 0 || b.Dump != nil || slices.ContainsFunc(slices.Collect(maps.Keys(b.Done)), isLocal) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// replaceLocalWork gives a branch a copy of from's local work in place of its own. Marks on pull requests stay.
func (s *State) replaceLocalWork(name string, from Branch) {
	b, marks := s.Branch(name), maps.Clone(from.Done)
	if b.Dump != nil && from.Dump == nil {
		s.AbandonedDump = &Dump{Digest: b.Dump.Digest}
	}
	b.Reviewed, b.Superseded, b.Dump, b.Reflog = slices.Clone(from.Reviewed), slices.Clone(from.Superseded), from.Dump, nil
	for i := range b.Reviewed {
		b.Reviewed[i].Comments = slices.Clone(b.Reviewed[i].Comments)
	}
	b.Done = maps.Clone(b.Done) // an earlier copy of b may still be read
	maps.DeleteFunc(b.Done, func(id, _ string) bool { return isLocal(id) })
	for id, digest := range marks {
		if isLocal(id) {
			b.MarkDone(id, digest)
		}
	}
}

func isLocal(id string) bool { return model.SourceOf(id) == model.LocalSource }
