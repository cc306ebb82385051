// Package local gathers the comments of local reviews: Copilot's panel, the reviews that we started, and the dump file.
package local

import (
	"errors"
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/copilot"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/workspace"
)

// States holds each repository's state.
type States map[*git.Repository]*state.State

// LoadStates reads every repository's state. One that cannot be read counts as empty, and adds a note.
func LoadStates(w *workspace.Workspace) (States, notes.Notes) {
	states, errs := States{}, make([]error, len(w.Repositories))
	w.Host.Each(len(w.Repositories), func(i int) {
		s, err := state.Load(w.Host, w.Repositories[i])
		states[w.Repositories[i]], errs[i] = s, err
	})
	var n notes.Notes
	for _, err := range errs {
		if err != nil {
			n.Fail("Comments of started reviews and marks of what is done are missing: %v.", err)
		}
	}
	return states, n
}

// Reviews is everything local, not yet placed.
type Reviews struct {
	Comments []*comment.Comment
	Notes    notes.Notes

	inPanel  map[string]copilot.Comment
	panelErr error
	states   States
	stored   map[string]*git.Repository
	// lacksDump is set when there is no editor, and no dump that stands in for its panel.
	lacksDump bool
}

// Read gathers Copilot's panel and the stored reviews.
func Read(w *workspace.Workspace, states States) *Reviews {
	r := &Reviews{states: states, inPanel: map[string]copilot.Comment{}, stored: map[string]*git.Repository{}}
	var fromCopilot []copilot.Comment
	fromCopilot, r.panelErr = ReadPanel(w)
	pending := 0
	for _, f := range fromCopilot {
		r.inPanel[f.ID] = f
		r.Comments = append(r.Comments, f.Comment)
		if f.SuggestionPending {
			pending++
		}
	}
	if pending > 0 {
		r.Notes.Say("Copilot is still writing the suggestion for %s; read again to get it.", notes.Count(pending, "comment"))
	}
	for _, repository := range w.Repositories {
		for _, c := range stored(repository, states[repository], func(f state.StoredComment) bool { return r.wasDiscarded(w, f) }) {
			if _, isTwice := r.inPanel[c.ID]; !isTwice && r.stored[c.ID] == nil {
				r.Comments = append(r.Comments, c)
			}
			r.stored[c.ID] = repository
		}
	}
	if r.panelChanged() {
		r.Notes.Fail("Copilot's own review comments could not be read. %v. Reviews started with %s still work. "+
			"Update Review Reader; \"Review Reader: Show Review Comments\" shows where the search stopped.", r.panelErr, reviewStarter(w))
	}
	return r
}

func reviewStarter(w *workspace.Workspace) string {
	return w.Host.Door.Either(w.Host.Door.Tool("startReview"), `"Review Reader: Request Copilot Review"`)
}

// ReadOrRecall is Read, with the dump file standing in for a panel that cannot be reached, and a word on why there is nothing.
func ReadOrRecall(w *workspace.Workspace, states States) *Reviews {
	r := Read(w, states)
	recalled := r.panelErr != nil && len(r.inPanel) == 0 && r.recallDump(w, states)
	isEmpty := !slices.ContainsFunc(r.Comments, func(c *comment.Comment) bool { return !c.Resolved })
	switch {
	case errors.Is(r.panelErr, copilot.ErrAbsent):
		r.Notes.Say("Copilot is absent: %v, so its own review comments cannot be read. Install or enable it for local reviews.", r.panelErr)
	case errors.Is(r.panelErr, copilot.ErrNoEditor):
		r.lacksDump = !recalled
	case r.panelErr == nil && isEmpty:
		r.Notes.Say("No Copilot review is open; %s starts one.", reviewStarter(w))
	}
	return r
}

// AdviseDump says how to get at Copilot's panel from outside the editor, if that is needed. Most callers there use no
// VS Code at all, so it is only for one who asked for local comments by name.
func (r *Reviews) AdviseDump() {
	if r.lacksDump {
		r.Notes.Say("Copilot's own review comments are visible only inside VS Code; \"Review Reader: Dump Comments to File\" makes them readable here.")
	}
}

