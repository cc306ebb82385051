package git

import (
	"strconv"
	"strings"
)

// Held returns the ids of those commits and refs that the clone has.
func (r *Repository) Held(commits []string) []string {
	if len(commits) == 0 {
		return nil
	}
	held, _ := r.listHeld(commits)
	return strings.Fields(held)
}

func (r *Repository) listHeld(commits []string) (string, error) {
	return r.run(strings.Join(commits, "\n")+"\n", "rev-list", "--ignore-missing", "--no-walk", "--stdin")
}

// ForkPoint returns the newest commit that commit shares with any of bases, or "" if the clone cannot tell.
// The clone may lack some of bases.
func (r *Repository) ForkPoint(commit string, bases []string) string {
	held := r.Held(bases)
	if len(held) == 0 {
		return ""
	}
	fork, _ := r.line(append([]string{"merge-base", "--end-of-options", commit}, held...)...)
	return fork
}

// LinesChanged counts the lines that are added and removed between two commits, as GitHub does.
func (r *Repository) LinesChanged(from, to string) (count int, err error) {
	out, err := r.run("", "diff-tree", "-r", "-M", "--numstat", "--end-of-options", from, to, "--")
	for line := range strings.Lines(out) {
		added, rest, _ := strings.Cut(line, "\t")
		removed, _, _ := strings.Cut(rest, "\t")
		for _, column := range []string{added, removed} {
			lines, _ := strconv.Atoi(column) // "-" for a binary file
			count += lines
		}
	}
	return count, err
}
