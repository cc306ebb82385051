package tools

import (
	"slices"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/source/github"
)

// ChecksSource is the failed checks of a pull request's head commit, and the failure annotations of the others.
// ids are those that the caller asks for, if any.
func (s *Session) ChecksSource(ref *model.Ref, ids []string) Source {
	return func() Gathered {
		reading := s.ReadPulls(ref, github.WithChecks, github.NoPages)
		got := Gathered{Notes: reading.Notes}
		if len(reading.Pulls) == 0 {
			got.Notes.Add(note.NoChecksRead{})
		}
		for _, p := range reading.Pulls {
			if p.Checks.Err != nil {
				got.Notes.Add(note.ChecksIncomplete{Pull: p.Ref, Why: p.Checks.Err})
			}
			checks := judgedChecks(p, &got.Notes)
			got.Notes.Add(standingOf(p, checks)...)
			if comments := s.ExplainChecks(p, checks, Explaining{IDs: ids}, &got.Notes); len(comments) > 0 {
				got.Comments = append(got.Comments, comments...)
				got.Notes.Add(note.ChecksAreData{})
			}
		}
		return got
	}
}

// judgedChecks returns the head's checks that count, and says of each failure whether it is the base's, or was declined.
func judgedChecks(p *Pull, n *note.List) []model.Check {
	checks := compareWithBase(p, ci.Current(p.Reports), n)
	for i, c := range checks {
		if c.State == model.CheckFailed {
			_, checks[i].IsDeclined = p.Declination(c.Identity())
		}
	}
	return checks
}

// Declination gives what our side has said of a check's failure on the head.
func (p *Pull) Declination(identity string) (model.Declination, bool) {
	d, isKnown := p.Record.Declined().Get(identity)
	return d, isKnown && d.Head == p.Head
}

// markDeclined gives a check's comment the reply that was kept, if all the failures that it stands for have one.
func markDeclined(p *Pull, c *model.Comment) {
	var d model.Declination
	isDeclined := false
	for _, identity := range c.Check.Failed {
		if d, isDeclined = p.Declination(identity); !isDeclined {
			return
		}
	}
	if isDeclined {
		c.Turn = model.Turn{Answered: true, Answer: d.Reply, Outcome: model.Declined, AnsweredAt: d.At.UTC().Format(time.RFC3339)}
		c.Replies = []model.Reply{{Author: p.Discussion.Viewer(), Body: d.Reply, CreatedAt: c.AnsweredAt, Mine: true}}
	}
}

// standingOf tells of the checks that give no comment, so that an empty list is not taken for a pass.
func standingOf(p *Pull, checks []model.Check) (n note.List) {
	if running := model.ChecksIn(model.CheckRunning, checks); len(running) > 0 {
		n.Add(note.ChecksRunning{Checks: running})
	}
	if expected := model.ChecksIn(model.CheckExpected, checks); len(expected) > 0 {
		n.Add(note.ChecksExpected{Checks: expected})
	}
	if held := model.ChecksIn(model.CheckNeedsApproval, checks); len(held) > 0 {
		n.Add(note.ChecksNeedApproval{Checks: held})
	}
	switch isWhole := p.Checks.Err == nil; {
	case isWhole && len(checks) == 0:
		n.Add(note.NoCheckYet{Pull: p.Ref})
	case isWhole && len(model.ChecksIn(model.CheckPassed, checks)) == len(checks):
		n.Add(note.NoFailureYet{Pull: p.Ref, Count: len(checks)})
	}
	if p.Head != "" && p.Head != p.Clone.Head() {
		n.Add(note.ChecksOfOtherCommit{Commit: p.Head})
	}
	return n
}

// Explaining says how failed checks are made into comments.
type Explaining struct {
	// IDs are those that the caller asks for.
	IDs []string
	// IsInBackground is set for a refresh of the editor, which downloads no log to show it unless it WantsLogs.
	IsInBackground, WantsLogs bool
}

