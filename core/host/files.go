package host

import "time"

// Source is a source file as it is now.
type Source struct {
	Bytes    string // the unsaved buffer's text if there is one, otherwise what is on disk
	RealPath string // with symbolic links followed
	IsLink   bool
}

// ReadSource reads path, provided that it really lies under root. It fails with TooLarge for a file of more than limit
// bytes, where 0 stands for the host's own limit.
func (h *Host) ReadSource(root, path string, limit int) (Source, error) {
	params := map[string]any{"root": root, "path": path}
	if limit > 0 {
		params["limit"] = limit
	}
	value, err := h.Ask("readSource", params)
	fields := value.Map()
	return Source{bytesOf(fields["content"]), fields["realPath"].Str, fields["isLink"].Bool()}, err
}

// Store is one of the product's own files.
type Store struct {
	Bytes    string
	Version  string
	Modified time.Time
}

// ReadStore reads the state file or the dump from disk.
func (h *Host) ReadStore(path string) (Store, error) {
	value, err := h.Ask("readStore", map[string]string{"path": path})
	return Store{bytesOf(value.Get("content")), value.Get("version").Str, time.UnixMilli(value.Get("modified").Int())}, err
}

// WriteStore replaces a file atomically if it is still at version ("" for absent), and fails with Conflict otherwise.
func (h *Host) WriteStore(path, version, content string) error {
	_, err := h.Ask("writeStore", map[string]string{"path": path, "version": version, "content": content})
	return err
}

// Worktree is what git's own files say of the checkout that holds a folder.
type Worktree struct {
	Root, GitDir string
	// CommonDir is the git directory that the repository's worktrees share.
	CommonDir string
	// Branch is empty if only git can tell, as on a detached HEAD or with a reftable.
	Branch string
}

// Worktree starts no process. It is zero for a folder in no repository.
func (h *Host) Worktree(dir string) Worktree {
	value, _ := h.Ask("worktree", map[string]string{"dir": dir})
	return Worktree{value.Get("root").Str, value.Get("gitDir").Str, value.Get("commonDir").Str, value.Get("branch").Str}
}
