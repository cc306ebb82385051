package signoff

import (
	"cmp"
	"slices"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// This file keeps a model.Watch up to date from one look at the pull request to the next.

// Begin opens w for a new following. What earlier ones have left stays.
func Begin(w *model.Watch, now time.Time, start string, comments []*model.Comment) {
	*w = model.Watch{
		Since: now, IsOpen: true, Start: start, Weakenings: w.Weakenings, Failures: w.Failures, MadeFiles: w.MadeFiles,
	}
	for _, c := range comments {
		if c.IsClosedByUs {
			w.ClosedBefore = append(w.ClosedBefore, digestOfRequest(c))
		}
	}
}

func digestOfRequest(c *model.Comment) string { return text.Digest(c.ID, c.Request.At) }

// Close is for when a look has seen all that happened during the following.
func Close(w *model.Watch) { w.IsOpen, w.ClosedBefore, w.NewBefore = false, nil, nil }

// NoteClosed gives the comments that our side has closed during the following. GitHub has no time for the resolving of a
// thread, so one that is found only afterwards counts unless something in it was written later.
func NoteClosed(w *model.Watch, comments []*model.Comment) (closed []*model.Comment) {
	before, until := setOf(w.ClosedBefore), w.Until.UTC().Format(time.RFC3339)
	w.ClosedBefore = nil
	for _, c := range comments {
		switch {
		case !c.IsClosedByUs:
		case before[digestOfRequest(c)]:
			w.ClosedBefore = append(w.ClosedBefore, digestOfRequest(c))
		case max(c.Request.At, c.AnsweredAt) <= until:
			closed = append(closed, c)
		}
	}
	return closed
}

func setOf(all []string) map[string]bool {
	set := map[string]bool{}
	for _, one := range all {
		set[one] = true
	}
	return set
}

// mostMadeFiles is enough to hold a pull request back, and a folder of dependencies must not fill the journal.
const mostMadeFiles = 50

// NoteNewFiles takes what is not committed in the following's worktree. The files that are new at its first look are the user's.
func NoteNewFiles(w *model.Watch, worktree string, dirty []model.FileDiff) {
	isFirstLook, before, made := w.Worktree != worktree, setOf(w.NewBefore), setOf(w.MadeFiles)
	w.Worktree, w.MadeFiles = worktree, nil
	for _, f := range dirty {
		switch {
		case f.Old != "" || before[text.Digest(f.New)]:
		case isFirstLook && !made[f.New]:
			w.NewBefore = append(w.NewBefore, text.Digest(f.New))
		case len(w.MadeFiles) < mostMadeFiles:
			w.MadeFiles = append(w.MadeFiles, f.New)
		}
	}
}

// WithoutUsersFiles leaves out of dirty the files that git did not know when the following began. They are no work of the agent's.
func WithoutUsersFiles(w model.Watch, dirty []model.FileDiff) []model.FileDiff {
	before := setOf(w.NewBefore)
	return slices.DeleteFunc(slices.Clone(dirty), func(f model.FileDiff) bool { return f.IsUntracked && before[text.Digest(f.New)] })
}

// NoteFailures adds the head's failed checks.
func NoteFailures(w *model.Watch, failed []model.Check) {
	for _, c := range failed {
		failure := model.CheckFailure{Identity: c.Identity(), Name: c.Name}
		isWorkflow := c.App == model.ActionsApp && c.NodeID == "" // once it is mended, its jobs take its place
		if !isWorkflow && !slices.Contains(w.Failures, failure) {
			w.Failures = append(w.Failures, failure)
		}
	}
}

// ForgetPassed drops the failures of the checks that pass now.
func ForgetPassed(w *model.Watch, checks []model.Check) {
	w.Failures = slices.DeleteFunc(w.Failures, func(f model.CheckFailure) bool {
		runs := runsOf(f, checks)
		return len(runs) > 0 && len(model.ChecksIn(model.CheckPassed, runs)) == len(runs)
	})
}

func runsOf(f model.CheckFailure, checks []model.Check) []model.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c model.Check) bool { return c.Identity() != f.Identity || c.Conclusion == model.Skipped })
}

// LastCommitIn gives the newest of line that was made during the following, and otherwise its Start.
func LastCommitIn(w model.Watch, line []model.Commit) string {
	if i := slices.IndexFunc(line, func(c model.Commit) bool { return c.AuthoredAt <= w.Until.Unix() }); i >= 0 {
		return line[i].ID
	}
	return w.Start
}

// NoteWeakenings adds those that the following's commits have made.
func NoteWeakenings(w *model.Watch, found []model.Weakening) {
	for _, one := range found {
		if !slices.ContainsFunc(w.Weakenings, func(known model.Weakening) bool { return known.ID == one.ID }) {
			w.Weakenings = append(w.Weakenings, one)
		}
	}
}

// Standing gives those of w's weakenings that are still there, at today's lines. since finds all that came after a commit.
// One stays as it was recorded if that cannot be told, and those that could not be looked for then are added if they can now.
func Standing(w model.Watch, since func(commit string) []model.Weakening) (standing []model.Weakening) {
	now := &model.Watch{}
	for _, known := range w.Weakenings {
		found := since(known.Since)
		switch i := slices.IndexFunc(found, func(one model.Weakening) bool { return one.ID == known.ID }); {
		case known.Kind == model.NotCompared:
			NoteWeakenings(now, found)
		case i >= 0:
			NoteWeakenings(now, found[i:i+1])
		case slices.ContainsFunc(found, func(one model.Weakening) bool { return one.Kind == model.NotCompared }):
			NoteWeakenings(now, []model.Weakening{known})
		}
	}
	return now.Weakenings
}

// EndOf is nil while the following lasts, and if the pull request was ready at its last look.
func EndOf(w model.Watch, isFollowed bool) *model.Ended {
	switch {
	case isFollowed || w.Obstacle == "":
		return nil
	case w.NeedsPerson:
		return &model.Ended{At: w.Until, Why: w.Obstacle}
	}
	return &model.Ended{At: w.Until, Why: string(cmp.Or(w.Ending, model.Lapsed))}
}
