package copilot

import (
	"errors"
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

// States holds each repository's state.
type States map[*git.Repository]*store.State

// LoadStates reads every repository's state. One that cannot be read counts as empty, and adds a note.
func LoadStates(w *workspace.Workspace) (States, note.List) {
	states, errs := States{}, make([]error, len(w.Repositories))
	w.Host.Each(len(w.Repositories), func(i int) {
		s, err := store.LoadState(w.Host, w.Repositories[i])
		states[w.Repositories[i]], errs[i] = s, err
	})
	var n note.List
	for _, err := range errs {
		if err != nil {
			n.Add(note.StateUnread{Why: err})
		}
	}
	return states, n
}

// Reviews is everything local, not yet placed.
type Reviews struct {
	Comments []*model.Comment
	Notes    note.List

	inPanel  map[string]Comment
	panelErr error
	states   States
	stored   map[string]*git.Repository
	// lacksDump is set when there is no editor, and no dump that stands in for its panel.
	lacksDump bool
}

// Read gathers Copilot's panel and the stored reviews.
func Read(w *workspace.Workspace, states States) *Reviews {
	r := &Reviews{states: states, inPanel: map[string]Comment{}, stored: map[string]*git.Repository{}}
	var fromCopilot []Comment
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
		r.Notes.Add(note.SuggestionsPending{Count: pending})
	}
	for _, repository := range w.Repositories {
		for _, c := range stored(repository, states[repository], func(f store.StoredComment) bool { return r.wasDiscarded(w, f) }) {
			if _, isTwice := r.inPanel[c.ID]; !isTwice && r.stored[c.ID] == nil {
				r.Comments = append(r.Comments, c)
			}
			r.stored[c.ID] = repository
		}
	}
	if r.panelChanged() {
		r.Notes.Add(note.PanelUnread{Why: r.panelErr})
	}
	return r
}

// ReadOrRecall is Read, with the dump file standing in for a panel that cannot be reached, and a word on why there is nothing.
func ReadOrRecall(w *workspace.Workspace, states States) *Reviews {
	r := Read(w, states)
	recalled := r.panelErr != nil && len(r.inPanel) == 0 && r.recallDump(w, states)
	isEmpty := !slices.ContainsFunc(r.Comments, func(c *model.Comment) bool { return !c.Resolved })
	switch {
	case errors.Is(r.panelErr, fault.CopilotAbsent):
		r.Notes.Add(note.CopilotAbsent{})
	case errors.Is(r.panelErr, fault.NoEditor):
		r.lacksDump = !recalled
	case r.panelErr == nil && isEmpty:
		r.Notes.Add(note.NoReviewOpen{})
	}
	return r
}

// AdviseDump says how to get at Copilot's panel from outside the editor, if that is needed. Most callers there use no
// VS Code at all, so it is only for one who asked for local comments by name.
func (r *Reviews) AdviseDump() {
	if r.lacksDump {
		r.Notes.Add(note.PanelOnlyInEditor{})
	}
}

// ForPanel returns the open comments that Copilot's own panel does not show. It also makes lasting what was
// discarded there, and reports whether more could be.
func ForPanel(w *workspace.Workspace, states States) (comments []*model.Comment, watching bool) {
	if !slices.ContainsFunc(w.Repositories, func(r *git.Repository) bool { return len(states[r].Branch(r.Branch).Reviewed) > 0 }) {
		return nil, false // and Copilot's objects need not be searched
	}
	r := Read(w, states)
	discarded := map[string]bool{}
	comments = slices.DeleteFunc(r.Comments, func(c *model.Comment) bool {
		_, shown := r.inPanel[c.ID]
		watching = watching || shown && r.stored[c.ID] != nil
		if c.Resolved && !states.IsDone(c.ID) {
			discarded[c.ID] = true
		}
		return shown || c.Resolved
	})
	if len(discarded) > 0 {
		err := updateStored(w, func(branch *store.Branch, f *store.StoredComment) {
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

func (r *Reviews) wasDiscarded(w *workspace.Workspace, f store.StoredComment) bool {
	_, stillThere := r.inPanel[f.ID]
	return f.ShownIn != "" && f.ShownIn == w.Window && r.panelErr == nil && !stillThere
}

// Dismiss takes a comment out of Copilot's panel and marks it done.
func (r *Reviews) Dismiss(w *workspace.Workspace, c *model.Comment) error {
	f, inPanel := r.inPanel[c.ID]
	if inPanel {
		if err := Discard(w.Host, f); err != nil {
			return err
		}
	}
	repository := r.stored[c.ID]
	if repository == nil {
		repository = keeperOf(w, c.Reviewed.Path)
	}
	err := error(fault.NowhereToMark)
	if repository != nil {
		err = store.UpdateState(w.Host, repository, func(s *store.State) { s.Branch(repository.Branch).MarkDone(c.ID, "") })
	}
	if inPanel && r.stored[c.ID] == nil {
		return nil // it is gone; the mark would only have kept it out of an old dump
	}
	return err
}

// Reopen undoes Dismiss, for a comment that is still stored or in the dump.
func (r *Reviews) Reopen(w *workspace.Workspace, c *model.Comment) error {
	if r.stored[c.ID] == nil && !r.states.IsDone(c.ID) {
		return fault.ResolvedInDump
	}
	for _, repository := range w.Repositories {
		err := store.UpdateState(w.Host, repository, func(s *store.State) {
			branch := s.Branch(repository.Branch)
			delete(branch.Done, c.ID)
			for _, file := range branch.Reviewed {
				if i := slices.IndexFunc(file.Comments, func(stored store.StoredComment) bool { return stored.ID == c.ID }); i >= 0 {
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
	return errors.Is(r.panelErr, fault.CopilotChanged)
}

// keeperOf returns the repository whose state speaks for path, or nil if there is none at all.
func keeperOf(w *workspace.Workspace, path string) *git.Repository {
	if r := w.RepositoryOf(path); r != nil || len(w.Repositories) == 0 {
		return r
	}
	return w.Repositories[0]
}
