package review

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

const (
	maxFiles     = 2000
	maxFileBytes = 1 << 20
)

// file is a changed file with both of its texts.
type file struct {
	copilot.File
	repository *git.Repository
	change     model.FileChange
	path       string
}

// changeSet is what a review of one repository covers.
type changeSet struct {
	files []file
	dumps []string // dump files that git counts as changed, which are never reviewed
	notes note.List
	err   error
}

func (o *localReview) collect(r *git.Repository) changeSet {
	var set changeSet
	changes, err := o.listChanges(r, &set.notes)
	if err == nil && len(changes) > maxFiles {
		err = &fault.Fault{Code: fault.TooManyChanges, Count: len(changes), Name: strconv.Itoa(maxFiles)}
	}
	if err != nil {
		return changeSet{err: err}
	}

	var onDisk []string
	for _, change := range changes {
		onDisk = append(onDisk, paths.Join(r.Root, change.Path))
	}
	o.Load(onDisk)
	changes = slices.DeleteFunc(changes, func(c model.FileChange) bool { return c.Binary && !o.File(paths.Join(r.Root, c.Path)).UTF16 })

	var wanted []model.Blob
	for _, change := range changes {
		if wanted = append(wanted, change.Base); o.scope == stagedScope {
			wanted = append(wanted, model.Blob{Commit: git.Index, Path: change.Path})
		}
	}
	blobs, err := r.Blobs(wanted)
	if !git.IsUnfetched(err) {
		set.err = err
	}

	var skipped, unfetched []string
	for _, change := range changes {
		absolute := paths.Join(r.Root, change.Path)
		if path.Base(change.Path) == model.DumpName {
			set.dumps = append(set.dumps, absolute)
			continue
		}
		now := o.File(absolute)
		isLink := errors.Is(now.Err, fault.FileOutside) || now.IsLink
		current, unreadable, isOwnText := now.Decoded, now.Err, true
		isTooLarge := r.TooLarge(change.Base) || r.TooLarge(model.Blob{Commit: git.Index, Path: change.Path})
		if now.FromIndex {
			unreadable, isOwnText = nil, false
		}
		if o.scope == stagedScope {
			staged := text.Decode(blobs[model.Blob{Commit: git.Index, Path: change.Path}])
			if unreadable, isOwnText = nil, now.Err == nil && text.Plain(staged.Text) == text.Plain(now.Text); !isOwnText {
				current = staged
			}
		}
		// Without this, autocrlf would make every line look changed.
		base := text.WithLineEndsOf(current.Text, text.Decode(blobs[change.Base]).Text)

		_, hasBase := blobs[change.Base]
		_, hasStaged := blobs[model.Blob{Commit: git.Index, Path: change.Path}]
		lacksText := change.MayLackBase && !hasBase || o.scope == stagedScope && !hasStaged

		switch {
		case isLink || current.Binary || errors.Is(unreadable, fault.FileMissing):
		case unreadable != nil || isTooLarge || len(current.Text) > maxFileBytes:
			skipped = append(skipped, o.Display(absolute))
		case lacksText:
			unfetched = append(unfetched, o.Display(absolute))
		case base != current.Text || current.Lossy || change.Base.Path != change.Path:
			sent := copilot.File{
				Path: o.ToEditor(absolute), Root: r.Root, Name: change.Path, Text: current.Text, Base: base, OnDisk: isOwnText, Lossy: current.Lossy,
			}
			set.files = append(set.files, file{sent, r, change, absolute})
		}
	}
	if len(skipped) > 0 {
		set.notes.Add(note.SkippedAsLarge{Files: skipped})
	}
	if len(unfetched) > 0 {
		set.notes.Add(note.SkippedAsUnfetched{Files: unfetched})
	}
	return set
}

func (o *localReview) listChanges(r *git.Repository, n *note.List) ([]model.FileChange, error) {
	switch {
	case o.scope == stagedScope:
		return r.Staged()
	case o.scope == unstagedScope:
		return r.Unstaged()
	case o.scope == allScope || r.Head() == "" || o.IsPinned(r):
		return r.Uncommitted()
	}

	commit, ref, err := r.MergeBase(o.baseRefs(r, n))
	switch {
	case err == nil && ref == "" && o.base != "":
		return nil, fault.UnknownBase.Of(o.base)
	case err == nil && ref == "":
		return nil, fault.NoBase
	case err != nil:
		return nil, err
	}
	n.Add(note.ReviewBase{Name: strings.TrimPrefix(strings.TrimPrefix(ref, "refs/remotes/"), "refs/heads/")})
	return r.Since(commit)
}

// baseRefs lists what the branch may have started from, best first.
func (o *localReview) baseRefs(r *git.Repository, n *note.List) []string {
	var remotes []string
	tracking, _ := r.Tracking() // without remotes, local branches remain
	for _, remote := range tracking.Remotes {
		remotes = append(remotes, "refs/remotes/"+remote.Name+"/")
	}
	onEach := func(prefixes []string, names ...string) (refs []string) {
		for _, prefix := range prefixes {
			for _, name := range names {
				refs = append(refs, prefix+name)
			}
		}
		return refs
	}
	if o.base != "" {
		return onEach(append([]string{""}, remotes...), o.base)
	}

	ofPull, err := o.GitHub.BaseRefs(r)
	if err != nil {
		n.Add(note.BaseUnread{Why: err})
	}
	return slices.Concat(ofPull, onEach(remotes, "HEAD", "main", "master"), onEach([]string{"refs/heads/"}, "main", "master", "trunk", "develop"))
}
