// Package git asks git questions and reads its answers. Nothing here changes a repository.
package git

import (
	"errors"
	"fmt"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/paths"
)

// Repository is a work tree.
type Repository struct {
	Root   string
	GitDir string
	Branch string // "" on a detached HEAD
	Head   string // "" before the first commit

	host *host.Host
}

// Open finds the repository that holds dir.
func Open(h *host.Host, dir string) (*Repository, error) {
	out, err := h.Git(host.Command{Dir: dir, Args: []string{"rev-parse", "--show-toplevel", "--absolute-git-dir", "HEAD", "--symbolic-full-name", "HEAD", "--"}})
	if err != nil {
		return nil, explain(err)
	}
	lines := strings.Split(strings.TrimSpace(out.Stdout), "\n")
	if len(lines) < 2 {
		if strings.Contains(out.Stderr, "not a git repository") {
			return nil, errors.New("it is not in a git repository; open a folder that is")
		}
		return nil, fmt.Errorf("git says: %s", notes.Quote(out.Stderr))
	}

	r := &Repository{Root: paths.Clean(lines[0]), GitDir: paths.Clean(lines[1]), host: h}
	var ref string
	if out.ExitCode == 0 && len(lines) >= 4 {
		r.Head, ref = lines[2], lines[3]
	} else if ref, err = r.line("symbolic-ref", "HEAD"); err != nil {
		return nil, err
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		r.Branch = branch
	}
	return r, nil
}

// IsSubmodule reports whether the repository is part of another.
func (r *Repository) IsSubmodule() bool {
	return strings.Contains(r.GitDir, "/.git/modules/")
}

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
		return out.Stdout, fmt.Errorf("git %s failed: %s", args[0], notes.Quote(out.Stderr))
	}
	return out.Stdout, nil
}

func (r *Repository) line(args ...string) (string, error) {
	out, err := r.run("", args...)
	return strings.TrimSpace(out), err
}

func explain(err error) error {
	if host.Is(err, host.Missing) {
		return errors.New("git was not found; install it and put it on the PATH")
	}
	return fmt.Errorf("git could not be run: %w", err)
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
