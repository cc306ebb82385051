package operations

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/workspace"
)

func recallTwins(w *workspace.Workspace, c *comment.Comment) []string {
	ids, _ := journal.Twins(w, c).Get(c.ID)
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
				journal.Twins(w, c).Put(&batch, c.ID, ids)
			}
		}
	}
	batch.Store()
}
