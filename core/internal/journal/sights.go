package journal

import (
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/workspace"
)

// A sight is what a comment said when it was shown. Each door of each worktree keeps its own, so that neither a person
// in a terminal nor an agent in another worktree vouches for what the caller has seen.

// sharedSights has the latest sight in any worktree, for a caller who was handed an id from another.
const sharedSights = "seen"

var doors = []string{"editor", "terminal", "mcp"}

func sightsAt(door string) string { return "seen-" + door }

// LoadSights reads the caller's sights now, for a task that would otherwise only wait.
func LoadSights(w *workspace.Workspace) { w.Cache("", sightsAt(w.Host.Door.Name)).Load() }

// Sight prefers what the caller's own door showed, and then its own worktree. It is "" for a comment that nobody has read.
func Sight(w *workspace.Workspace, c *comment.Comment) (sight string) {
	for _, door := range append([]string{w.Host.Door.Name}, doors...) {
		if tableOf(w, c, sightsAt(door)).Get(c.ID, &sight) {
			return sight
		}
	}
	if !c.Source.IsPrivate() {
		tableOf(w, c, sharedSights).Get(c.ID, &sight)
	}
	return sight
}

// PutSight adds to the batch that the caller was shown c.
func PutSight(batch *host.Batch, w *workspace.Workspace, c *comment.Comment, sight string) {
	own := Table[string]{tableOf(w, c, sightsAt(w.Host.Door.Name))}
	earlier, _ := own.Get(c.ID)
	if earlier == sight {
		return
	}
	own.Put(batch, c.ID, sight)
	if !c.Source.IsPrivate() {
		batch.Put(tableOf(w, c, sharedSights), c.ID, sight)
	}
}
