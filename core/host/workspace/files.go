package workspace

import (
	"errors"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

const (
	maxWeight    = 80 << 20 // of all the files of one operation, as text.Weight counts
	maxWaveBytes = 32 << 20 // of the files that are asked for at once
	maxFileBytes = 8 << 20  // the host's own limit
)

// Load reads those of files that this operation has not read yet, and waits for any that another task is reading.
func (w *Workspace) Load(files []string) {
	var unread []string
	load := host.Once(w.Host, func() bool {
		w.loadUnread(unread)
		return true
	})
	for _, p := range files {
		if w.files[p] == nil {
			w.files[p], w.loads[p] = &model.File{}, load
			unread = append(unread, p)
		}
	}
	load()
	for _, p := range files {
		w.loads[p]()
	}
}

// loadUnread takes the small ones first, in case not all fit.
func (w *Workspace) loadUnread(unread []string) {
	limits := []int{256 << 10, 2 << 20, maxFileBytes}
	if len(unread) <= maxWaveBytes/maxFileBytes {
		limits = limits[2:]
	}
	larger := unread
	for _, limit := range limits {
		larger = w.loadUpTo(limit, larger)
	}
	w.fillFromIndex(unread)
}

// loadUpTo reads those of files that have at most limit bytes, and returns the others.
func (w *Workspace) loadUpTo(limit int, files []string) (larger []string) {
	isFull := false
	for wave := range slices.Chunk(files, maxWaveBytes/limit) {
		if isFull {
			for _, p := range wave {
				w.files[p].Err = fault.FileNoRoom
			}
			continue
		}
		w.Host.Each(len(wave), func(i int) { *w.files[wave[i]] = w.read(wave[i], limit) })
		for _, p := range slices.SortedStableFunc(slices.Values(wave), w.bySize) {
			if file := w.files[p]; host.Is(file.Err, host.TooLarge) {
				larger = append(larger, p)
			} else if err := w.admit(file.Text); err != nil {
				*file = model.File{Err: err}
				isFull = isFull || errors.Is(err, fault.FileNoRoom)
			}
		}
	}
	return larger
}

func (w *Workspace) bySize(a, b string) int { return len(w.files[a].Text) - len(w.files[b].Text) }

// admit counts content among what is held in memory, or says why it cannot be.
func (w *Workspace) admit(content string) error {
	weight := text.Weight(content)
	switch {
	case text.IsTooLong(content):
		return fault.FileTooLong.Counting(text.MaxLines)
	case w.weight+weight > maxWeight:
		return fault.FileNoRoom
	}
	w.weight += weight
	return nil
}

// File returns a file that Load has read.
func (w *Workspace) File(p string) *model.File { return w.files[p] }

// Forget drops what was read, for an operation that has waited long enough for files to change.
func (w *Workspace) Forget() {
	clear(w.files)
	w.weight = 0
}

func (w *Workspace) read(p string, limit int) model.File {
	root := w.rootOf(p)
	if root == "" || !paths.IsRepositoryFile(paths.Relative(root, p)) {
		return model.File{Err: fault.FileOutside}
	}
	if limit == maxFileBytes {
		limit = 0
	}
	source, err := w.Host.ReadSource(root, p, limit)
	switch {
	case host.Is(err, host.Missing):
		return model.File{Err: fault.FileMissing}
	case host.Is(err, host.Outside):
		return model.File{Err: fault.FileOutside}
	case err != nil:
		return model.File{Err: fault.FileUnread.Because(err)}
	}

	file := model.File{Decoded: text.Decode(source.Bytes), RealPath: paths.Clean(source.RealPath), IsLink: source.IsLink}
	if !paths.IsRepositoryFile(paths.Relative(root, file.RealPath)) {
		return model.File{Err: fault.FileOutside}
	}
	if file.Binary {
		file.Err = fault.FileBinary
	}
	return file
}
