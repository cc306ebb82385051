package review

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/copilot"
)

// inPanel falls back to Copilot's older commands, which begin by clearing its panel.
func (o *Outcome) inPanel(w *workspace.Workspace, scope string, files []file, dumps []string) error {
	for _, dump := range dumps {
		restore, err := hide(w, dump)
		if err != nil {
			return fmt.Errorf("%s would be sent for review (%w); take it out of git and add it to .gitignore", w.Display(dump), err)
		}
		defer restore()
	}
	before, unreadable := copilot.ReadPanel(w)
	if err := copilot.Rescue(w, before, All); err != nil {
		return err
	}

	command := map[string]string{All: "changes", Staged: "stagedChanges", Unstaged: "unstagedChanges"}[scope]
	var onDisk []copilot.File
	for _, f := range files {
		if f.OnDisk {
			onDisk = append(onDisk, copilot.File{Path: f.Path, Text: f.Text, OnDisk: true, Lossy: f.Lossy})
		}
	}
	fromCopilot, err := copilot.ReviewInPanel(w, command, onDisk)
	if err == nil {
		copilot.UseIndex(w, fromCopilot, scope == Staged)
		o.keep(w, scope, files, fromCopilot)
		o.add(len(files), fromCopilot)
	}

	if after, _ := copilot.ReadPanelAsIs(w); len(after) > 0 {
		if err := copilot.MarkShown(w, after); err != nil {
			w.Host.Log("Comments discarded in Copilot's panel will show in ours: %v", err)
		}
	}
	var changed *copilot.ChangedError
	if errors.As(unreadable, &changed) {
		o.Notes.Say("Copilot's panel could not be read, so comments of a review started from there could not be saved before it was cleared.")
	}
	if errors.Is(err, copilot.ErrTimedOut) {
		o.Notes.Say("This Copilot can only review in its panel, where it waits on a dialog after a review with no comments or an error. "+
			"The dialog says which it was. Comments that arrive later show in %s.",
			w.Host.Door.Either(w.Host.Door.Tool("reviewComments"), "the Comments panel"))
	}
	if errors.Is(err, copilot.ErrUnavailable) {
		return errors.New("this Copilot Chat has no review command; update it, and check that you are signed in")
	}
	return err
}

// onlyTracked sets aside the files that Copilot passes over on an account without the review agent.
func (o *Outcome) onlyTracked(w *workspace.Workspace, files []file) (tracked []file) {
	for _, f := range files {
		if f.change.Untracked {
			o.Unreviewed = append(o.Unreviewed, w.Display(f.path))
		} else {
			tracked = append(tracked, f)
		}
	}
	if len(o.Unreviewed) > 0 {
		o.Notes.Say("Not reviewed, as Copilot passes over untracked files on this account: %s. `git add` them first.", notes.List(o.Unreviewed))
	}
	return tracked
}

// hide keeps a dump file from the panel commands, which take their files from git, by ignoring it for the while.
func hide(w *workspace.Workspace, dump string) (restore func(), err error) {
	r := w.RepositoryOf(dump)
	if tracked, err := r.Tracks(dump); tracked || err != nil {
		return nil, errors.Join(err, errors.New("git tracks it"))
	}
	path, err := r.ExcludeFile()
	if err != nil {
		return nil, err
	}
	const entry = "\n" + copilot.DumpName + "\n"
	rewrite := func(change func(string) string) error {
		file, err := w.Host.ReadStore(path)
		if err != nil && !host.Is(err, host.Missing) {
			return err
		}
		if !utf8.ValidString(file.Bytes) {
			return fmt.Errorf("%s is not UTF-8", path)
		}
		return w.Host.WriteStore(path, file.Version, change(file.Bytes))
	}
	restore = func() {
		if err := rewrite(func(list string) string { return strings.Replace(list, entry, "", 1) }); err != nil {
			w.Host.Log("%s stays listed in %s: %v", copilot.DumpName, path, err)
		}
	}
	return restore, rewrite(func(list string) string { return list + entry })
}
