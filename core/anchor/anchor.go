// Package placing puts comments on the lines of the files as they are now.
package anchor

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text/paths"
)

// Place fills in each comment's Path, File, Line, EndLine, Column, Anchor and Code. Only one that matters may cost a request to an Archive.
func Place(w *workspace.Workspace, comments []*model.Comment, matters func(*model.Comment) bool) notes.Notes {
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool { return c.Reviewed.Path == "" })
	var lost map[string]bool
	w.Host.Parallel(
		func() { lost = findFiles(w, comments) },
		func() { readReviewedTexts(w, comments) },
	)
	n := placeInFiles(w, comments, lost)
	n.Include(placeInFiles(w, readArchivedTexts(w, comments, matters), lost))
	followMoves(w, comments, matters)
	return n
}

func placeInFiles(w *workspace.Workspace, comments []*model.Comment, lost map[string]bool) (n notes.Notes) {
	// File by file, so that only one file's indexes are in memory at a time.
	slices.SortStableFunc(comments, func(a, b *model.Comment) int { return strings.Compare(a.Path, b.Path) })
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
		n.Say("The reviewed texts of %s are too large to compare, so some comments there are placed by their diff hunks or may be on the wrong line.", notes.List(byExcerpt))
	}
	return n
}

// findFiles reads each comment's file, following a rename if it is no longer where it was.
// It returns the absent files of which git cannot tell whether they were renamed.
func findFiles(w *workspace.Workspace, comments []*model.Comment) (lost map[string]bool) {
	var files []string
	for _, c := range comments {
		if c.Path = c.Reviewed.Path; !c.Reviewed.Elsewhere {
			files = append(files, c.Path)
		}
	}
	w.Load(files)

	trails, lost := map[*git.Repository]*git.Trail{}, map[string]bool{}
	files = nil
	for _, c := range comments {
		if c.Reviewed.Elsewhere || !errors.Is(w.File(c.Path).Err, workspace.ErrMissing) {
			continue
		}
		if r := w.RepositoryOf(c.Path); r != nil {
			if trails[r] == nil {
				trails[r] = r.Trail()
			}
			last, sure := trails[r].Follow(paths.Relative(r.Root, c.Path))
			c.Path = paths.Join(r.Root, last)
			lost[c.Path] = !sure
			files = append(files, c.Path)
		}
	}
	w.Load(files)
	return lost
}
