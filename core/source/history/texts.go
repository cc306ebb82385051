package history

import (
	"errors"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// Load reads files at commits, or in the model.Checkout.
func (h *History) Load(blobs []model.Blob) {
	var onDisk, committed []model.Blob
	for _, blob := range blobs {
		blob = h.sourceOf(blob)
		if _, isLoaded := h.contents[blob]; isLoaded {
			continue
		}
		h.contents[blob] = model.Content{}
		if blob.Commit == model.Checkout {
			onDisk = append(onDisk, blob)
		} else {
			committed = append(committed, blob)
		}
	}
	lacking := h.loadFromClone(committed)
	h.loadFromDisk(onDisk)
	h.loadFromGitHub(lacking)
}

// Get gives a file that Load has read.
func (h *History) Get(blob model.Blob) model.Content { return h.contents[h.sourceOf(blob)] }

// sourceOf takes a clean file from HEAD. On disk it may have other line ends, or be left out of a sparse checkout.
func (h *History) sourceOf(blob model.Blob) model.Blob {
	if blob.Commit != model.Checkout {
		return blob
	}
	dirty, err := h.dirty()
	if err == nil && !slices.ContainsFunc(dirty, func(f model.FileDiff) bool { return f.Old == blob.Path || f.New == blob.Path }) {
		blob.Commit = h.pull.Clone.Head()
	}
	return blob
}

func (h *History) loadFromClone(blobs []model.Blob) (lacking []model.Blob) {
	found, err := h.pull.Clone.Blobs(blobs)
	for _, blob := range blobs {
		switch bytes, isFound := found[blob]; {
		case isFound:
			h.contents[blob] = contentOf(bytes)
		case h.pull.Clone.TooLarge(blob):
		case err == nil && h.isHeld(blob.Commit):
			h.contents[blob] = model.Content{IsKnown: true, IsAbsent: true}
		default:
			lacking = append(lacking, blob)
		}
	}
	return lacking
}

func contentOf(bytes string) model.Content {
	decoded := text.Decode(bytes)
	if decoded.Binary || text.IsTooLong(decoded.Text) {
		return model.Content{Text: text.Digest(bytes), IsKnown: true, IsBinary: true}
	}
	return model.Content{Text: decoded.Text, IsKnown: true}
}

func (h *History) loadFromDisk(blobs []model.Blob) {
	for i, file := range h.filesNow(blobs) {
		switch {
		case errors.Is(file.Err, fault.FileMissing):
			h.contents[blobs[i]] = model.Content{IsKnown: true, IsAbsent: true}
		case errors.Is(file.Err, fault.FileBinary), file.IsLink: // git has said that it differs
			h.contents[blobs[i]] = model.Content{Text: model.Checkout, IsKnown: true, IsBinary: true}
		case file.Err == nil && file.RealPath != "":
			h.contents[blobs[i]] = model.Content{Text: file.Text, IsKnown: true}
		}
	}
}

func (h *History) loadFromGitHub(blobs []model.Blob) {
	var wanted []model.WantedFile
	for i, file := range h.filesNow(blobs) {
		wanted = append(wanted, model.WantedFile{FileVersion: model.FileVersion{Commit: blobs[i].Commit, Path: h.pathOf(blobs[i])}, Current: file.Text})
	}
	h.pull.Archive.Fetch(wanted)
	for i, w := range wanted {
		h.contents[blobs[i]] = h.pull.Archive.Content(w.FileVersion)
	}
}

func (h *History) filesNow(blobs []model.Blob) (files []*model.File) {
	var all []string
	for _, blob := range blobs {
		all = append(all, h.pathOf(blob))
	}
	if len(all) > 0 {
		h.workspace.Load(all)
	}
	for _, path := range all {
		files = append(files, h.workspace.File(path))
	}
	return files
}

func (h *History) pathOf(blob model.Blob) string { return paths.Join(h.pull.Clone.Root, blob.Path) }
