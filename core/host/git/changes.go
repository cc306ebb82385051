package git

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
)

// Staged lists what the index changes against HEAD.
func (r *Repository) Staged() ([]model.FileChange, error) {
	head, err := r.headOrEmpty()
	if err != nil {
		return nil, err
	}
	return r.diff(head, "diff-index", "--cached", head)
}

// Unstaged lists what the work tree changes against the index, new files included.
func (r *Repository) Unstaged() ([]model.FileChange, error) {
	return r.withUntracked(Index, "diff-files")
}

// Uncommitted lists what the work tree changes against HEAD, new files included.
func (r *Repository) Uncommitted() ([]model.FileChange, error) {
	head, err := r.headOrEmpty()
	if err != nil {
		return nil, err
	}
	return r.Since(head)
}

// Since lists what the work tree changes against a commit, new files included.
func (r *Repository) Since(commit string) ([]model.FileChange, error) {
	return r.withUntracked(commit, "diff-index", commit)
}

func (r *Repository) headOrEmpty() (string, error) {
	if r.Head() != "" {
		return r.Head(), nil
	}
	return r.line("hash-object", "-t", "tree", "--stdin")
}

func (r *Repository) withUntracked(base, command string, args ...string) ([]model.FileChange, error) {
	var changes []model.FileChange
	var untracked string
	var diffErr, listErr error
	r.host.Parallel(
		func() { changes, diffErr = r.diff(base, command, args...) },
		func() { untracked, listErr = r.run("", "ls-files", "--others", "--exclude-standard", "-z") },
	)
	for _, path := range fields(untracked) {
		if isNestedRepository := strings.HasSuffix(path, "/"); !isNestedRepository {
			changes = append(changes, model.FileChange{Path: path, Base: model.Blob{Commit: base, Path: path}, Untracked: true})
		}
	}
	slices.SortStableFunc(changes, func(a, b model.FileChange) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(changes, func(a, b model.FileChange) bool { return a.Path == b.Path }), errors.Join(diffErr, listErr)
}

// diff uses plumbing because `git diff` rewrites the index as it goes.
func (r *Repository) diff(base, command string, args ...string) ([]model.FileChange, error) {
	rest := slices.Concat([]string{"-z", "--diff-filter=d", "--ignore-submodules"}, args, []string{"--"})
	out, err := r.run("", append([]string{command, "-M", "--numstat"}, rest...)...)
	if IsUnfetched(err) { // counting lines needs every text, and comparing ids needs none
		out, err = r.run("", append([]string{command, "-M100%", "--name-status"}, rest...)...)
		return parseNameStatus(out, base), err
	}
	return parseNumstat(out, base), err
}

func parseNameStatus(out, base string) []model.FileChange {
	var changes []model.FileChange
	for rest := fields(out); len(rest) >= 2; rest = rest[2:] {
		status, from, to := rest[0], rest[1], rest[1]
		if strings.HasPrefix(status, "R") && len(rest) >= 3 {
			to, rest = rest[2], rest[1:]
		}
		changes = append(changes, model.FileChange{Path: to, Base: model.Blob{Commit: base, Path: from}, MayLackBase: status != "A"})
	}
	return changes
}

func parseNumstat(out, base string) []model.FileChange {
	var changes []model.FileChange
	for rest := fields(out); len(rest) > 0; rest = rest[1:] {
		parts := strings.SplitN(rest[0], "\t", 3)
		if len(parts) != 3 {
			continue
		}
		added, from, to := parts[0], parts[2], parts[2]
		if isRename := to == ""; isRename && len(rest) >= 3 {
			from, to, rest = rest[1], rest[2], rest[2:]
		}
		if isSame := added == "0" && parts[1] == "0" && from == to; to != "" && !isSame {
			changes = append(changes, model.FileChange{Path: to, Base: model.Blob{Commit: base, Path: from}, Binary: added == "-"})
		}
	}
	return changes
}

// MergeBase returns where HEAD left the first of refs that exists, and that ref. Both are empty if none does.
func (r *Repository) MergeBase(refs []string) (commit, ref string, err error) {
	for _, ref := range refs {
		tip, err := r.line("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
		if err != nil {
			continue
		}
		if commit, err = r.line("merge-base", "HEAD", tip); err != nil {
			return "", "", fault.NoSharedHistory.Of(ref)
		}
		return commit, ref, nil
	}
	return "", "", nil
}
