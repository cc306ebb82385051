package git

import (
	"strings"

	"copilot-review-reader/core/text/paths"
)

// Worktree is one of a repository's that has a branch checked out.
type Worktree struct {
	Root, Branch string
	Tracking
}

// Worktrees leaves out those whose folder is gone.
func (r *Repository) Worktrees() (all []Worktree) {
	var worktrees, remotes, config string
	r.host.Parallel(
		func() { worktrees, _ = r.run("", "worktree", "list", "--porcelain") },
		func() { remotes, config, _ = r.readRemotes() },
	)
	for entry := range strings.SplitSeq(worktrees, "\n\n") {
		attributes := map[string]string{}
		for line := range strings.SplitSeq(entry, "\n") {
			name, value, _ := strings.Cut(line, " ")
			attributes[name] = value
		}
		_, isGone := attributes["prunable"]
		if branch, hasBranch := strings.CutPrefix(attributes["branch"], "refs/heads/"); hasBranch && !isGone {
			all = append(all, Worktree{paths.Clean(attributes["worktree"]), branch, parseTracking(remotes, config, branch)})
		}
	}
	return all
}
