package operations

import (
	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/local"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/text"
)

// checkSetup tells a newcomer whether gh runs and is logged in.
func checkSetup(h *host.Host, call Call) (Result, error) {
	return result(openSession(h, call).finder.CheckAccess()), nil
}

// dump writes the open local comments to the dump file. Its value is how many it wrote.
func dump(h *host.Host, call Call) (Result, error) {
	s := openSession(h, call)
	w := s.Workspace
	states, n := local.LoadStates(w)
	reviews := local.Read(w, states)
	reviews.Notes.Include(n)
	open := s.list(reviews.Comments, selection{isUnmerged: true}).shown
	if err := reviews.WriteDump(w, open); err != nil {
		reviews.Notes.Fail("%s was not written: %v.", local.DumpName, err)
		return result(0, reviews.Notes), nil
	}
	return result(len(open), reviews.Notes), nil
}

// panelThread is a comment of one of our reviews, as the Comments panel shows it.
type panelThread struct {
	ID       string `json:"id"`
	Path     string `json:"path"`
	Line     int    `json:"line"`
	EndLine  int    `json:"endLine"`
	Markdown string `json:"markdown"`
	Label    string `json:"label"`
	CanApply bool   `json:"canApply"`
}

// panel lists the stored comments that Copilot's own panel does not show. `watching` asks the host to call again
// in a while, because Copilot gives no sign when a comment is discarded.
func panel(h *host.Host, call Call) (Result, error) {
	s := openSession(h, call)
	w := s.Workspace
	states, n := local.LoadStates(w)
	threads := []panelThread{}
	comments, watching := local.ForPanel(w, states)
	for _, c := range s.list(comments, selection{isUnmerged: true}).shown {
		t := panelThread{ID: c.ID, Path: w.ToEditor(c.Path), Line: max(c.Line, 1), EndLine: max(c.EndLine, 1), Markdown: c.Body}
		if c.Anchor == comment.Changed || c.Anchor == comment.Deleted {
			t.Label = "code " + string(c.Anchor) + " since the review"
		}
		if c.Suggestion != nil {
			t.CanApply = c.Anchor == comment.Exact
			diff := apply.Diff(placing.ReviewedLines(c.Origin), text.Split(*c.Suggestion))
			t.Markdown += "\n\nSuggested change:\n\n" + text.Fence("diff", diff)
		}
		threads = append(threads, t)
	}
	return result(map[string]any{"threads": threads, "watching": watching}, n), nil
}
