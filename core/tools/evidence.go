package tools

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/signoff"
	"copilot-review-reader/core/source/history"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// This file finds out what has happened to the code that comments are about. Package signoff says what follows from it.

func (s *Session) historyOf(p *Pull) *history.History {
	return history.New(s.Workspace, p.Pull, host.OnceOrFail(s.Host, func() ([]model.FileDiff, error) {
		files, err := s.cloneOf(p.Clone).dirty()
		return signoff.WithoutUsersFiles(p.Record.Watch(), files), err
	}))
}

// rememberHeads notes the head for each open request that names no commit. Dates would not find it after an amend or a squash.
func (s *Session) rememberHeads(p *Pull, comments []*model.Comment) {
	if s.Keeps != KeepsAll || s.Options.Unseen || !p.IsOpen() {
		return
	}
	var batch host.Batch
	for _, c := range comments {
		for _, at := range undatedRequestsIn(c) {
			if _, isKnown := p.Record.Heads().Get(at); !isKnown {
				p.Record.Heads().Put(&batch, at, p.headSeenFor(at))
			}
		}
	}
	batch.Store()
}

func undatedRequestsIn(c *model.Comment) (times []string) {
	if !c.IsOpen() || c.LeftOut != "" {
		return nil
	}
	if commitOf(c) == "" {
		times = append(times, c.CreatedAt)
	}
	if c.Request.IsRepeated {
		times = append(times, c.Request.At)
	}
	return times
}

func commitOf(c *model.Comment) string { return cmp.Or(c.Reviewed.Commit, c.Request.Commit) }

func (p *Pull) headSeenFor(at string) model.Subject {
	return model.Subject{Commit: p.Head, IsLater: p.HeadAt.UTC().Format(time.RFC3339) > at}
}

// subjectAt is the pull request as it was at a time.
func (p *Pull) subjectAt(at string) model.Subject {
	seen, isKnown := p.Record.Heads().Get(at)
	if !isKnown {
		seen = p.headSeenFor(at)
	}
	askedAt, err := time.Parse(time.RFC3339, at)
	if !seen.IsLater || err != nil {
		return seen
	}
	return signoff.SubjectAt(askedAt, seen, p.Code.Line(seen.Commit))
}

func (p *Pull) subjectOf(c *model.Comment) model.Subject {
	subject := model.Subject{Commit: commitOf(c)}
	if subject.Commit == "" {
		subject = p.subjectAt(c.CreatedAt)
	}
	if c.Reviewed.Path != "" {
		subject.Path, subject.Lines = paths.Relative(p.Clone.Root, c.Reviewed.Path), c.Reviewed.Lines
	}
	return subject
}

// Evidence gives what each comment is judged by, up to one end of p's Code, such as its Current.
func (s *Session) Evidence(p *Pull, comments []*model.Comment, upTo func([]model.Subject) []model.Change) (all []signoff.Evidence) {
	var subjects []model.Subject
	for _, c := range comments {
		first := p.subjectOf(c)
		subjects = append(subjects, first)
		if c.Request.IsRepeated {
			again := p.subjectAt(c.Request.At)
			again.Path = first.Path
			subjects = append(subjects, again)
		}
	}
	changes := upTo(subjects)
	commentedLines := host.OnceEach(s.Host, func(path string) []text.Range { return s.linesOfCommentsOn(p, paths.Join(p.Clone.Root, path)) })
	next := func() signoff.Evidence {
		e := signoff.Evidence{Subject: subjects[0], Change: changes[0]}
		if e.MayBeOthers() {
			e = e.WithOthers(commentedLines(e.Subject.Path))
		}
		subjects, changes = subjects[1:], changes[1:]
		return e
	}
	for _, c := range comments {
		e := next()
		if c.Request.IsRepeated {
			e = signoff.AfterRepeat(e, next())
		}
		all = append(all, e)
	}
	return all
}

