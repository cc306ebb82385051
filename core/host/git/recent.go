package git

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
)

// recentCommits is how far back files count as recently changed.
const recentCommits = 30

// Recent lists the files that are uncommitted or that the last commits changed, newest first. It is for when the commit
// to compare with is gone. Each Base has the file's earliest name in that time, and no commit.
func (r *Repository) Recent() ([]model.FileChange, error) {
	var changes []model.FileChange
	var committed string
	var errs [3]error
	if r.Head() == "" {
		return r.Uncommitted()
	}
	r.host.Parallel(
		func() { changes, errs[0] = r.Uncommitted() },
		func() {
			var commits string
			commits, errs[1] = r.run("", "rev-list", "--topo-order", "-n", strconv.Itoa(recentCommits), "HEAD", "--")
			committed, errs[2] = r.run(commits, "diff-tree", "--stdin", "-r", "--no-commit-id", "-M", "--numstat", "-z", "--diff-filter=d", "--ignore-submodules")
		},
	)
	var recent []model.FileChange
	byEarliestName := map[string]int{}
	for _, change := range slices.Concat(changes, parseNumstat(committed, "")) {
		i, seen := byEarliestName[change.Path]
		if !seen {
			i, recent = len(recent), append(recent, change)
		}
		recent[i].Base = model.Blob{Path: change.Base.Path}
		byEarliestName[change.Path], byEarliestName[change.Base.Path] = i, i
	}
	return recent, errors.Join(errs[:]...)
}

// LastChanges returns up to count commits that changed a file, newest first.
func (r *Repository) LastChanges(path string, count int) []string {
	if r.Head() == "" {
		return nil
	}
	// Without the range, git walks the whole history for a file that has changed less often.
	commits, _ := r.run("", "rev-list", "-n", strconv.Itoa(recentCommits), "HEAD", "--")
	if commits == "" {
		return nil
	}
	changed, _ := r.run(commits, "diff-tree", "--stdin", "-r", "-s", "--root", "--", ":(literal)"+path)
	found := strings.Fields(changed)
	return found[:min(len(found), count)]
}
