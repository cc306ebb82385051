// Package workspace knows the open folders, their repositories and the files as they are now.
package workspace

import (
	"fmt"
	"slices"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/paths"
)

// Folder is a workspace folder.
type Folder struct {
	Name     string `json:"name"`
	Path     string `json:"path"`     // as the editor knows it
	RealPath string `json:"realPath"` // with symbolic links followed, as git knows it
}

// Environment is what the host says about the window or terminal in which an operation runs.
type Environment struct {
	Folders []Folder `json:"folders"`
	// Nested lists the roots of the repositories that the editor has found, some of them below a folder.
	Nested []string `json:"nested"`
	Window string   `json:"window"` // changes when the editor's window is reloaded
	GhHost string   `json:"ghHost"` // the GH_HOST variable
	Now    int64    `json:"now"`    // milliseconds since 1970
	// IsOtherCheckout is set when a caller in the editor works in a worktree of its own, in place of the window's folders.
	IsOtherCheckout bool `json:"isOtherCheckout"`
	// TokenVariables names those of gh's token variables that are set. Their values never reach the core.
	TokenVariables []string `json:"tokenVariables"`
	// OwnJob is zero outside a job of Actions.
	OwnJob model.OwnJob `json:"ownJob"`
	// Trusted lists the logins that the user vouches for.
	Trusted []string `json:"trusted"`
}

// Workspace is what one operation sees. Its paths are absolute and real unless a name says otherwise.
type Workspace struct {
	Host         *host.Host
	Folders      []Folder
	Repositories []*git.Repository
	// Unversioned explains each folder in which no repository was found.
	Unversioned    []error
	Window         string
	GhHost         string
	Now            time.Time
	Trusted        []string
	TokenVariables []string
	OwnJob         model.OwnJob
	// IsOtherCheckout is set when what the editor itself shows, such as Copilot's panel, is about other folders.
	IsOtherCheckout bool

	files map[string]*model.File
	// loads has, for each of those, what returns once it has been read.
	loads  map[string]func() bool
	weight int // of the texts in files
}

// Open finds the repositories in env.
func Open(h *host.Host, env Environment) *Workspace {
	w := &Workspace{Host: h, Window: env.Window, GhHost: env.GhHost, Now: time.UnixMilli(env.Now), files: map[string]*model.File{}, loads: map[string]func() bool{}}
	w.TokenVariables, w.OwnJob, w.Trusted, w.IsOtherCheckout = env.TokenVariables, env.OwnJob, env.Trusted, env.IsOtherCheckout
	var dirs []string
	for _, f := range env.Folders {
		w.Folders = append(w.Folders, Folder{w.uniqueName(f.Name), paths.Clean(f.Path), paths.Clean(f.RealPath)})
		dirs = append(dirs, paths.Clean(f.RealPath))
	}
	for _, dir := range env.Nested {
		dir = w.FromEditor(paths.Clean(dir))
		if w.folderOf(dir) != nil && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
		}
	}

	found, errs := make([]*git.Repository, len(dirs)), make([]error, len(dirs))
	h.Each(len(dirs), func(i int) { found[i], errs[i] = git.Open(h, dirs[i]) })
	for _, r := range found {
		if r != nil && !slices.ContainsFunc(w.Repositories, func(known *git.Repository) bool { return known.Root == r.Root }) {
			w.Repositories = append(w.Repositories, r)
		}
	}
	for i := range w.Folders {
		if found[i] != nil {
			w.Folders[i].RealPath = found[i].Locate(dirs[i])
		}
	}
	for i, f := range w.Folders {
		holdsOne := slices.ContainsFunc(w.Repositories, func(r *git.Repository) bool { return inside(f.RealPath, r.Root) })
		if errs[i] != nil && !holdsOne {
			w.Unversioned = append(w.Unversioned, fault.InFolder.Of(f.Name).Because(errs[i]))
		}
	}
	return w
}

// uniqueName numbers a second folder of the same name.
func (w *Workspace) uniqueName(name string) string {
	unique := name
	for n := 2; slices.ContainsFunc(w.Folders, func(f Folder) bool { return f.Name == unique }); n++ {
		unique = fmt.Sprintf("%s (%d)", name, n)
	}
	return unique
}

// InSameFolder reports whether a and b are in one workspace folder, or both in none.
func (w *Workspace) InSameFolder(a, b string) bool { return w.folderOf(a) == w.folderOf(b) }

// IsPinned reports whether r is a dependency held at a commit, and so has no branch of its own being worked on.
func (w *Workspace) IsPinned(r *git.Repository) bool {
	return r.IsSubmodule() && r.Branch == "" && len(w.Repositories) > 1
}

// RepositoryOf returns the innermost repository that holds p, or nil.
func (w *Workspace) RepositoryOf(p string) *git.Repository {
	var innermost *git.Repository
	for _, r := range w.Repositories {
		if inside(r.Root, p) && (innermost == nil || len(r.Root) > len(innermost.Root)) {
			innermost = r
		}
	}
	return innermost
}

// Table returns a table of the repository that holds p, or of the first if none does.
func (w *Workspace) Table(p string, spec host.TableSpec) *host.Table {
	if r := w.RepositoryOf(p); r != nil {
		return r.Table(spec)
	}
	if len(w.Repositories) > 0 {
		return w.Repositories[0].Table(spec)
	}
	return w.Host.Table("", spec)
}

// rootOf returns the repository or folder that p must stay inside, or "" if there is none.
func (w *Workspace) rootOf(p string) string {
	if r := w.RepositoryOf(p); r != nil {
		return r.Root
	}
	if f := w.folderOf(p); f != nil {
		return f.RealPath
	}
	return ""
}

func (w *Workspace) folderOf(p string) *Folder {
	var innermost *Folder
	for i, f := range w.Folders {
		if inside(f.RealPath, p) && (innermost == nil || len(f.RealPath) > len(innermost.RealPath)) {
			innermost = &w.Folders[i]
		}
	}
	return innermost
}

// nearestFolder finds a folder in the same repository as p, for a workspace that is a subfolder.
func (w *Workspace) nearestFolder(p string) *Folder {
	if r := w.RepositoryOf(p); r != nil {
		for i, f := range w.Folders {
			if inside(r.Root, f.RealPath) {
				return &w.Folders[i]
			}
		}
	}
	return nil
}

func inside(dir, p string) bool {
	_, ok := paths.Under(dir, p)
	return ok
}
