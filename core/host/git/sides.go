package git

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
)

// longestLine is how many commits Line gives.
const longestLine = 300

// Line lists a commit and its first parents that none of bases has, newest first. The clone may lack any of them.
func (r *Repository) Line(commit string, bases []string) (line []model.Commit) {
	revisions := strings.Join(append([]string{commit}, bases...), "\n^") + "\n"
	out, _ := r.run(revisions, "rev-list", "--ignore-missing", "--first-parent", "--max-count="+strconv.Itoa(longestLine), "--format=%H %at %ct %P", "--stdin")
	for entry := range strings.Lines(out) {
		var c model.Commit
		if _, err := fmt.Sscan(entry, &c.ID, &c.AuthoredAt, &c.CommittedAt); err == nil { // each follows a line "commit <id>"
			c.IsMerge = len(strings.Fields(entry)) > 4
			line = append(line, c)
		}
	}
	return line
}

// Between lists the files that differ between two commits.
func (r *Repository) Between(from, to string) ([]model.FileDiff, error) {
	if from == to {
		return nil, nil
	}
	args := []string{"-r", "-z", "--raw", "--no-abbrev", "--end-of-options", from, to, "--"}
	out, err := r.run("", append([]string{"diff-tree", "-M"}, args...)...)
	if IsUnfetched(err) { // comparing ids needs no text
		out, err = r.run("", append([]string{"diff-tree", "-M100%"}, args...)...)
	}
	return parseRaw(out), err
}

// parseRaw reads entries such as ":100644 100644 <old id> <new id> M", each followed by its one or two paths.
func parseRaw(out string) (files []model.FileDiff) {
	for rest := fields(out); len(rest) >= 2; rest = rest[2:] {
		entry := strings.Fields(rest[0])
		if len(entry) != 5 {
			break
		}
		f := model.FileDiff{Old: rest[1], New: rest[1], Mode: entry[1], ID: entry[3]}
		switch status := entry[4][0]; {
		case status == 'A':
			f.Old = ""
		case status == 'D':
			f = model.FileDiff{Old: f.Old}
		case status == 'R' && len(rest) >= 3:
			f.New, rest = rest[2], rest[1:]
		}
		files = append(files, f)
	}
	return files
}

// DirtyFiles lists what differs from HEAD, staged or not, with the files that are new or gone.
func (r *Repository) DirtyFiles() ([]model.FileDiff, error) {
	args := []string{"status", "--porcelain", "-z", "--untracked-files=all", "--ignore-submodules"}
	out, err := r.run("", append(args, "--find-renames")...)
	if IsUnfetched(err) {
		out, err = r.run("", append(args, "--no-renames")...)
	}
	return parseStatus(out), err
}

// parseStatus reads entries such as " M a.js". A rename is followed by the file's old name.
func parseStatus(out string) (files []model.FileDiff) {
	for rest := fields(out); len(rest) > 0 && len(rest[0]) > len("XY "); rest = rest[1:] {
		status, path := rest[0][:2], rest[0][3:]
		f := model.FileDiff{Old: path, New: path, IsDirty: true, IsUntracked: status == "??"}
		if strings.Contains(status, "R") && len(rest) >= 2 {
			f.Old, rest = rest[1], rest[1:]
		} else if f.IsUntracked || strings.Contains(status, "A") {
			f.Old = ""
		}
		if strings.Contains(status, "D") {
			f.New = ""
		}
		if isNestedRepository := strings.HasSuffix(path, "/"); !isNestedRepository && cmp.Or(f.Old, f.New) != "" {
			files = append(files, f)
		}
	}
	return files
}
