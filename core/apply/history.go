package apply

import (
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

const (
	historyKey = "applied"
	maxHistory = 1000
)

// history holds the suggestions applied in this window, by id. It settles what the text alone cannot: a
// suggestion that keeps the reviewed lines, or deletes one of two equal ones, can leave its anchor exact.
type history map[string]application

type application struct {
	Before string `json:"before"` // digest of the lines and their neighbours
	After  string `json:"after"`  // digest of the whole file
}

func recallHistory(w *workspace.Workspace) history {
	h := history{}
	if w.Host.Memory.Recall(historyKey, &h); len(h) > maxHistory {
		clear(h)
	}
	return h
}

func (h history) remember(w *workspace.Workspace, made []step) {
	var edited []string
	for _, s := range made {
		edited = append(edited, s.file.RealPath)
	}
	w.Forget()
	w.Load(edited)
	for _, s := range made {
		h[s.comment.ID] = application{s.surroundings(), digest.Of(w.File(s.file.RealPath).Text)}
	}
	w.Host.Memory.Remember(historyKey, h)
}

func (h history) leftTheFileSo(s step) bool {
	earlier, known := h[s.comment.ID]
	return known && earlier.After == digest.Of(s.file.Text)
}

// forbids lets a suggestion be applied again only if it was undone.
func (h history) forbids(s step) bool {
	earlier, known := h[s.comment.ID]
	return known && earlier.Before != s.surroundings()
}

func (s step) surroundings() string {
	lines := s.file.Lines()
	return digest.Of(text.Range{Start: s.Lines.Start - 1, End: s.Lines.End + 1}.Clamp(len(lines)).Of(lines)...)
}