// ForPanel returns the open comments that Copilot's own panel does not show. It also makes lasting what was
// discarded there, and reports whether more could be.
func ForPanel(w *workspace.Workspace, states States) (comments []*comment.Comment, watching bool) {
	if !slices.ContainsFunc(w.Repositories, func(r *git.Repository) bool { return len(states[r].Branch(r.Branch).Reviewed) > 0 }) {
		return nil, false // and Copilot's objects need not be searched
	}
	r := Read(w, states)
	discarded := map[string]bool{}
	comments = slices.DeleteFunc(r.Comments, func(c *comment.Comment) bool {
		_, shown := r.inPanel[c.ID]
		watching = watching || shown && r.stored[c.ID] != nil
		if c.Resolved && !states.IsDone(c.ID) {
			discarded[c.ID] = true
		}
		return shown || c.Resolved
	})
	if len(discarded) > 0 {
		err := updateStored(w, func(branch *state.Branch, f *state.StoredComment) {
			if discarded[f.ID] && r.wasDiscarded(w, *f) { // unless a review has rescued it meanwhile
				branch.MarkDone(f.ID, "")
			}
		})
		if err != nil {
			w.Host.Log("Discarded comments may come back after a reload: %v", err)
		}
	}
	return comments, watching
}

// IsInPanel reports whether Copilot draws the comment with this id itself.
func (r *Reviews) IsInPanel(id string) bool {
	_, isThere := r.inPanel[id]
	return isThere
}

func (r *Reviews) wasDiscarded(w *workspace.Workspace, f state.StoredComment) bool {
	_, stillThere := r.inPanel[f.ID]
	return f.ShownIn != "" && f.ShownIn == w.Window && r.panelErr == nil && !stillThere
}

// Dismiss takes a comment out of Copilot's panel and marks it done.
func (r *Reviews) Dismiss(w *workspace.Workspace, c *comment.Comment) error {
	f, inPanel := r.inPanel[c.ID]
	if inPanel {
		if err := copilot.Discard(w.Host, f); err != nil {
			return err
		}
	}
	repository := r.stored[c.ID]
	if repository == nil {
		repository = keeperOf(w, c.Origin.Path)
	}
	err := errors.New("there is no git repository in which to mark it done")
	if repository != nil {
		err = state.Update(w.Host, repository, func(s *state.State) { s.Branch(repository.Branch).MarkDone(c.ID, "") })
	}
	if inPanel && r.stored[c.ID] == nil {
		return nil // it is gone; the mark would only have kept it out of an old dump
	}
	return err
}

// Reopen undoes Dismiss, for a comment that is still stored or in the dump.
func (r *Reviews) Reopen(w *workspace.Workspace, c *comment.Comment) error {
	if r.stored[c.ID] == nil && !r.states.IsDone(c.ID) {
		return errors.New("the dump itself calls it resolved; edit the dump")
	}
	for _, repository := range w.Repositories {
		err := state.Update(w.Host, repository, func(s *state.State) {
			branch := s.Branch(repository.Branch)
			delete(branch.Done, c.ID)
			for _, file := range branch.Reviewed {
				if i := slices.IndexFunc(file.Comments, func(stored state.StoredComment) bool { return stored.ID == c.ID }); i >= 0 {
					file.Comments[i].ShownIn = "" // it has left Copilot's panel, and is ours to show
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// IsDone reports whether a local comment with this id was dismissed on a current branch.
func (states States) IsDone(id string) bool {
	for repository, s := range states {
		if _, done := s.Branch(repository.Branch).Done[id]; done {
			return true
		}
	}
	return false
}

func (r *Reviews) panelChanged() bool {
	var changed *copilot.ChangedError
	return errors.As(r.panelErr, &changed)
}

// keeperOf returns the repository whose state speaks for path, or nil if there is none at all.
func keeperOf(w *workspace.Workspace, path string) *git.Repository {
	if r := w.RepositoryOf(path); r != nil || len(w.Repositories) == 0 {
		return r
	}
	return w.Repositories[0]
}
