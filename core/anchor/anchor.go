// Package anchor says where a comment's code is now, and who wrote it. It gets the files and their history through the
// interface Files. Package linemap follows the lines within one file.
package anchor

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text/paths"
)

// Place gives each comment its place, in the same order. Only one that matters may cost a request to an Archive.
func Place(w Files, comments []*model.Comment, matters func(*model.Comment) bool) (placed []*model.Placed, n note.List) {
	var inFiles []*model.Placed
	for _, c := range comments {
		p := &model.Placed{Comment: c, Before: c.Reviewed}
		placed = append(placed, p)
		if c.Reviewed.Path != "" {
			inFiles = append(inFiles, p)
		}
	}
	var lost map[string]bool
	w.Parallel(
		func() { lost = findFiles(w, inFiles) },
		func() { readReviewedTexts(w, inFiles) },
	)
	n = placeInFiles(w, inFiles, lost)
	n.Add(placeInFiles(w, readArchivedTexts(w, inFiles, matters), lost)...)
	followMoves(w, inFiles, matters)
	return placed, n
}

func placeInFiles(w Files, comments []*model.Placed, lost map[string]bool) (n note.List) {
	// File by file, so that only one file's indexes are in memory at a time.
	slices.SortStableFunc(comments, func(a, b *model.Placed) int { return strings.Compare(a.Path, b.Path) })
	budget := maxComparedLines
	var byExcerpt []string
	for len(comments) > 0 {
		path, count := comments[0].Path, 1
		for count < len(comments) && comments[count].Path == path {
			count++
		}
		p := &placer{name: w.Display(path), file: w.File(path), lost: lost[path], budget: &budget}
		if p.placeAll(comments[:count], &n); p.tookExcerpt {
			byExcerpt = append(byExcerpt, p.name)
		}
		comments = comments[count:]
	}
	if len(byExcerpt) > 0 {
		n.Add(note.PlacedByHunks{Files: byExcerpt})
	}
	return n
}

// findFiles reads each comment's file, following a rename if it is no longer where it was.
// It returns the absent files of which git cannot tell whether they were renamed.
func findFiles(w Files, comments []*model.Placed) (lost map[string]bool) {
	var files []string
	for _, c := range comments {
		if c.Path = c.Before.Path; !c.Before.Elsewhere {
			files = append(files, c.Path)
		}
	}
	w.Load(files)

	lost = map[string]bool{}
	files = nil
	for _, c := range comments {
		if c.Before.Elsewhere || !errors.Is(w.File(c.Path).Err, fault.FileMissing) {
			continue
		}
		if r := w.CloneOf(c.Path); r != nil {
			last, sure := r.FollowRenames(paths.Relative(r.RootPath(), c.Path))
			c.Path = paths.Join(r.RootPath(), last)
			lost[c.Path] = !sure
			files = append(files, c.Path)
		}
	}
	w.Load(files)
	return lost
}
