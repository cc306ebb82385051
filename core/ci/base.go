package ci

import (
	"slices"

	"copilot-review-reader/core/model"
)

// mostSuspects bounds the logs that are fetched for one failure.
const mostSuspects = 3

// Suspicion is what the base's history says of a failure, before any log is read.
type Suspicion struct {
	// Runs are the base's failures of the same check. If one of them failed in the same way, the failure is the base's.
	Runs []model.Check
	// IsMended is set if the check has passed on the base since.
	IsMended bool
	// IsFinal is set if older commits would change nothing.
	IsFinal bool
}

// Suspect looks for a failed check in the base's commits, newest first. The newest on which it ended decides. If it
// passed there, older failures count as long as the head lacks what mended them.
func Suspect(failed model.Check, base []model.CommitChecks) (s Suspicion) {
	for _, commit := range base {
		ended := endingsOf(commit, failed)
		if len(ended) == 0 {
			ended = failuresInPlaceOf(failed, commit.Checks)
		}
		failures := model.ChecksIn(model.CheckFailed, ended)
		s.Runs = append(s.Runs, failures...)
		switch {
		case len(ended) == 0:
			s.IsFinal = s.IsMended && commit.IsInHead && len(s.Runs) > 0
		case len(failures) > 0 && !s.IsMended:
			s.IsFinal = true
		default:
			s.IsMended, s.IsFinal = true, commit.IsInHead || len(s.Runs) >= mostSuspects
		}
		if s.IsFinal {
			break
		}
	}
	return s
}

// PassedOn returns the first of commits on which a check passed, or "".
func PassedOn(failed model.Check, commits []model.CommitChecks) string {
	for _, commit := range commits {
		ended := endingsOf(commit, failed)
		if len(ended) > 0 && len(model.ChecksIn(model.CheckFailed, ended)) == 0 {
			return commit.ID
		}
	}
	return ""
}

// HasPassedSince reports whether a run of a check that began after a time has passed on any of commits.
func HasPassedSince(failed model.Check, commits []model.CommitChecks, at string) bool {
	return slices.ContainsFunc(commits, func(commit model.CommitChecks) bool {
		ended := endingsOf(commit, failed)
		return len(ended) > 0 && len(model.ChecksIn(model.CheckFailed, ended)) == 0 && ended[0].StartedAt > at
	})
}

// SkippedAfter names the jobs of a failed job's workflow that were skipped once it had begun. GitHub does not say which
// job needs which, but one that is skipped by its own condition is so from the start.
func SkippedAfter(failed model.Check, checks []model.Check) (names []string) {
	for _, c := range checks {
		if isOfSameRun(c, failed) && c.Conclusion == model.Skipped && (c.StartedAt == "" || c.StartedAt >= failed.StartedAt) {
			names = append(names, c.Name)
		}
	}
	return names
}

// isSameCheck takes the event for no part of a check, as the base is tested on a push.
func isSameCheck(a, b model.Check) bool {
	isOfOtherFile := a.WorkflowID != "" && b.WorkflowID != "" && a.WorkflowID != b.WorkflowID
	return a.Name == b.Name && a.App == b.App && a.Workflow == b.Workflow && !isOfOtherFile
}

// endingsOf returns the runs of a check that came to a result. One that was skipped or cancelled proves nothing.
func endingsOf(c model.CommitChecks, wanted model.Check) []model.Check {
	return slices.DeleteFunc(slices.Clone(c.Checks), func(run model.Check) bool {
		return !isSameCheck(run, wanted) || !slices.Contains([]string{model.Success, model.Failure, model.Errored, model.TimedOut}, run.Conclusion)
	})
}
