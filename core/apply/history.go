package apply

import (
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
)

// history holds the suggestions that were applied, by id. It settles what the text alone cannot. A suggestion that
// turns `open()` into `open(); check()` on two lines leaves its anchor exact, and once a formatter has rewritten the
// second line, nothing in the file says that it was applied.
type history struct{ workspace *workspace.Workspace }

type application struct {
	Before string `json:"before"`          // digest of the lines and their neighbours
	After  string `json:"after,omitempty"` // digest of the whole file and the suggestion
}

func (h history) tableOf(s step) *host.Table { return h.workspace.Cache(s.file.RealPath, "applied") }

func (h history) recall(s step) (earlier application, known bool) {
	known = h.tableOf(s).Get(s.comment.ID, &earlier)
	return earlier, known
}

// begin goes before the edit, so that a process that is killed just after it has not forgotten it.
func (h history) begin(steps []step) {
	h.store(steps, func(s step) any { return application{Before: s.surroundings()} })
}

// finish reads the files again, as saving may have formatted them.
func (h history) finish(steps []step, wasMade func(step) bool) {
	var edited []string
	for _, s := range steps {
		edited = append(edited, s.file.RealPath)
	}
	h.workspace.Forget()
	h.workspace.Load(edited)
	h.store(steps, func(s step) any {
		if !wasMade(s) {
			return nil
		}
		return application{s.surroundings(), s.digestWith(h.workspace.File(s.file.RealPath).Text)}
	})
}

func (h history) store(steps []step, entryOf func(step) any) {
	var batch host.Batch
	for _, s := range steps {
		batch.Put(h.tableOf(s), s.comment.ID, entryOf(s))
	}
	batch.Store()
}

func (h history) leftTheFileSo(s step) bool {
	earlier, known := h.recall(s)
	return known && earlier.After == s.digestWith(s.file.Text)
}

// forbids lets a suggestion be applied again only if it was undone.
func (h history) forbids(s step) bool {
	earlier, known := h.recall(s)
	return known && earlier.Before != s.surroundings()
}

// digestWith takes in the suggestion, because one that was edited after it was applied is not applied.
func (s step) digestWith(fileText string) string { return digest.Of(fileText, text.Join(s.With)) }

func (s step) surroundings() string {
	lines := s.file.Lines()
	return digest.Of(text.Range{Start: s.Lines.Start - 1, End: s.Lines.End + 1}.Clamp(len(lines)).Of(lines)...)
}
