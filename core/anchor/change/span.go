// Package change says what a pull request's own work has done to the code since a commit. It compares content, so a
// rebase, a squash or a merge of the base is no change.
//
// A file has four versions here: then and now, each in the pull request and in its base. The base's edits are carried
// into the earlier version, and what still differs from today's is the pull request's own.
package change

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/model"
)

// mostComparedFiles bounds the files that are read only to tell whether it was the base that changed them.
const mostComparedFiles = 200

// Texts gives files at commits, or in the model.Checkout. Its paths are from the repository's root.
type Texts interface {
	// Load reads them in one go, and Get gives one that was read.
	Load([]model.Blob)
	Get(model.Blob) model.Content
	// Renamed gives the name that a file of the commit from has in to.
	Renamed(path, from, to string) string
}

// Span is the way from one Side of a pull request to a later one.
type Span struct {
	then, now model.Side
	texts     Texts
	// files are those that the pull request may have changed on that way.
	files []*file
	// same are the others that it changes, which are as they were.
	same []*file
}

// NewSpan reads nothing yet. Where no base came in between, the earlier commit may stand as the Base of both sides.
func NewSpan(then, now model.Side, texts Texts) *Span {
	s := &Span{then: then, now: now, texts: texts}
	isSameBase := then.Base == now.Base
	byOld, byNew := map[string]int{}, map[string]int{}
	for i, f := range now.Files {
		byOld[f.Old], byNew[f.New] = i+1, i+1
	}
	delete(byOld, "")
	delete(byNew, "")

	isPaired := map[int]bool{}
	for _, before := range then.Files {
		name := cmp.Or(before.New, before.Old)
		partner := cmp.Or(byOld[before.Old], byNew[name])
		if partner == 0 {
			name = texts.Renamed(name, then.Commit, now.Commit)
			partner = byNew[name]
		}
		if partner == 0 { // the pull request no longer differs from its base there
			s.files = append(s.files, &file{before: before, after: model.FileDiff{Old: name, New: name}, isSure: isSameBase})
			continue
		}
		isPaired[partner] = true
		if after := now.Files[partner-1]; !isSame(before, after) {
			s.files = append(s.files, &file{before: before, after: after, isSure: isSameBase && !after.IsDirty})
		} else {
			s.same = append(s.same, &file{before: before, after: after})
		}
	}
	for i, after := range now.Files {
		if !isPaired[i+1] {
			s.files = append(s.files, &file{before: model.FileDiff{Old: after.Old, New: after.Old}, after: after, isSure: !after.MayBeSame})
		}
	}
	slices.SortStableFunc(s.files, func(a, b *file) int { return cmp.Compare(a.name(), b.name()) })
	return s
}

func isSame(before, after model.FileDiff) bool {
	isSameMode := before.Mode == after.Mode || before.Mode == "" || after.Mode == ""
	return !after.IsDirty && before.New == after.New && before.ID == after.ID && isSameMode
}

// Join applies the later differences to the earlier ones, and gives those between the two ends.
func Join(earlier, later []model.FileDiff) []model.FileDiff {
	all := slices.Clone(earlier)
	byName := map[string]int{}
	for i, f := range all {
		byName[cmp.Or(f.New, f.Old)] = i
	}
	for _, f := range later {
		i, wasChanged := byName[cmp.Or(f.Old, f.New)]
		if !wasChanged {
			byName[cmp.Or(f.New, f.Old)], all = len(all), append(all, f)
			continue
		}
		f.Old, f.MayBeSame = all[i].Old, true
		all[i] = f
	}
	return slices.DeleteFunc(all, func(f model.FileDiff) bool { return f.Old == "" && f.New == "" })
}

// compare reads and compares those of files that have not been.
func (s *Span) compare(files []*file) {
	files = slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.isCompared })
	for i, v := range s.read(files) {
		files[i].compare(v)
	}
}

func (s *Span) read(files []*file) (all []versions) {
	var wanted []model.Blob
	for _, f := range files {
		wanted = append(wanted, s.versionsOf(f)...)
	}
	for c := range slices.Chunk(s.contentsOf(wanted), 4) {
		all = append(all, versions{c[0], c[1], c[2], c[3]})
	}
	return all
}

// contentsOf takes a blob without a path for a file that is absent.
func (s *Span) contentsOf(blobs []model.Blob) (contents []model.Content) {
	s.texts.Load(slices.DeleteFunc(slices.Clone(blobs), func(b model.Blob) bool { return b.Path == "" }))
	for _, blob := range blobs {
		if blob.Path == "" {
			contents = append(contents, model.Content{IsKnown: true, IsAbsent: true})
		} else {
			contents = append(contents, s.texts.Get(blob))
		}
	}
	return contents
}

// versionsOf names f then and now, and its base then and now. A base that has not moved is not read.
func (s *Span) versionsOf(f *file) []model.Blob {
	versions := []model.Blob{{Commit: s.then.Commit, Path: f.before.New}, {Commit: s.now.Commit, Path: f.after.New}, {}, {}}
	if s.then.Base != s.now.Base {
		versions[2], versions[3] = model.Blob{Commit: s.then.Base, Path: f.before.Old}, model.Blob{Commit: s.now.Base, Path: f.after.Old}
	}
	return versions
}

// Edited is a file that the pull request has changed. Before has the base's later edits in it.
type Edited struct {
	OldPath, Path string
	Before, After []string
}

// Edited gives those of the changed files that are wanted under either name. isWhole is false if one could not be read.
func (s *Span) Edited(isWanted func(path string) bool) (all []Edited, isWhole bool) {
	files := slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool { return !isWanted(f.before.New) && !isWanted(f.after.New) })
	s.compare(files)
	isWhole = true
	for _, f := range files {
		isWhole = isWhole && f.isRead
		if f.isChanged() && f.isRead {
			all = append(all, Edited{OldPath: cmp.Or(f.before.New, f.name()), Path: f.name(), Before: f.carried, After: f.now})
		}
	}
	return all, isWhole
}
