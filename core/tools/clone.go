package tools

import (
	"errors"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text/paths"
)

// This file compares a checkout with its pull request.

// clone asks git each question once, either while GitHub is answering or when the answer is needed.
type clone struct {
	// dirty is what has not been committed.
	dirty   func() ([]model.FileDiff, error)
	renames func() git.Renames
	// tracked is the last move of the remote's branch that has the name of the local one.
	tracked func() model.RefMove
}

func newClone(h *host.Host, r *git.Repository) *clone {
	return &clone{
		dirty:   host.OnceOrFail(h, r.DirtyFiles),
		renames: host.Once(h, r.Renames),
		tracked: host.Once(h, func() model.RefMove { return r.LastTracked(r.Branch) }),
	}
}

// changedFiles names what is not committed, and a file that was renamed by both its names.
func (c *clone) changedFiles(isWanted func(model.FileDiff) bool) (names []string, err error) {
	files, err := c.dirty()
	for _, f := range files {
		if isWanted(f) {
			names = append(names, f.Old, f.New)
		}
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" }), err
}

func anyFile(model.FileDiff) bool { return true }

// loadChanges also reads the renames, which are only needed if there are changes.
func (c *clone) loadChanges() {
	if files, _ := c.dirty(); len(files) > 0 {
		c.renames()
	}
}

// askGitEarly is for a caller in a hurry. It spends git commands that the status may turn out not to need.
// It saves 7% of a whole repeated `status` of 30 threads, at 150 ms a request.
func (v *Survey) askGitEarly() {
	if v.Options.HeadStart == "" {
		return
	}
	var jobs []func()
	for _, r := range v.Repositories {
		if v.GitHub.ExpectsPull(r) {
			c := v.cloneOf(r)
			jobs = append(jobs, c.loadChanges, func() { c.tracked() })
		}
	}
	v.Host.Parallel(jobs...)
}

func (v *Survey) lastTracked(p *Pull) model.RefMove {
	if p.Branch == p.Clone.Branch {
		return v.cloneOf(p.Clone).tracked()
	}
	return p.Clone.LastTracked(p.Branch)
}

// compareClone takes the files that the pull request must not be merged without, although they may have no comment.
func (v *Survey) compareClone(p *Pull, push readiness.Push, comments []*model.Comment, placed []*model.Placed, needed []string) (readiness.Clone, error) {
	if !p.IsCheckedOut() {
		return readiness.Clone{}, nil
	}
	var uncommitted []string
	var ahead int
	var isBehind bool
	var changesErr, compareErr error
	v.Host.Parallel(
		func() {
			if len(comments)+len(needed) > 0 {
				uncommitted, changesErr = v.uncommittedAmong(p, comments, placed, needed)
			}
		},
		func() {
			if p.Head != "" && !p.Match.IsTestMerge() {
				ahead, isBehind, compareErr = p.Clone.Divergence(p.Head, push.Tracked.Commit)
			}
		},
	)
	compared := push.Compare(ahead, isBehind, v.Now)
	compared.Uncommitted = uncommitted
	return compared, errors.Join(changesErr, compareErr)
}

// uncommittedAmong returns the changed files that are needed, or that a comment was made on, under this name or an earlier one.
func (v *Survey) uncommittedAmong(p *Pull, comments []*model.Comment, placed []*model.Placed, needed []string) (named []string, err error) {
	clone := v.cloneOf(p.Clone)
	changed, err := clone.changedFiles(anyFile)
	if len(changed) == 0 {
		return nil, err
	}
	root, counts := p.Clone.Root, map[string]bool{}
	for _, file := range needed {
		counts[file] = true
	}
	for _, c := range comments {
		if file, isInside := paths.Under(root, c.Reviewed.Path); isInside {
			counts[file] = true
			counts[clone.renames().Follow(file)] = true
		}
	}
	for _, c := range placed {
		counts[paths.Relative(root, c.Path)] = true
	}
	for _, file := range changed {
		if counts[file] {
			named = append(named, v.Display(paths.Join(root, file)))
		}
	}
	return named, err
}

// ChangedFiles lists what is not committed in r.
func (v *Survey) ChangedFiles(r *git.Repository) []string {
	files, _ := v.cloneOf(r).changedFiles(anyFile)
	return files
}

// uncommitted tells of changes to tracked files. They may be a fix that was forgotten, or nothing to do with the pull request.
func (v *Survey) uncommitted() (n note.List) {
	var changed []string
	for _, p := range v.Pulls {
		if !p.IsOpen() || !p.IsCheckedOut() {
			continue
		}
		files, err := v.cloneOf(p.Clone).changedFiles(func(f model.FileDiff) bool { return !f.IsUntracked })
		if err != nil {
			n.Add(note.UncommittedUnread{Why: err})
		}
		for _, file := range files {
			changed = append(changed, v.Display(paths.Join(p.Clone.Root, file)))
		}
	}
	if len(changed) > 0 {
		n.Add(note.Uncommitted{Files: changed})
	}
	return n
}
