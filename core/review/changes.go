package review

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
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
	notes notes.Notes
	err   error
}

func collect(w *workspace.Workspace, r *git.Repository, request Request) changeSet {
	var set changeSet
	changes, err := listChanges(w, r, request, &set.notes)
	if err == nil && len(changes) > maxFiles {
		err = fmt.Errorf("%d files have changed and the limit is %d; add generated files to .gitignore, or review a narrower scope", len(changes), maxFiles)
	}
	if err != nil {
		return changeSet{err: err}
	}

	var onDisk []string
	for _, change := range changes {
		onDisk = append(onDisk, paths.Join(r.Root, change.Path))
	}
	w.Load(onDisk)
	changes = slices.DeleteFunc(changes, func(c model.FileChange) bool { return c.Binary && !w.File(paths.Join(r.Root, c.Path)).UTF16 })

	var wanted []model.Blob
	for _, change := range changes {
		if wanted = append(wanted, change.Base); request.Scope == Staged {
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
		if path.Base(change.Path) == copilot.DumpName {
			set.dumps = append(set.dumps, absolute)
			continue
		}
		now := w.File(absolute)
		isLink := errors.Is(now.Err, workspace.ErrOutside) || now.IsLink
		current, unreadable, isOwnText := now.Decoded, now.Err, true
		isTooLarge := r.TooLarge(change.Base) || r.TooLarge(model.Blob{Commit: git.Index, Path: change.Path})
		if now.FromIndex {
			unreadable, isOwnText = nil, false
		}
		if request.Scope == Staged {
			staged := text.Decode(blobs[model.Blob{Commit: git.Index, Path: change.Path}])
			if unreadable, isOwnText = nil, now.Err == nil && text.Plain(staged.Text) == text.Plain(now.Text); !isOwnText {
				current = staged
			}
		}
		// Without this, autocrlf would make every line look changed.
		base := text.WithLineEndsOf(current.Text, text.Decode(blobs[change.Base]).Text)

		_, hasBase := blobs[change.Base]
		_, hasStaged := blobs[model.Blob{Commit: git.Index, Path: change.Path}]
		lacksText := change.MayLackBase && !hasBase || request.Scope == Staged && !hasStaged

		switch {
		case isLink || current.Binary || errors.Is(unreadable, workspace.ErrMissing):
		case unreadable != nil || isTooLarge || len(current.Text) > maxFileBytes:
			skipped = append(skipped, w.Display(absolute))
		case lacksText:
			unfetched = append(unfetched, w.Display(absolute))
		case base != current.Text || current.Lossy || change.Base.Path != change.Path:
			sent := copilot.File{
				Path: w.ToEditor(absolute), Root: r.Root, Name: change.Path, Text: current.Text, Base: base, OnDisk: isOwnText, Lossy: current.Lossy,
			}
			set.files = append(set.files, file{sent, r, change, absolute})
		}
	}
	if len(skipped) > 0 {
		set.notes.Say("Not reviewed, being unreadable or over 1 MiB: %s.", notes.List(skipped))
	}
	if len(unfetched) > 0 {
		set.notes.Say("Not reviewed, as this partial clone lacks their texts (`git diff` against the base fetches them): %s.", notes.List(unfetched))
	}
	return set
}

func listChanges(w *workspace.Workspace, r *git.Repository, request Request, n *notes.Notes) ([]model.FileChange, error) {
	switch {
	case request.Scope == Staged:
		return r.Staged()
	case request.Scope == Unstaged:
		return r.Unstaged()
	case request.Scope == All || r.Head() == "" || w.IsPinned(r):
		return r.Uncommitted()
	}

	commit, ref, err := r.MergeBase(baseRefs(w, r, request.Base, n))
	switch {
	case errors.Is(err, git.ErrNoSuchRef) && request.Base != "":
		return nil, fmt.Errorf("`base` is %q, which is no branch, tag or commit here; fetch it, or name another", request.Base)
	case errors.Is(err, git.ErrNoSuchRef):
		return nil, errors.New("no base branch was found; " +
			w.Host.Door.Either("pass `base`, such as \"origin/main\"", "fetch it, or name it with `git remote set-head origin --auto`"))
	case err != nil:
		return nil, err
	}
	n.Say("The base is %s.", strings.TrimPrefix(strings.TrimPrefix(ref, "refs/remotes/"), "refs/heads/"))
	return r.Since(commit)
}

// baseRefs lists what the branch may have started from, best first.
func baseRefs(w *workspace.Workspace, r *git.Repository, given string, n *notes.Notes) []string {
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
	if given != "" {
		return onEach(append([]string{""}, remotes...), given)
	}

	ofPull, err := find.New(w, &model.Traffic{}).BaseRefs(r)
	if err != nil {
		n.Say("The pull request's base could not be read (%v), so the default branch stands in.", err)
	}
	return slices.Concat(ofPull, onEach(remotes, "HEAD", "main", "master"), onEach([]string{"refs/heads/"}, "main", "master", "trunk", "develop"))
}