func (s *Session) linesOfCommentsOn(p *Pull, path string) (lines []text.Range) {
	onFile := slices.DeleteFunc(slices.Clone(p.comments), func(c *model.Comment) bool { return c.Reviewed.Path != path || c.Reviewed.Lines.IsZero() })
	for _, c := range s.List(onFile, Selection{WithResolved: true, IsUnmerged: true}).Placed {
		lines = append(lines, c.Lines())
	}
	return lines
}

// PrefetchChanges asks git for the uncommitted files, which MarkChanges will need. It saves about 8% of a whole repeated
// `list --context` of 50 threads, at 150 ms a request.
func (s *Session) PrefetchChanges() {
	for _, r := range s.Repositories {
		_, _ = s.cloneOf(r).dirty()
	}
}

// MarkChanges gives each comment on a pull request its Change.
func (s *Session) MarkChanges(comments []*model.Placed, pulls []*Pull) {
	for _, p := range pulls {
		s.markChanges(slices.DeleteFunc(slices.Clone(comments), func(c *model.Placed) bool { return !p.Discussion.Holds(c.ID) }), p, p.Code.Current)
	}
}

// MarkPushedChanges is MarkChanges up to p's head. It also moves each comment to its place there, as the checkout may be elsewhere.
func (s *Session) MarkPushedChanges(comments []*model.Placed, p *Pull) {
	s.markChanges(comments, p, p.Code.Pushed)
	for _, c := range comments {
		if c.Change.Path != "" && c.Reviewed.Removed == nil {
			c.File, c.Line = s.Display(paths.Join(p.Clone.Root, c.Change.Path)), c.Change.Line
		}
	}
}

func (s *Session) markChanges(comments []*model.Placed, p *Pull, upTo func([]model.Subject) []model.Change) {
	var subjects []model.Subject
	for _, c := range comments {
		subjects = append(subjects, p.subjectOf(c.Comment))
	}
	for i, change := range upTo(subjects) {
		comments[i].Change = change
		comments[i].Change.Files = nil
		for _, file := range change.Files {
			comments[i].Change.Files = append(comments[i].Change.Files, s.Display(paths.Join(p.Clone.Root, file)))
		}
	}
}

// ClosingOf gives the journal's closing of what c asks now.
func (p *Pull) ClosingOf(c *model.Comment) (model.Closing, bool) {
	if closing, isKnown := p.closings()[c.ID]; isKnown && closing.AskedAt == c.Request.At {
		return closing, true
	}
	return model.Closing{}, false
}

// NewClosing is that of c by the caller, now. It has no fix yet.
func (s *Session) NewClosing(p *Pull, c *model.Comment, outcome model.Outcome) model.Closing {
	return model.Closing{
		At: s.Now.UTC(), AskedAt: c.Request.At, Outcome: outcome, After: p.Discussion.LastReviewAt(),
		WasFollowed: s.IsFollowed(p) || s.Now.Before(p.Record.Watch().Until), ByClick: s.Options.ByClick,
		WasOlder: signoff.IsExcusedAsOlder(c, p.Record.Watch()), WasDisputed: c.Disputed,
	}
}

// fixes is what has become of the changes that comments were closed with.
type fixes struct {
	// lost is for turns.Marks.
	lost map[string]string
	// unpushed has the files of those that only the checkout has, by the comment's id.
	unpushed map[string][]string
}

func (p *Pull) checkFixes() fixes {
	f := fixes{map[string]string{}, map[string][]string{}}
	var ids []string
	var closings []model.Closing
	for _, id := range slices.Sorted(maps.Keys(p.closings())) {
		if closing := p.closings()[id]; len(closing.Fix) > 0 {
			ids, closings = append(ids, id), append(closings, closing)
		}
	}
	if len(ids) == 0 || !p.IsOpen() || p.Code == nil {
		return f
	}
	pushed, anywhere := p.Code.Fates(closings)
	for i, id := range ids {
		if anywhere[i] == change.Lost {
			f.lost[id] = closings[i].AskedAt
		} else if pushed[i] == change.Lost {
			f.unpushed[id] = filesOf(closings[i].Fix)
		}
	}
	return f
}

func filesOf(fix []model.FixPart) (files []string) {
	for _, part := range fix {
		files = append(files, part.Path)
	}
	return slices.Compact(files)
}
