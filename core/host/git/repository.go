// Package git asks git questions and reads its answers. Nothing here changes a repository.
package git

import (
	"regexp"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/paths"
)

// Repository is a work tree.
type Repository struct {
	Root   string
	GitDir string
	Branch string // "" on a detached HEAD

	host  *host.Host
	head  *string
	blobs map[model.Blob]*string // those read so far; nil for one that is missing

	tooLarge map[model.Blob]bool
	trail    func() *trail
}

// Head is the current commit, or "" before the first.
func (r *Repository) Head() string {
	if r.head == nil {
		head, _ := r.line("rev-parse", "--verify", "--quiet", "HEAD")
		r.head = &head
	}
	return *r.head
}

// Table returns one of the tables that are kept for this repository.
func (r *Repository) Table(spec host.TableSpec) *host.Table { return r.host.Table(r.GitDir, spec) }

// RootPath is Root, for an interface.
func (r *Repository) RootPath() string { return r.Root }

// IsSubmodule reports whether the repository is part of another.
func (r *Repository) IsSubmodule() bool {
	return submoduleDir.MatchString(r.GitDir) && r.GitDir != paths.Join(r.Root, ".git")
}

// submoduleDir matches .git/modules/lib, and a linked worktree's .git/worktrees/fix/modules/lib. The worktrees of a bare
// repository are under a folder of any name, such as widgets.git or .bare.
var submoduleDir = regexp.MustCompile(`/(\.git|worktrees/[^/]+)/modules/.`)

// Tracks reports whether git tracks the file at an absolute path, in any spelling.
func (r *Repository) Tracks(path string) (bool, error) {
	listed, err := r.run("", "ls-files", "-z", "--", ":(icase,literal)"+paths.Relative(r.Root, path))
	return listed != "", err
}

func (r *Repository) run(stdin string, args ...string) (string, error) {
	out, err := r.host.Git(host.Command{Dir: r.Root, Args: args, Stdin: stdin})
	if err != nil {
		return "", explain(err)
	}
	if out.ExitCode != 0 {
		return out.Stdout, fault.GitFailed.Of(args[0]).Because(fault.Said(out.Stderr))
	}
	return out.Stdout, nil
}

func (r *Repository) line(args ...string) (string, error) {
	out, err := r.run("", args...)
	return strings.TrimSpace(out), err
}

func explain(err error) error {
	if host.Is(err, host.Missing) {
		return fault.NoGit
	}
	return fault.GitNotRun.Because(err)
}

// fields splits output made with -z.
func fields(out string) []string {
	if out == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
}

// ExcludeFile is the path of the repository's private ignore list.
func (r *Repository) ExcludeFile() (string, error) {
	path, err := r.line("rev-parse", "--git-path", "info/exclude")
	if paths.IsAbsolute(path) {
		return paths.Clean(path), err
	}
	return paths.Join(r.Root, path), err
}
