package workspace

import (
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/text/paths"
)

// Display is the name under which an agent sees p.
func (w *Workspace) Display(p string) string {
	folder := w.folderOf(p)
	if folder == nil {
		folder = w.nearestFolder(p)
	}
	if folder == nil {
		return p
	}
	if len(w.Folders) > 1 {
		return folder.Name + "/" + paths.Relative(folder.RealPath, p)
	}
	return paths.Relative(folder.RealPath, p)
}

// FromDisplay is the reverse of Display.
func (w *Workspace) FromDisplay(file string) string {
	if paths.IsAbsolute(file) {
		return w.FromEditor(paths.Clean(file))
	}
	for _, f := range w.Folders {
		if rest, ok := strings.CutPrefix(file+"/", f.Name+"/"); ok && len(w.Folders) > 1 {
			return paths.Join(f.RealPath, rest)
		}
	}
	return paths.Join(w.Folders[0].RealPath, file)
}

// FromEditor converts a path as the editor spells it.
func (w *Workspace) FromEditor(p string) string {
	for _, f := range w.Folders {
		if rest, ok := paths.Under(f.Path, p); ok {
			return paths.Join(f.RealPath, rest)
		}
	}
	return p
}

// ToEditor is the reverse of FromEditor.
func (w *Workspace) ToEditor(p string) string {
	if f := w.folderOf(p); f != nil {
		return paths.Join(f.Path, paths.Relative(f.RealPath, p))
	}
	return p
}

// StableName names p in a way that depends as little as it can on which folders are open.
func (w *Workspace) StableName(p string) string {
	root := w.rootOf(p)
	hasNamesake := slices.ContainsFunc(w.Repositories, func(r *git.Repository) bool { return r.Root != root && path.Base(r.Root) == path.Base(root) })
	if root != "" && !hasNamesake {
		return path.Base(root) + "/" + paths.Relative(root, p)
	}
	return p
}
