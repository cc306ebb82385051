package git

import (
	"errors"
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
	renames, _, _ := r.readRenames()
	return renames
}

var onlyRenames = []string{"-M", "--diff-filter=R", "--name-status", "-z"}

// readRenames also returns the commits that it searched, one on each line.
func (r *Repository) readRenames() (renames Renames, commits string, err error) {
	if r.Head() == "" {
		return nil, "", nil
	}
	var staged, committed string
	var stagedErr, committedErr error
	r.host.Parallel(
		func() {
			staged, stagedErr = r.run("", slices.Concat([]string{"diff-index", "--cached"}, onlyRenames, []string{"HEAD", "--"})...)
		},
		func() {
			commits, _ = r.run("", "rev-list", "--topo-order", "--reverse", "-n", strconv.Itoa(renameHistory), "HEAD", "--")
			committed, committedErr = r.run(commits, slices.Concat([]string{"diff-tree", "--stdin", "-r", "--no-commit-id"}, onlyRenames)...)
		},
	)
	return parseRenames(committed + staged), commits, errors.Join(stagedErr, committedErr)
}

func parseRenames(out string) Renames {
	var renames Renames
	for rest := fields(out); len(rest) >= 3; rest = rest[3:] {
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
