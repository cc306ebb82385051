package store

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
)

// A sight is what a comment said when it was shown. Each door of each worktree keeps its own, so that neither a person
// in a terminal nor an agent in another worktree vouches for what the caller has seen.

// sharedSeen has the latest sight in any worktree, for a caller who was handed an id from another.
const sharedSeen = "seen"

var clients = []string{"editor", "terminal", "mcp"}

func seenBy(door string) string { return "seen-" + door }

// LoadSeen reads the caller's sights now, for a task that would otherwise only wait.
func LoadSeen(w *workspace.Workspace) { w.Cache("", seenBy(w.Host.Door.Name)).Load() }

// SeenVersion prefers what the caller's own door showed, and then its own worktree. It is "" for a comment that nobody has read.
func SeenVersion(w *workspace.Workspace, c *model.Comment) (sight string) {
	for _, door := range append([]string{w.Host.Door.Name}, clients...) {
		if tableOf(w, c, seenBy(door)).Get(c.ID, &sight) {
			return sight
		}
	}
	if !c.Source.IsPrivate() {
		tableOf(w, c, sharedSeen).Get(c.ID, &sight)
	}
	return sight
}

// PutSeen adds to the batch that the caller was shown c.
func PutSeen(batch *host.Batch, w *workspace.Workspace, c *model.Comment, sight string) {
	own := Table[string]{tableOf(w, c, seenBy(w.Host.Door.Name))}
	earlier, _ := own.Get(c.ID)
	if earlier == sight {
		return
	}
	own.Put(batch, c.ID, sight)
	if !c.Source.IsPrivate() {
		batch.Put(tableOf(w, c, sharedSeen), c.ID, sight)
	}
}
