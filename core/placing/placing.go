// Package placing puts comments on the lines of the files as they are now.
package placing

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/linemap"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// Place fills in each comment's Path, File, Line, EndLine, Column, Anchor and Code.
func Place(w *workspace.Workspace, comments []*comment.Comment) notes.Notes {
	var n notes.Notes
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *comment.Comment) bool { return c.Origin.Path == "" })
	w.Host.Parallel(
		func() { findFiles(w, comments) },
		func() { readReviewedTexts(w, comments) },
	)

	// File by file, so that only one file's indexes are in memory at a time.
	slices.SortStableFunc(comments, func(a, b *comment.Comment) int { return strings.Compare(a.Path, b.Path) })
	var p *placer
	for i, c := range comments {
		if i == 0 || c.Path != comments[i-1].Path {
			p = &placer{name: w.Display(c.Path), file: w.File(c.Path), mappers: map[*comment.Snapshot]*linemap.Mapper{}}
		}
		c.File = p.name
		if c.Origin.Lines.IsZero() {
			continue
		}
		p.place(c)
		if file := p.file; file != nil && file.Err != nil && !errors.Is(file.Err, workspace.ErrMissing) {
			n.Say("%s %v, so its comments keep the lines that they were made on.", c.File, file.Err)
		}
	}
	return n
}

// findFiles reads each comment's file, following a rename if it is no longer where it was.
func findFiles(w *workspace.Workspace, comments []*comment.Comment) {
	var files []string
	for _, c := range comments {
		if c.Path = c.Origin.Path; !c.Origin.Elsewhere {
			files = append(files, c.Path)
		}
	}
	w.Load(files)

	renames := map[*git.Repository]git.Renames{}
	files = nil
	for _, c := range comments {
		if c.Origin.Elsewhere || !errors.Is(w.File(c.Path).Err, workspace.ErrMissing) {
			continue
		}
		if r := w.RepositoryOf(c.Path); r != nil {
			if _, asked := renames[r]; !asked {
				renames[r] = r.Renames()
			}
			c.Path = paths.Join(r.Root, renames[r].Follow(paths.Relative(r.Root, c.Path)))
			files = append(files, c.Path)
		}
	}
	w.Load(files)
}

// Prefetch reads the reviewed texts that were needed last time. It is for the wait on GitHub, which will most likely name them again.
func Prefetch(w *workspace.Workspace) {
	for _, r := range w.Repositories {
		var likely []git.Blob
		r.Cache(placingTable).Get(reviewedKey, &likely)
		_, _ = r.Blobs(likely) // a failure shows when they are needed
	}
}

const (
	placingTable = "placing"
	reviewedKey  = "reviewed"
)

// readReviewedTexts gives a Snapshot to each comment whose commit the repository still has.
func readReviewedTexts(w *workspace.Workspace, comments []*comment.Comment) {
	w.Host.Each(len(w.Repositories), func(i int) {
		r := w.Repositories[i]
		var wanted []git.Blob
		waiting := map[git.Blob][]*comment.Comment{}
		for _, c := range comments {
			if at := c.Origin; at.Snapshot == nil && at.Commit != "" && !at.Lines.IsZero() && w.RepositoryOf(at.Path) == r {
				blob := git.Blob{Commit: at.Commit, Path: paths.Relative(r.Root, at.Path)}
				if waiting[blob] == nil {
					wanted = append(wanted, blob)
				}
				waiting[blob] = append(waiting[blob], c)
			}
		}
		if len(wanted) > 0 {
			r.Cache(placingTable).Put(reviewedKey, wanted)
		}
		blobs, err := r.Blobs(wanted)
		if err != nil {
			w.Host.Log("Some reviewed texts could not be read, so their diff hunks stand in: %v", err)
		}
		// Many commits hold the same text, and each text should be diffed once.
		snapshots := map[string]*comment.Snapshot{}
		for blob, bytes := range blobs {
			if _, known := snapshots[bytes]; !known {
				if decoded := text.Decode(bytes); !decoded.Binary {
					snapshots[bytes] = &comment.Snapshot{Lines: text.Lines(decoded.Text)}
				}
			}
			for _, c := range waiting[blob] {
				c.Origin.Snapshot = snapshots[bytes]
			}
		}
	})
}
