package anchor

import (
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

const (
	placingTable = "placing"
	reviewedKey  = "reviewed"

	// maxReviewedWeight bounds the reviewed texts of one operation, as text.Weight counts.
	maxReviewedWeight = 64 << 20
)

// Prefetch reads the reviewed texts that were needed last time. It is for the wait on GitHub, which will most likely name them again.
func Prefetch(w *workspace.Workspace) {
	for _, r := range w.Repositories {
		var likely []model.Blob
		r.Cache(placingTable).Get(reviewedKey, &likely)
		r.Prefetch(likely)
	}
}

// readReviewedTexts gives a Snapshot to each comment whose commit the repository still has.
func readReviewedTexts(w *workspace.Workspace, comments []*model.Comment) {
	w.Host.Each(len(w.Repositories), func(i int) {
		r := w.Repositories[i]
		var wanted []model.Blob
		waiting := map[model.Blob][]*model.Comment{}
		for _, c := range comments {
			if at := c.Reviewed; at.Snapshot == nil && at.Commit != "" && !at.Lines.IsZero() && w.RepositoryOf(at.Path) == r {
				blob := model.Blob{Commit: at.Commit, Path: paths.Relative(r.Root, at.Path)}
				if waiting[blob] == nil {
					wanted = append(wanted, blob)
				}
				waiting[blob] = append(waiting[blob], c)
			}
		}
		if len(wanted) > 0 {
			r.Cache(placingTable).Put(reviewedKey, wanted)
		}
		blobs, err := r.Blobs(wanted)
		if err != nil {
			w.Host.Log("Some reviewed texts could not be read, so their diff hunks stand in: %v", err)
		}
		// Many commits hold the same text, and each text should be diffed once.
		var texts []string
		sharing := map[string][]*model.Comment{}
		for _, blob := range wanted {
			for _, c := range waiting[blob] {
				c.Reviewed.TooLarge = r.TooLarge(blob)
			}
			if bytes, found := blobs[blob]; found {
				if decoded := text.Decode(bytes); !decoded.Binary {
					if sharing[decoded.Text] == nil {
						texts = append(texts, decoded.Text)
					}
					sharing[decoded.Text] = append(sharing[decoded.Text], waiting[blob]...)
				}
			}
		}
		lines, fits := text.LinesWithin(texts, maxReviewedWeight)
		for i, reviewed := range texts {
			snapshot := &model.Snapshot{Lines: lines[i]}
			for _, c := range sharing[reviewed] {
				if c.Reviewed.TooLarge = !fits[i]; fits[i] {
					c.Reviewed.Snapshot = snapshot
				}
			}
		}
	})
}
