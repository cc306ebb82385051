package store

import (
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
)

// Seen is the record of what each comment said when it was shown. Each client of each worktree keeps its own, so that
// neither a person in a terminal nor an agent in another worktree vouches for what the caller has seen.
type Seen struct {
	Workspace *workspace.Workspace
	// Client is the caller's.
	Client string
}

var clients = []string{"editor", "terminal", "mcp"}

// seenAnywhere has what was last seen in any worktree, for a caller who was handed an id from another.
var seenAnywhere = host.TableSpec{Name: "seen", IsJournal: true, IsShared: true}

func seenBy(client string) host.TableSpec {
	return host.TableSpec{Name: "seen-" + client, IsJournal: slices.Contains(clients, client)}
}

// Load reads the caller's table now, for a task that would otherwise only wait.
func (s Seen) Load() { s.Workspace.Table("", seenBy(s.Client)).Load() }

// Get prefers what the caller's own client showed, and then its own worktree. It is "" for a comment that nobody has read.
func (s Seen) Get(c *model.Comment) (version string) {
	for _, client := range append([]string{s.Client}, clients...) {
		if tableOf(s.Workspace, c, seenBy(client)).Get(c.ID, &version) {
			return version
		}
	}
	if !c.Source.IsPrivate() {
		tableOf(s.Workspace, c, seenAnywhere).Get(c.ID, &version)
	}
	return version
}

// Put adds to the batch that the caller was shown this version of c.
func (s Seen) Put(batch *host.Batch, c *model.Comment, version string) {
	own := Table[string]{table: tableOf(s.Workspace, c, seenBy(s.Client))}
	if earlier, _ := own.Get(c.ID); earlier == version {
		return
	}
	own.Put(batch, c.ID, version)
	if !c.Source.IsPrivate() {
		batch.Put(tableOf(s.Workspace, c, seenAnywhere), c.ID, version)
	}
}
