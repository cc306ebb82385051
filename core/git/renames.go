package git

import (
	"slices"
	"strconv"
)

// renameHistory is how many commits are searched, so that a file that was simply deleted costs little.
const renameHistory = 300

type rename struct{ from, to string }

// Renames is the recent history of moves, oldest first.
type Renames []rename

// Renames reads committed and staged renames. It looks at HEAD's own history, because the commit that was
// reviewed is often gone.
func (r *Repository) Renames() Renames {
	if r.Head() == "" {
		return nil
	}
	onlyRenames := []string{"-M", "--diff-filter=R", "--name-status", "-z"}
	var staged, committed string
	// Without an answer the file reads as deleted, which is all that can be known.
	r.host.Parallel(
		func() {
			staged, _ = r.run("", slices.Concat([]string{"diff-index", "--cached"}, onlyRenames, []string{"HEAD", "--"})...)
		},
		func() {
			commits, _ := r.run("", "rev-list", "--topo-order", "--reverse", "-n", strconv.Itoa(renameHistory), "HEAD", "--")
			committed, _ = r.run(commits, slices.Concat([]string{"diff-tree", "--stdin", "-r", "--no-commit-id"}, onlyRenames)...)
		},
	)
	var renames Renames
	for rest := fields(committed + staged); len(rest) >= 3; rest = rest[3:] {
		renames = append(renames, rename{rest[1], rest[2]})
	}
	return renames
}

// Follow returns the last name of the file that was once at path.
func (renames Renames) Follow(path string) string {
	for _, r := range renames {
		if r.from == path {
			path = r.to
		}
	}
	return path
}
