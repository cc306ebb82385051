package copilot

import (
	"errors"
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// stored returns the comments of the reviews that we started on r's current branch.
// wasDiscarded tells those that have left Copilot's panel.
func stored(r *git.Repository, s *store.State, wasDiscarded func(store.StoredComment) bool) []*model.Comment {
	branch := s.Branch(r.Branch)
	var comments []*model.Comment
	for _, file := range branch.Reviewed {
		origin := model.ReviewedCode{Path: paths.Join(r.Root, file.Path)}
		if file.Text != nil {
			origin.Snapshot = &model.Snapshot{Lines: text.Lines(*file.Text)}
		}
		for _, f := range file.Comments {
			origin.Lines, origin.Column = f.Lines, f.Column
			c := NewComment(f.ID, f.Body, origin)
			c.Suggestion, c.Severity = f.Suggestion, f.Severity
			_, isDone := branch.Done[f.ID]
			c.Resolved = isDone || wasDiscarded(f)
			comments = append(comments, c)
		}
	}
	return comments
}

// Add stores comments in branch, as file's review describes. One that was dismissed before counts as new again.
func Add(branch *store.Branch, file store.ReviewedFile, comments []*model.Comment) {
	ids := map[string]bool{}
	for _, c := range comments {
		ids[c.ID] = true
		delete(branch.Done, c.ID)
		file.Comments = append(file.Comments, store.StoredComment{
			ID: c.ID, Lines: c.Reviewed.Lines, Column: c.Reviewed.Column, Body: c.Body, Suggestion: c.Suggestion, Severity: c.Severity,
		})
		if c.Reviewed.Snapshot != nil && file.Text == nil {
			content := text.Join(c.Reviewed.Snapshot.Lines) + "\n"
			file.Text = &content
		}
	}
	Remove(branch, func(id string) bool { return ids[id] })
	if len(comments) > 0 {
		branch.Reviewed = append(branch.Reviewed, file)
	}
}

// Remove drops the stored comments for which gone is true.
func Remove(branch *store.Branch, gone func(id string) bool) {
	for i := range branch.Reviewed {
		file := &branch.Reviewed[i]
		file.Comments = slices.DeleteFunc(file.Comments, func(f store.StoredComment) bool { return gone(f.ID) })
	}
	branch.Reviewed = slices.DeleteFunc(branch.Reviewed, func(file store.ReviewedFile) bool { return len(file.Comments) == 0 })
}

// Rescue copies Copilot comments out of Copilot's panel, before a command that will clear it.
func Rescue(w *workspace.Workspace, fromCopilot []Comment, scope string) error {
	type place struct {
		path     string
		snapshot *model.Snapshot
	}
	var order []place
	groups := map[place][]*model.Comment{}
	for _, f := range fromCopilot {
		at := place{f.Reviewed.Path, f.Reviewed.Snapshot}
		if groups[at] == nil {
			order = append(order, at)
		}
		groups[at] = append(groups[at], f.Comment)
	}
	for _, r := range w.Repositories {
		err := store.UpdateState(w.Host, r, func(s *store.State) {
			for _, at := range order {
				if keeperOf(w, at.path) == r {
					Add(s.Branch(r.Branch), store.ReviewedFile{Path: paths.Relative(r.Root, at.path), Scope: scope}, groups[at])
				}
			}
		})
		if err != nil && len(fromCopilot) > 0 {
			return fault.PanelNotRescued.Because(err)
		}
	}
	return nil
}

// MarkShown records that Copilot's panel holds Copilot comments, so that discarding one there is final.
func MarkShown(w *workspace.Workspace, fromCopilot []Comment) error {
	return updateStored(w, func(_ *store.Branch, stored *store.StoredComment) {
		if slices.ContainsFunc(fromCopilot, func(f Comment) bool { return f.ID == stored.ID }) {
			stored.ShownIn = w.Window
		}
	})
}

func updateStored(w *workspace.Workspace, change func(*store.Branch, *store.StoredComment)) (err error) {
	for _, r := range w.Repositories {
		err = errors.Join(err, store.UpdateState(w.Host, r, func(s *store.State) {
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
