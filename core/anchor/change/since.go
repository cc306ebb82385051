package change

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
)

// This file gives all of a pull request's own changes over a Span, for a reviewer's second look.

const (
	// filesAtOnce have a hundred versions, which is what one request to GitHub gives.
	filesAtOnce = 25
	// Past these bounds a file is listed without its lines.
	mostFilesSince = 300
	mostLinesSince = 1_000_000
)

// OwnChanges lists the files that the pull request has changed, and those of which that could not be told.
func (s *Span) OwnChanges() []model.OwnChange {
	return s.ownChanges(slices.Concat(s.files, s.keptAgainstBase()))
}

// OwnChangesTo is OwnChanges for the one file that has a path at either end.
func (s *Span) OwnChangesTo(path string) []model.OwnChange {
	return s.ownChanges(slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool { return f.before.New != path && f.name() != path }))
}

func (s *Span) ownChanges(files []*file) (changes []model.OwnChange) {
	slices.SortStableFunc(files, func(a, b *file) int { return cmp.Compare(a.name(), b.name()) })
	count, lines := 0, 0
	for some := range slices.Chunk(files, filesAtOnce) {
		all := make([]versions, len(some))
		if count += len(some); count <= mostFilesSince && lines <= mostLinesSince {
			all = s.read(some)
		}
		for i, f := range some {
			c, isChanged := f.ownChange(all[i])
			if lines += len(c.Before) + len(c.After); isChanged {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// keptAgainstBase gives the files that are as they were although the base has edited them, as when a conflict was resolved
// by dropping the base's side.
func (s *Span) keptAgainstBase() (files []*file) {
	if s.then.Base == s.now.Base {
		return nil
	}
	inBase := slices.DeleteFunc(slices.Clone(s.same), func(f *file) bool { return f.before.Old == "" && f.after.Old == "" })
	for some := range slices.Chunk(inBase, 2*filesAtOnce) {
		var wanted []model.Blob
		for _, f := range some {
			wanted = append(wanted, s.versionsOf(f)[2:]...)
		}
		contents := s.contentsOf(wanted)
		for i, f := range some {
			if then, now := contents[2*i], contents[2*i+1]; then != now || !then.IsKnown {
				files = append(files, f)
			}
		}
	}
	return files
}

func (f *file) ownChange(v versions) (c model.OwnChange, isChanged bool) {
	c = model.OwnChange{Path: f.name(), IsDeleted: f.after.New == "" || v.now.IsAbsent}
	if f.isRenamed() {
		c.OldPath = f.before.New
	}
	if !v.areKnown() {
		c.IsUnread = true
		return c, true
	}
	c.After = linesOf(v.now)
	c.Before, c.HasConflict = remerge(linesOf(v.baseThen), linesOf(v.then), linesOf(v.baseNow), c.After)
	for _, e := range linemap.Edits(c.Before, c.After) {
		c.Edits = append(c.Edits, model.Edit(e))
	}
	isOtherObject := f.before.ID != f.after.ID && f.before.ID != "" && f.after.ID != "" && v.baseThen == v.baseNow // such as a submodule
	return c, len(c.Edits) > 0 || isOtherObject || f.isSure || f.differsBesidesLines(v)
}
