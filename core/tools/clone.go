package tools

import (
	"errors"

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
	changes func() changes
	// tracked is the last move of the remote's branch that has the name of the local one.
	tracked func() model.RefMove
}

// changes are what has not been committed. renames are only read if there are files.
type changes struct {
	files   []string
	renames git.Renames
	err     error
}

func (v *Survey) cloneOf(r *git.Repository) *clone {
	if v.clones[r] == nil {
		v.clones[r] = newClone(v.Host, r)
	}
	return v.clones[r]
}

func newClone(h *host.Host, r *git.Repository) *clone {
	return &clone{
		changes: host.Once(h, func() (c changes) {
			c.files, c.err = r.Dirty()
			if len(c.files) > 0 {
				c.renames = r.Renames()
			}
			return c
		}),
		tracked: host.Once(h, func() model.RefMove { return r.LastTracked(r.Branch) }),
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
			jobs = append(jobs, func() { c.changes() }, func() { c.tracked() })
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

func (v *Survey) compareClone(p *Pull, push readiness.Push, comments []*model.Comment, placed []*model.Placed) (readiness.Clone, error) {
	if !p.IsCheckedOut() {
		return readiness.Clone{}, nil
	}
	var changed changes
	var ahead int
	var isBehind bool
	var compareErr error
	v.Host.Parallel(
		func() {
			if len(comments) > 0 {
				changed = v.cloneOf(p.Clone).changes()
			}
		},
		func() {
			if p.Head != "" && !p.Match.IsTestMerge() {
				ahead, isBehind, compareErr = p.Clone.Divergence(p.Head, push.Tracked.Commit)
			}
		},
	)
	compared := push.Compare(ahead, isBehind, v.Now)
	compared.Uncommitted = v.commentedAmong(changed, p, comments, placed)
	return compared, errors.Join(changed.err, compareErr)
}

// commentedAmong returns the changed files that a comment was made on, under this name or an earlier one.
func (v *Survey) commentedAmong(changed changes, p *Pull, comments []*model.Comment, placed []*model.Placed) (named []string) {
	if len(changed.files) == 0 {
		return nil
	}
	root, isCommented := p.Clone.Root, map[string]bool{}
	for _, c := range comments {
		if file, isInside := paths.Under(root, c.Reviewed.Path); isInside {
			isCommented[file] = true
			isCommented[changed.renames.Follow(file)] = true
		}
	}
	for _, c := range placed {
		isCommented[paths.Relative(root, c.Path)] = true
	}
	for _, file := range changed.files {
		if isCommented[file] {
			named = append(named, v.Display(paths.Join(root, file)))
		}
	}
	return named
}

// ChangedFiles lists what is not committed in r.
func (v *Survey) ChangedFiles(r *git.Repository) []string { return v.cloneOf(r).changes().files }

// uncommitted tells of changes to tracked files. They may be a fix that was forgotten, or nothing to do with the pull request.
func (v *Survey) uncommitted() (n note.List) {
	var changed []string
	for _, p := range v.Pulls {
		if !p.IsOpen() || !p.IsCheckedOut() {
			continue
		}
		files, err := p.Clone.DirtyTracked()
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
