package workspace

import (
	"errors"
	"fmt"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/text"
)

// Why a File has no text. The messages follow the file's name.
var (
	ErrMissing = errors.New("does not exist")
	errBinary  = errors.New("is binary")
	ErrOutside = errors.New("leads out of the repository or into .git")
)

// File is a file as it is now: its unsaved buffer if it has one, otherwise the disk.
type File struct {
	text.Decoded
	RealPath string
	IsLink   bool
	Err      error

	lines []string
}

// Lines splits the file, once.
func (f *File) Lines() []string {
	if f.lines == nil {
		f.lines = text.Lines(f.Text)
	}
	return f.lines
}

// Load reads, in one batch, those of files that this operation has not read yet.
func (w *Workspace) Load(files []string) {
	var unread []string
	for _, p := range files {
		if w.files[p] == nil {
			w.files[p] = &File{}
			unread = append(unread, p)
		}
	}
	w.Host.Each(len(unread), func(i int) { *w.files[unread[i]] = w.read(unread[i]) })
}

// File returns a file that Load has read.
func (w *Workspace) File(p string) *File { return w.files[p] }

// Forget drops what was read, for an operation that has waited long enough for files to change.
func (w *Workspace) Forget() { clear(w.files) }

func (w *Workspace) read(p string) File {
	root := w.rootOf(p)
	if root == "" || !paths.IsRepositoryFile(paths.Relative(root, p)) {
		return File{Err: ErrOutside}
	}
	source, err := w.Host.ReadSource(root, p)
	switch {
	case host.Is(err, host.Missing):
		return File{Err: ErrMissing}
	case host.Is(err, host.Outside):
		return File{Err: ErrOutside}
	case err != nil:
		return File{Err: fmt.Errorf("could not be read: %w", err)}
	}

	file := File{Decoded: text.Decode(source.Bytes), RealPath: paths.Clean(source.RealPath), IsLink: source.IsLink}
	if !paths.IsRepositoryFile(paths.Relative(root, file.RealPath)) {
		return File{Err: ErrOutside}
	}
	if file.Binary {
		file.Err = errBinary
	}
	return file
}
