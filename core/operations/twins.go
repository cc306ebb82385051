package operations

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/workspace"
)

// twinsTable maps an id to the ids that it was shown with in `also`. Fixing the code can pull merged comments
// apart, as when the line of one is deleted, and they must still be settled together.
const twinsTable = "twins"

// tableOf returns a table in the cache of the repository that c belongs to.
func tableOf(w *workspace.Workspace, c *comment.Comment, name string) *host.Table {
	return w.Cache(cmp.Or(c.Root, c.Origin.Path), name)
}

func recallTwins(w *workspace.Workspace, c *comment.Comment) (ids []string) {
	tableOf(w, c, twinsTable).Get(c.ID, &ids)
	return ids
}

func rememberTwins(w *workspace.Workspace, comments []*comment.Comment) {
	var batch host.Batch
	for _, c := range comments {
		if len(c.Also) == 0 {
			continue
		}
		ids := recallTwins(w, c)
		for _, twin := range c.Also {
			if !slices.Contains(ids, twin.ID) {
				ids = append(ids, twin.ID)
				batch.Put(tableOf(w, c, twinsTable), c.ID, ids)
			}
		}
	}
	batch.Store()
}
