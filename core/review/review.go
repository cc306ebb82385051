// Package review runs a Copilot review of the changes in a scope, and keeps its comments.
package review

import (
	"cmp"
	"errors"
	"fmt"
	"path"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/copilot"
)

// The scopes of a review.
const (
	All      = "all"
	Staged   = "staged"
	Unstaged = "unstaged"
	Branch   = "branch"
)

// Status says how a review ended.
type Status string

const (
	completed       Status = "completed"
	NothingToReview Status = "nothingToReview"
	cancelled       Status = "cancelled"
	timedOut        Status = "timedOut"
	failed          Status = "failed"
)

const (
	maxBatchFiles  = 20
	maxBatchBytes  = 400_000
	batchesAtATime = 3
)

// Request says what to review.
type Request struct{ Scope, Base string }

// Outcome is how a review went. After a failure it still holds what the other batches found.
type Outcome struct {
	Status     Status
	Error      string
	Comments   []*model.Comment // not placed yet
	Reviewed   int
	Unreviewed []string
	Notes      notes.Notes
}

// Run reviews the changes of every repository.
func Run(w *workspace.Workspace, request Request) Outcome {
	var o Outcome
	if len(w.Repositories) == 0 {
		return o.end(fmt.Errorf("there are no changes to take from git for %w", append(w.Unversioned, errors.New("a window with no folder; open one"))[0]))
	}
	sets := make([]changeSet, len(w.Repositories))
	w.Host.Each(len(sets), func(i int) { sets[i] = collect(w, w.Repositories[i], request) })
	var files []file
	var dumps []string
	var unlisted error // a repository that fails costs only its own files
	for i, set := range sets {
		if set.err != nil && len(sets) == 1 {
			return o.end(set.err)
		} else if set.err != nil {
			unlisted = cmp.Or(unlisted, fmt.Errorf("in %s, %w", path.Base(w.Repositories[i].Root), set.err))
			continue
		}
		files, dumps = append(files, set.files...), append(dumps, set.dumps...)
		o.Notes.Include(set.notes)
	}
	if len(files) == 0 && unlisted == nil {
		o.Status = NothingToReview
		return o
	}

	err := o.inBatches(w, request.Scope, files)
	if errors.Is(err, copilot.ErrUnavailable) && o.Reviewed == 0 {
		o.Unreviewed = nil
		if request.Scope == Branch {
			return o.end(fmt.Errorf("a branch cannot be reviewed, as %w; update to Copilot Chat 0.39 (VS Code 1.111) or later on an account "+
				"with Copilot code review, or use scope \"all\" for the uncommitted changes", err))
		}
		if w.IsOtherCheckout {
			return o.end(fmt.Errorf("only the window's own checkout can be reviewed, as %w; open this worktree in a window of its own, "+
				"or push and use scope \"pr\"", err))
		}
		if errors.Is(err, copilot.ErrNoAgent) {
			if files = o.onlyTracked(w, files); len(files) == 0 {
				return o.end(errors.New("there is nothing that this account can have reviewed"))
			}
		}
		err = o.inPanel(w, request.Scope, files, dumps)
	}
	return o.end(cmp.Or(err, unlisted))
}

func (o *Outcome) inBatches(w *workspace.Workspace, scope string, files []file) error {
	batches := split(w, files)
	found, errs := make([][]copilot.Comment, len(batches)), make([]error, len(batches))
	var stop error
	next := 0
	w.Host.Each(min(batchesAtATime, len(batches)), func(int) {
		for next < len(batches) {
			i := next
			next++
			if errs[i] = stop; stop != nil {
				continue
			}
			var sent []copilot.File
			for _, f := range batches[i] {
				sent = append(sent, f.File)
			}
			if found[i], errs[i] = copilot.Review(w, sent); errs[i] == nil {
				o.keep(w, scope, batches[i], found[i])
			} else if endsEveryBatch(errs[i]) {
				stop = errs[i]
			}
		}
	})

	var first error
	for i, batch := range batches {
		if errs[i] == nil {
			o.add(len(batch), found[i])
			continue
		}
		for _, f := range batch {
			o.Unreviewed = append(o.Unreviewed, w.Display(f.path))
		}
		if first == nil {
			first = errs[i]
		}
	}
	return first
}

func endsEveryBatch(err error) bool {
	return errors.Is(err, copilot.ErrUnavailable) || errors.Is(err, copilot.ErrAbsent) || errors.Is(err, copilot.ErrTimedOut)
}

// split never mixes folders: Copilot names a file by its folder's name, which two folders can share.
func split(w *workspace.Workspace, files []file) [][]file {
	var batches [][]file
	size := 0
	for i, f := range files {
		length := len(f.Text) + len(f.Base)
		size += length
		if i == 0 || len(batches[len(batches)-1]) == maxBatchFiles || size > maxBatchBytes || !w.InSameFolder(files[i-1].path, f.path) {
			batches, size = append(batches, nil), length
		}
		batches[len(batches)-1] = append(batches[len(batches)-1], f)
	}
	return batches
}

func (o *Outcome) add(files int, fromCopilot []copilot.Comment) {
	o.Reviewed += files
	for _, f := range fromCopilot {
		o.Comments = append(o.Comments, f.Comment)
	}
}

func (o *Outcome) end(err error) Outcome {
	switch {
	case err == nil:
		o.Status = completed
	case errors.Is(err, copilot.ErrCancelled):
		o.Status, o.Error = cancelled, "The review was cancelled."
	case errors.Is(err, copilot.ErrTimedOut):
		o.Status, o.Error = timedOut, "Copilot did not finish in time; try again, or raise reviewReader.reviewTimeoutSeconds."
	case errors.Is(err, copilot.ErrAbsent):
		o.Status, o.Error = failed, fmt.Sprintf("Copilot is absent: %v. Install or enable it, and sign in.", err)
	default:
		o.Status, o.Error = failed, fmt.Sprintf("The review failed: %v.", err)
	}
	if err != nil && len(o.Unreviewed) > 0 && o.Reviewed > 0 {
		o.Error += fmt.Sprintf(" Not reviewed: %s.", notes.List(o.Unreviewed))
	}
	return *o
}
