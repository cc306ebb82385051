package anchor

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// maxReviewedWeight bounds the reviewed texts of one operation, as text.Weight counts.
const maxReviewedWeight = 64 << 20

// ReviewedBlob names the text that Place asks r for, if it asks for one for c.
func ReviewedBlob(w Files, r Clone, c *model.Comment) (blob model.Blob, isWanted bool) {
	at := c.Reviewed
	if at.Snapshot != nil || at.Commit == "" || at.Lines.IsZero() || w.CloneOf(at.Path) != r {
		return blob, false
	}
	return model.Blob{Commit: at.Commit, Path: paths.Relative(r.RootPath(), at.Path)}, true
}

// readReviewedTexts gives a Snapshot to each comment whose commit the repository still has.
func readReviewedTexts(w Files, comments []*model.Placed) {
	forEach(w, w.Clones(), func(r Clone) {
		var wanted []model.Blob
		waiting := map[model.Blob][]*model.Placed{}
		for _, c := range comments {
			if blob, isWanted := ReviewedBlob(w, r, c.Comment); isWanted {
				if waiting[blob] == nil {
					wanted = append(wanted, blob)
				}
				waiting[blob] = append(waiting[blob], c)
			}
		}

		blobs, err := r.Blobs(wanted)
		if err != nil {
			w.Log("Some reviewed texts could not be read, so their diff hunks stand in: %v", err)
		}
		// Many commits hold the same text, and each text should be diffed once.
		var texts []string
		sharing := map[string][]*model.Placed{}
		for _, blob := range wanted {
			for _, c := range waiting[blob] {
				c.Before.TooLarge = r.TooLarge(blob)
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
				if c.Before.TooLarge = !fits[i]; fits[i] {
					c.Before.Snapshot = snapshot
				}
			}
		}
	})
}
