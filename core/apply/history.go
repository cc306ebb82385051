package apply

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/text"
)

// history holds the suggestions that were applied, by id. It settles what the text alone cannot. A suggestion that
// turns `open()` into `open(); check()` on two lines leaves its anchor exact, and once a formatter has rewritten the
// second line, nothing in the file says that it was applied.
type history struct{ workspace *workspace.Workspace }

func (h history) tableOf(s step) store.Table[store.Application] {
	return store.Applied(h.workspace, s.file.RealPath)
}

// begin goes before the edit, so that a process that is killed just after it has not forgotten it.
func (h history) begin(steps []step) {
	var batch host.Batch
	for _, s := range steps {
		h.tableOf(s).Put(&batch, s.comment.ID, store.Application{Before: s.surroundings()})
	}
	batch.Store()
}

// finish reads the files again, as saving may have formatted them.
func (h history) finish(steps []step, wasMade func(step) bool) {
	var edited []string
	for _, s := range steps {
		edited = append(edited, s.file.RealPath)
	}
	h.workspace.Forget()
	h.workspace.Load(edited)
	var batch host.Batch
	for _, s := range steps {
		if wasMade(s) {
			after := s.digestWith(h.workspace.File(s.file.RealPath).Text)
			h.tableOf(s).Put(&batch, s.comment.ID, store.Application{Before: s.surroundings(), After: after})
		} else {
			h.tableOf(s).Remove(&batch, s.comment.ID)
		}
	}
	batch.Store()
}

func (h history) leftTheFileSo(s step) bool {
	earlier, known := h.tableOf(s).Get(s.comment.ID)
	return known && earlier.After == s.digestWith(s.file.Text)
}

// forbids lets a suggestion be applied again only if it was undone.
func (h history) forbids(s step) bool {
	earlier, known := h.tableOf(s).Get(s.comment.ID)
	return known && earlier.Before != s.surroundings()
}

// digestWith takes in the suggestion, because one that was edited after it was applied is not applied.
func (s step) digestWith(fileText string) string { return text.Digest(fileText, text.Join(s.With)) }

func (s step) surroundings() string {
	lines := s.file.Lines()
	return text.Digest(text.Range{Start: s.Lines.Start - 1, End: s.Lines.End + 1}.Clamp(len(lines)).Of(lines)...)
}
