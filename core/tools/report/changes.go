package report

import (
	"slices"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/tools"
)

// This file gives the editor the files for its diffs. An empty list without a note means that nothing has changed.

// ChangesSinceReview gives what the author has changed since the user's last review.
func ChangesSinceReview(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref := in.Pull()
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	s.Keeps, s.WantsParents = tools.KeepsNothing, true
	v := s.Survey(ref)
	if len(v.Pulls) == 0 || v.Notes.HasFailure() {
		return s.Result([]present.FileChange{}, v.Notes), nil
	}
	look, notes := secondLook(v.Pulls[0], "")
	return filesOf(s, v.Pulls[0], changes{files: look.Changes, notes: notes}), nil
}

// Changes gives what has changed for one comment or waiver. It reads as the view does, so that the view's answers serve it.
func Changes(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	id := in.Text("id")
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	s.Keeps = tools.KeepsNothing
	v := s.Survey(nil)
	if i := slices.IndexFunc(v.Comments, func(c *model.Comment) bool { return c.ID == id }); i >= 0 && v.PullOf(v.Comments[i]) != nil {
		p := v.PullOf(v.Comments[i])
		return filesOf(s, p, ofComment(s, p, v.Comments[i])), nil
	}
	for i, j := range v.JudgeEach(time.Time{})[:len(v.Pulls)] {
		for _, w := range j.Facts.Pull.Waivers.Value {
			if w.ID == id {
				return filesOf(s, v.Pulls[i], since(v.Pulls[i], w.Weakening.Since, w.Weakening.Path, w.Line)), nil
			}
		}
	}
	return s.Result([]present.FileChange{}, append(v.Notes.Failures(), note.ChangesNotKnown{})), nil
}

type changes struct {
	files []model.OwnChange
	// line is where to look, or 0. isCheckout is set if the later side is the working tree.
	line       int
	isCheckout bool
	notes      note.List
}

// ofComment turns to the other files only for a fix, as they have nothing to do with a comment that was declined.
func ofComment(s *tools.Session, p *tools.Pull, c *model.Comment) changes {
	e := s.Evidence(p, []*model.Comment{c}, p.Code.Current)[0]
	if e.Where == model.Elsewhere && (c.Outcome == model.Fixed || c.Outcome == "" && e.Subject.Path == "") {
		return since(p, e.Subject.Commit, "", 0)
	} else if e.Subject.Path == "" {
		return changes{}
	}
	return since(p, e.Subject.Commit, e.Subject.Path, e.Line)
}

// since takes "" for all files.
func since(p *tools.Pull, commit, path string, line int) changes {
	end := p.Code.Fullest()
	span, found := p.Code.Span(commit, end), changes{line: line, isCheckout: end == model.Checkout}
	switch {
	case span == nil:
	case path == "":
		found.files = span.OwnChanges()
	default:
		found.files = span.OwnChangesTo(path)
	}
	if span == nil || slices.ContainsFunc(found.files, func(c model.OwnChange) bool { return c.IsUnread }) {
		found.notes.Add(note.ChangesNotKnown{})
	}
	return found
}

func filesOf(s *tools.Session, p *tools.Pull, found changes) tools.Result {
	files := []present.FileChange{}
	var undrawn note.ChangesWithoutLines
	for _, c := range found.files {
		if len(c.Edits) > 0 {
			files = append(files, present.FileChangeOf(c, s.ToEditor(paths.Join(p.Clone.Root, c.Path)), found.line, found.isCheckout))
		} else if !c.IsUnread {
			undrawn.Files = append(undrawn.Files, c.Path)
		}
	}
	if undrawn.Files != nil {
		found.notes.Add(undrawn)
	}
	return s.Result(files, found.notes)
}
