package git

import (
	"slices"
	"strings"
)

// Descends reports whether commit is one of others, or has one among its ancestors. The clone may lack any of them.
func (r *Repository) Descends(commit string, others []string) (bool, error) {
	if commit == "" || len(others) == 0 {
		return false, nil
	}
	if slices.Contains(others, commit) {
		return true, nil
	}
	held, err := r.listHeld(others)
	if held == "" || err != nil {
		return false, err
	}
	beyond, err := r.run(held+"^"+commit+"\n", "rev-list", "--ignore-missing", "--stdin")
	isAncestor := func(other string) bool { return !strings.Contains(beyond, other) }
	return err == nil && slices.ContainsFunc(strings.Fields(held), isAncestor), err
}

// Parents lists those of HEAD. It reads the commit itself, as git's other commands hide them in a shallow clone.
func (r *Repository) Parents() (parents []string) {
	commit, _ := r.run("", "cat-file", "commit", "HEAD")
	header, _, _ := strings.Cut(commit, "\n\n")
	for _, line := range strings.Split(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return parents
}