// ExplainChecks gives the comments of the head's checks, and of the merge queue's group if that threw the head out.
func (s *Session) ExplainChecks(p *Pull, checks []model.Check, how Explaining, n *note.List) []*model.Comment {
	comments := s.explain(p, p.Head, ci.ToExplain(checks), how, n)
	if p.Checks.QueueErr != nil && p.Checks.Err == nil {
		n.Add(note.QueueUnread{Pull: p.Ref, Why: p.Checks.QueueErr})
	}
	removal := readiness.QueueOf(p.PullRequest, p.Reports, s.Now).Removal
	if removal == nil || !p.IsOpen() {
		return comments
	}

	failed, err := failuresOfGroup(p, removal.Group)
	if err != nil {
		n.Add(note.QueueChecksIncomplete{Why: err})
	} else if len(failed) == 0 && !how.IsInBackground {
		n.Add(note.QueueWithoutFailure{Pull: p.Ref})
	}
	ofHead := comments // both may have made the same annotation
	for _, c := range s.explain(p, removal.Group, compareWithBase(p, failed, n), how, n) {
		if !slices.ContainsFunc(ofHead, func(other *model.Comment) bool { return other.ID == c.ID }) {
			comments = append(comments, c)
		}
	}
	return comments
}

// failuresOfGroup takes "" if the queue made no commit.
func failuresOfGroup(p *Pull, group string) ([]model.Check, error) {
	if group == "" {
		return nil, nil
	}
	reports, err := p.History.OfGroup(group)
	failed := model.ChecksIn(model.CheckFailed, ci.Current(reports))
	for i := range failed {
		failed[i].IsOfQueue = true
	}
	return failed, err
}

// explain gives the comments of checks that ran on a commit.
func (s *Session) explain(p *Pull, commit string, checks []model.Check, how Explaining, n *note.List) []*model.Comment {
	failures := p.Discussion.Failures(checks)
	if len(failures) == 0 {
		return nil
	}
	var files []string
	var filesErr, passesErr error
	s.Host.Parallel(
		func() { n.Add(readWhyFailed(p, failures, how.IsInBackground && !how.WantsLogs)...) },
		func() { files, filesErr = p.Clone.FilesAt(p.Head) },
		func() {
			if !how.IsInBackground && commit == p.Head {
				passesErr = findLastPasses(p, failures)
			}
		},
	)
	if filesErr != nil {
		n.Add(note.FilesUnlisted{Why: filesErr})
	}
	if passesErr != nil {
		n.Add(note.EarlierChecksUnread{Why: passesErr})
	}
	tested := ci.Tested{ID: commit, Pull: p.Ref, Root: p.Clone.Root, Files: ci.NewFiles(files), Words: s.Caller}
	comments := tested.Comments(failures, how.IDs)
	for _, c := range comments {
		markDeclined(p, c)
	}
	return comments
}

// readWhyFailed fills in failures. With prefersCache, it downloads no log, and asks only about runs that have changed.
func readWhyFailed(p *Pull, failures []*model.FailedCheck, prefersCache bool) (n note.List) {
	runs := slices.DeleteFunc(slices.Clone(failures), func(f *model.FailedCheck) bool { return f.NodeID == "" })
	readRuns := p.Failures.ReadRuns
	if prefersCache {
		readRuns = p.Failures.ReadChangedRuns
	}
	if err := readRuns(runs); err != nil {
		n.Add(note.AnnotationsIncomplete{Why: err})
	}
	unread := p.Failures.RecallLogs(slices.DeleteFunc(runs, func(f *model.FailedCheck) bool { return !ci.HasTellingLog(f) }))
	if !prefersCache {
		n.Add(p.Failures.DownloadLogs(unread)...)
	}
	return n
}

// findLastPasses sets the PassedOn of each check that failed.
func findLastPasses(p *Pull, failures []*model.FailedCheck) error {
	failures = slices.DeleteFunc(slices.Clone(failures), func(f *model.FailedCheck) bool { return f.State != model.CheckFailed })
	if len(failures) == 0 {
		return nil
	}
	reported, err := p.History.OfEarlierCommits()
	earlier := ci.CurrentOnEach(reported)
	for _, f := range failures {
		f.PassedOn = ci.PassedOn(f.Check, earlier)
	}
	return err
}

// annotatedAmong names those of checks that have not failed, but have annotations of failures. It asks GitHub only about
// those that are in doubt, and names them if it gets no answer.
func annotatedAmong(p *Pull, checks []model.Check) (names []string) {
	var doubtful []*model.FailedCheck
	for _, c := range ci.ToExplain(checks) {
		switch {
		case c.State == model.CheckFailed:
		case c.Errors == model.HasErrors:
			names = append(names, c.Name)
		default:
			doubtful = append(doubtful, &model.FailedCheck{Check: c})
		}
	}
	err := p.Failures.ReadRuns(doubtful)
	for _, f := range doubtful {
		if err != nil || ci.HasErrors(f) {
			names = append(names, f.Name)
		}
	}
	return names
}
