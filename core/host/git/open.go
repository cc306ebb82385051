package git

import (
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/paths"
)

// location is where git once said that a folder's repository is.
type location struct {
	Root   string `json:"root"`
	GitDir string `json:"gitDir"`
}

// Open finds the repository that holds dir.
func Open(h *host.Host, dir string) (*Repository, error) {
	key := "repository:" + dir
	var known location
	if h.Memory.Recall(key, &known) {
		if r := reopen(h, dir, known); r != nil {
			return r, nil
		}
	}
	r, err := askGit(h, dir)
	if err == nil {
		h.Memory.Remember(key, location{r.Root, r.GitDir})
	}
	return r, err
}

// reopen goes by git's own files, because starting a process costs an extension host more than the rest of a local read.
// It returns nil whenever git itself must be asked, as when the folder has become a repository of its own.
func reopen(h *host.Host, dir string, known location) *Repository {
	now := h.Worktree(dir)
	if now.Branch == "" || paths.Clean(now.GitDir) != known.GitDir {
		return nil
	}
	return &Repository{Root: known.Root, GitDir: known.GitDir, Branch: now.Branch, host: h}
}

func askGit(h *host.Host, dir string) (*Repository, error) {
	out, err := h.Git(host.Command{Dir: dir, Args: []string{"rev-parse", "--show-toplevel", "--absolute-git-dir", "HEAD", "--symbolic-full-name", "HEAD", "--"}})
	if err != nil {
		return nil, explain(err)
	}
	lines := strings.Split(strings.TrimSpace(out.Stdout), "\n")
	if len(lines) < 2 {
		if strings.Contains(out.Stderr, "not a git repository") {
			return nil, fault.NotARepository
		}
		return nil, fault.GitSays.Because(fault.Said(out.Stderr))
	}

	r := &Repository{Root: paths.Clean(lines[0]), GitDir: paths.Clean(lines[1]), host: h, head: new(string)}
	r.respellLike(dir)
	var ref string
	if out.ExitCode == 0 && len(lines) >= 4 {
		*r.head, ref = lines[2], lines[3]
	} else if ref, err = r.line("symbolic-ref", "HEAD"); err != nil {
		return nil, err
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		r.Branch = branch
	}
	return r, nil
}

// Locate returns the repository's own name for a folder that it was opened from. They differ only if the folder is on
// a drive that stands for a part of the repository, as after `subst S: C:\repo\src`.
func (r *Repository) Locate(dir string) string {
	if _, ok := paths.Under(r.Root, dir); ok || !paths.IsWindows(dir) {
		return dir
	}
	if prefix, ok := r.prefixOf(dir); ok {
		return paths.Join(r.Root, prefix)
	}
	return dir
}

// prefixOf asks git for the way from the root to dir.
func (r *Repository) prefixOf(dir string) (string, bool) {
	out, err := r.host.Git(host.Command{Dir: dir, Args: []string{"rev-parse", "--show-prefix"}})
	return strings.TrimRight(out.Stdout, "/\r\n"), err == nil && out.ExitCode == 0
}

// respellLike puts the repository's paths on the drive or share that dir is on. For Z:\repo on a mapped or subst
// drive, git may answer //server/share/repo, or the other way round, and no file would seem to be in the repository.
func (r *Repository) respellLike(dir string) {
	if _, ok := paths.Under(r.Root, dir); ok || !paths.IsWindows(dir) {
		return
	}
	prefix, isKnown := r.prefixOf(dir)
	root, ok := paths.Above(dir, prefix)
	if !isKnown || !ok {
		return
	}
	if rest, ok := paths.Under(r.Root, r.GitDir); ok {
		r.GitDir = paths.Join(root, rest)
	}
	r.Root = root
}
