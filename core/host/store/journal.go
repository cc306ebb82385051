// Package journal holds what guards a write: what was read, applied, asked for and marked done. Unlike the cache it
// cannot be fetched again, so a write says when it could not be read or kept.
//
// The host tells these tables from the cache's by their names, which extension/system/journal-files.ts lists.
package store

import (
	"cmp"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
)

// Table is a table of the journal whose entries are of one type.
type Table[T any] struct{ table *host.Table }

// Get reports whether the table has an entry for id.
func (t Table[T]) Get(id string) (value T, known bool) {
	known = t.table.Get(id, &value)
	return value, known
}

// Put adds an entry to the batch, without reading the table.
func (t Table[T]) Put(batch *host.Batch, id string, value T) { batch.Put(t.table, id, value) }

// Remove adds the removal of an entry to the batch.
func (t Table[T]) Remove(batch *host.Batch, id string) { batch.Put(t.table, id, nil) }

// Store writes one entry at once.
func (t Table[T]) Store(id string, value T) { t.table.Put(id, value) }

// Application is what is known of a suggestion that was applied.
type Application struct {
	Before string `json:"before"`          // digest of the lines and their neighbours
	After  string `json:"after,omitempty"` // digest of the whole file and the suggestion
}

// Applied holds the suggestions that were applied in the worktree of the file at path. Other worktrees have other files.
func Applied(w *workspace.Workspace, path string) Table[Application] {
	return Table[Application]{w.Cache(path, "applied")}
}

// Twins maps an id in c's repository to the ids that it was shown with in `also`. Fixing the code can pull merged
// comments apart, as when the line of one is deleted, and they must still be settled together.
func Twins(w *workspace.Workspace, c *model.Comment) Table[[]string] {
	return Table[[]string]{tableOf(w, c, "twins")}
}

// Beginnings maps a pull request's link to the date of its head at the first read of what is unanswered. Without it the
// agent's commits would make the user's requests disappear.
func Beginnings(r *git.Repository) Table[time.Time] { return Table[time.Time]{r.Cache("beginnings")} }

// Requests holds our side's general comments that version 0.2.0 returned as unanswered. It is only read.
func Requests(r *git.Repository) Table[bool] { return Table[bool]{r.Cache("requests")} }

// Commands maps the id of each comment by which we asked a bot to the head commit at the time.
func Commands(r *git.Repository) Table[string] { return Table[string]{r.Cache("commands")} }

func tableOf(w *workspace.Workspace, c *model.Comment, name string) *host.Table {
	return w.Cache(cmp.Or(c.Root, c.Reviewed.Path), name)
}

// readTable gives all of a table as it is now, for a caller that goes through its entries.
func readTable(h *host.Host, r *git.Repository, name string) (string, error) {
	table, err := h.Ask("recall", map[string]string{"gitDir": r.GitDir, "table": name})
	return table.Str, explain(err)
}
