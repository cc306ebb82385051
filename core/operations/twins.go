package operations

import (
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
)

func recallTwins(w *workspace.Workspace, c *model.Comment) []string {
	ids, _ := store.Twins(w, c).Get(c.ID)
	return ids
}

func rememberTwins(w *workspace.Workspace, comments []*model.Comment) {
	var batch host.Batch
	for _, c := range comments {
		if len(c.Also) == 0 {
			continue
		}
		ids := recallTwins(w, c)
		for _, twin := range c.Also {
			if !slices.Contains(ids, twin.ID) {
				ids = append(ids, twin.ID)
				store.Twins(w, c).Put(&batch, c.ID, ids)
			}
		}
	}
	batch.Store()
}
