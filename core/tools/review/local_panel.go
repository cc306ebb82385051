package review

import (
	"cmp"
	"errors"
	"strings"
	"unicode/utf8"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/copilot"
)

// inPanel falls back to Copilot's older commands, which begin by clearing its panel.
func (o *localReview) inPanel(files []file, dumps []string) error {
	for _, dump := range dumps {
		restore, err := hide(o.Workspace, dump)
		if err != nil {
			return fault.DumpWouldBeSent.Of(o.Display(dump)).Because(err)
		}
		defer restore()
	}
	before, unreadable := copilot.ReadPanel(o.Workspace)
	if err := copilot.Rescue(o.Workspace, before, allScope); err != nil {
		return err
	}

	command := map[string]string{allScope: "changes", stagedScope: "stagedChanges", unstagedScope: "unstagedChanges"}[o.scope]
	var onDisk []copilot.File
	for _, f := range files {
		if f.OnDisk {
			onDisk = append(onDisk, copilot.File{Path: f.Path, Text: f.Text, OnDisk: true, Lossy: f.Lossy})
		}
	}
	fromCopilot, err := copilot.ReviewInPanel(o.Workspace, command, onDisk)
	if err == nil {
		copilot.UseIndex(o.Workspace, fromCopilot, o.scope == stagedScope)
		o.keep(files, fromCopilot)
		o.add(len(files), fromCopilot)
	}

	if after, _ := copilot.ReadPanelAsIs(o.Workspace); len(after) > 0 {
		if err := copilot.MarkShown(o.Workspace, after); err != nil {
			o.Host.Log("Comments discarded in Copilot's panel will show in ours: %v", err)
		}
	}
	if errors.Is(unreadable, fault.CopilotChanged) {
		o.notes.Add(note.PanelNotSaved{})
	}
	if errors.Is(err, fault.ReviewTimedOut) {
		o.notes.Add(note.PanelWaitsOnDialog{})
	}
	if errors.Is(err, fault.ReviewUnavailable) {
		return fault.NoReviewCommand
	}
	return err
}

// onlyTracked sets aside the files that Copilot passes over on an account without the review agent.
func (o *localReview) onlyTracked(files []file) (tracked []file) {
	for _, f := range files {
		if f.change.Untracked {
			o.unreviewed = append(o.unreviewed, o.Display(f.path))
		} else {
			tracked = append(tracked, f)
		}
	}
	if len(o.unreviewed) > 0 {
		o.notes.Add(note.SkippedAsUntracked{Files: o.unreviewed})
	}
	return tracked
}

// hide keeps a dump file from the panel commands, which take their files from git, by ignoring it for the while.
func hide(w *workspace.Workspace, dump string) (restore func(), err error) {
	r := w.RepositoryOf(dump)
	if tracked, err := r.Tracks(dump); tracked || err != nil {
		return nil, cmp.Or(err, error(fault.TrackedByGit))
	}
	path, err := r.ExcludeFile()
	if err != nil {
		return nil, err
	}
	const entry = "\n" + model.DumpName + "\n"
	rewrite := func(change func(string) string) error {
		file, err := w.Host.ReadStore(path)
		if err != nil && !host.Is(err, host.Missing) {
			return err
		}
		if !utf8.ValidString(file.Bytes) {
			return fault.NotUTF8.Of(path)
		}
		return w.Host.WriteStore(path, file.Version, change(file.Bytes))
	}
	restore = func() {
		if err := rewrite(func(list string) string { return strings.Replace(list, entry, "", 1) }); err != nil {
			w.Host.Log("%s stays listed in %s: %v", model.DumpName, path, err)
		}
	}
	return restore, rewrite(func(list string) string { return list + entry })
}
