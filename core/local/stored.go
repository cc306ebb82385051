package local

import (
	"errors"
	"fmt"
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/copilot"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// stored returns the comments of the reviews that we started on r's current branch.
// wasDiscarded tells those that have left Copilot's panel.
func stored(r *git.Repository, s *state.State, wasDiscarded func(state.StoredComment) bool) []*comment.Comment {
	branch := s.Branch(r.Branch)
	var comments []*comment.Comment
	for _, file := range branch.Reviewed {
		origin := comment.Origin{Path: paths.Join(r.Root, file.Path)}
		if file.Text != nil {
			origin.Snapshot = &comment.Snapshot{Lines: text.Lines(*file.Text)}
		}
		for _, f := range file.Comments {
			origin.Lines, origin.Column = f.Lines, f.Column
			c := copilot.NewComment(f.ID, f.Body, origin)
			c.Suggestion, c.Severity = f.Suggestion, f.Severity
			_, isDone := branch.Done[f.ID]
			c.Resolved = isDone || wasDiscarded(f)
			comments = append(comments, c)
		}
	}
	return comments
}

// Add stores comments in branch, as file's review describes. One that was dismissed before counts as new again.
func Add(branch *state.Branch, file state.ReviewedFile, comments []*comment.Comment) {
	ids := map[string]bool{}
	for _, c := range comments {
		ids[c.ID] = true
		delete(branch.Done, c.ID)
		file.Comments = append(file.Comments, state.StoredComment{
			ID: c.ID, Lines: c.Origin.Lines, Column: c.Origin.Column, Body: c.Body, Suggestion: c.Suggestion, Severity: c.Severity,
		})
		if c.Origin.Snapshot != nil && file.Text == nil {
			content := text.Join(c.Origin.Snapshot.Lines) + "\n"
			file.Text = &content
		}
	}
	Remove(branch, func(id string) bool { return ids[id] })
	if len(comments) > 0 {
		branch.Reviewed = append(branch.Reviewed, file)
	}
}

// Remove drops the stored comments for which gone is true.
func Remove(branch *state.Branch, gone func(id string) bool) {
	for i := range branch.Reviewed {
		file := &branch.Reviewed[i]
		file.Comments = slices.DeleteFunc(file.Comments, func(f state.StoredComment) bool { return gone(f.ID) })
	}
	branch.Reviewed = slices.DeleteFunc(branch.Reviewed, func(file state.ReviewedFile) bool { return len(file.Comments) == 0 })
}

// Rescue copies Copilot comments out of Copilot's panel, before a command that will clear it.
func Rescue(w *workspace.Workspace, fromCopilot []copilot.Comment, scope string) error {
	type place struct {
		path     string
		snapshot *comment.Snapshot
	}
	var order []place
	groups := map[place][]*comment.Comment{}
	for _, f := range fromCopilot {
		at := place{f.Origin.Path, f.Origin.Snapshot}
		if groups[at] == nil {
			order = append(order, at)
		}
		groups[at] = append(groups[at], f.Comment)
	}
	for _, r := range w.Repositories {
		err := state.Update(w.Host, r, func(s *state.State) {
			for _, at := range order {
				if keeperOf(w, at.path) == r {
					Add(s.Branch(r.Branch), state.ReviewedFile{Path: paths.Relative(r.Root, at.path), Scope: scope}, groups[at])
				}
			}
		})
		if err != nil && len(fromCopilot) > 0 {
			return fmt.Errorf("the comments in Copilot's panel could not be saved first: %w", err)
		}
	}
	return nil
}

// MarkShown records that Copilot's panel holds Copilot comments, so that discarding one there is final.
func MarkShown(w *workspace.Workspace, fromCopilot []copilot.Comment) error {
	return updateStored(w, func(_ *state.Branch, stored *state.StoredComment) {
		if slices.ContainsFunc(fromCopilot, func(f copilot.Comment) bool { return f.ID == stored.ID }) {
			stored.ShownIn = w.Window
		}
	})
}

func updateStored(w *workspace.Workspace, change func(*state.Branch, *state.StoredComment)) (err error) {
	for _, r := range w.Repositories {
		err = errors.Join(err, state.Update(w.Host, r, func(s *state.State) {
			branch := s.Branch(r.Branch)
			for _, file := range branch.Reviewed {
				for i := range file.Comments {
					change(branch, &file.Comments[i])
				}
			}
		}))
	}
	return err
}
