package review

import (
	"cmp"
	"errors"
	"path"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/tools"
)

const (
	maxBatchFiles  = 20
	maxBatchBytes  = 400_000
	batchesAtATime = 3
)

// localReview is one review by Copilot in the editor. After a failure it still holds what the other batches found.
type localReview struct {
	*tools.Session
	request
	comments   []*model.Comment
	reviewed   int
	unreviewed []string
	notes      note.List
}

// run reviews the changes of every repository. If there are none, it has neither an error nor a reviewed file.
func (o *localReview) run() error {
	if len(o.Repositories) == 0 {
		return fault.NoChangesFromGit.Because(append(o.Unversioned, fault.WindowWithoutFolder)[0])
	}
	sets := make([]changeSet, len(o.Repositories))
	o.Host.Each(len(sets), func(i int) { sets[i] = o.collect(o.Repositories[i]) })
	var files []file
	var dumps []string
	var unlisted error // a repository that fails costs only its own files
	for i, set := range sets {
		if set.err != nil && len(sets) == 1 {
			return set.err
		} else if set.err != nil {
			unlisted = cmp.Or(unlisted, error(fault.InRepository.Of(path.Base(o.Repositories[i].Root)).Because(set.err)))
			continue
		}
		files, dumps = append(files, set.files...), append(dumps, set.dumps...)
		o.notes.Add(set.notes...)
	}

	err := o.inBatches(files)
	if errors.Is(err, fault.ReviewUnavailable) && o.reviewed == 0 {
		o.unreviewed = nil
		if o.scope == branchScope {
			return fault.BranchNotReviewable.Because(err)
		}
		if o.IsOtherCheckout {
			return fault.WorktreeNotReviewable.Because(err)
		}
		if errors.Is(err, fault.ReviewNotEnabled) {
			if files = o.onlyTracked(files); len(files) == 0 {
				return fault.NothingReviewable
			}
		}
		err = o.inPanel(files, dumps)
	}
	return cmp.Or(err, unlisted)
}

func (o *localReview) inBatches(files []file) error {
	batches := split(o.Workspace, files)
	found, errs := make([][]copilot.Comment, len(batches)), make([]error, len(batches))
	var stop error
	next := 0
	o.Host.Each(min(batchesAtATime, len(batches)), func(int) {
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
			if found[i], errs[i] = copilot.Review(o.Workspace, sent); errs[i] == nil {
				o.keep(batches[i], found[i])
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
			o.unreviewed = append(o.unreviewed, o.Display(f.path))
		}
		if first == nil {
			first = errs[i]
		}
	}
	return first
}

func endsEveryBatch(err error) bool {
	return errors.Is(err, fault.ReviewUnavailable) || errors.Is(err, fault.CopilotAbsent) || errors.Is(err, fault.ReviewTimedOut)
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

func (o *localReview) add(files int, fromCopilot []copilot.Comment) {
	o.reviewed += files
	for _, f := range fromCopilot {
		o.comments = append(o.comments, f.Comment)
	}
}
