package workspace

import (
	"errors"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// fillFromIndex gives git's text to those of files that are absent only because the checkout is sparse.
func (w *Workspace) fillFromIndex(files []string) {
	for _, r := range w.Repositories {
		var absent []string
		for _, p := range files {
			if errors.Is(w.files[p].Err, fault.FileMissing) && w.RepositoryOf(p) == r {
				absent = append(absent, paths.Relative(r.Root, p))
			}
		}
		leftOut, err := r.NotCheckedOut(absent)
		if err != nil {
			for _, p := range absent {
				w.files[paths.Join(r.Root, p)].Err = fault.FileMaybeSparse.Because(err)
			}
			continue
		}
		var wanted []model.Blob
		for _, p := range leftOut {
			wanted = append(wanted, model.Blob{Commit: git.Index, Path: p})
		}
		blobs, _ := r.Blobs(wanted) // a partial clone lacks them
		for _, blob := range wanted {
			file := model.File{Err: fault.FileSparse}
			if bytes, known := blobs[blob]; known {
				if decoded := text.Decode(bytes); !decoded.Binary && w.admit(decoded.Text) == nil {
					file.Decoded, file.FromIndex = decoded, true
				}
			}
			w.files[paths.Join(r.Root, blob.Path)] = &file
		}
	}
}
