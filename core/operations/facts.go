package operations

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/status"
)

// survey is one look at everything that a status rests on.
type survey struct {
	*session
	pulls []*github.Pull
	// remarks are those on which pull request was read.
	remarks  notes.Notes
	failures []string
	comments []*comment.Comment
	checks   map[*github.Pull][]check.Check // of those whose facts have been gathered
}

func (s *session) survey(ref *github.Ref) *survey {
	v := &survey{session: s, checks: map[*github.Pull][]check.Check{}}
	pull := &pullSource{session: s, options: github.Options{IncludeResolved: true, Unanswered: true, WithLeftOut: true}}
	pull.choose = func() ([]*github.Pull, notes.Notes) {
		v.pulls, v.remarks = github.ReadWithStanding(s.Workspace, ref)
		return v.pulls, v.remarks
	}
	comments, problems := s.fetchAll(pull, &localSource{session: s})
	v.comments, v.failures = comments, problems.Failures
	return v
}

// facts are those of p, or of the window if p is nil. seenAt is when a wait saw the head change, if it did.
func (v *survey) facts(p *github.Pull, seenAt time.Time) status.Facts {
	f := status.Facts{Now: v.Now, Door: v.Door, Unreadable: slices.Clone(v.failures)}
	comments := slices.DeleteFunc(slices.Clone(v.comments), func(c *comment.Comment) bool {
		if c.Source.IsPrivate() {
			return p != nil && !p.IsCheckedOut()
		}
		return p == nil || !p.Holds(c.ID)
	})
	f.Unanswered = len(v.open(comments, func(c *comment.Comment) bool { return c.LeftOut == "" }))
	for _, c := range comments {
		if c.Answered && !c.Resolved {
			f.Answered++
		}
		if c.AwaitsReply {
			f.AwaitingReply++
		}
	}
	if p == nil {
		return f
	}

	var unreadable []string
	tracked := p.Repository.LastTracked(p.Branch())
	f.Pull, unreadable = p.Standing(tracked)
	f.Unreadable, v.checks[p] = append(f.Unreadable, unreadable...), f.Pull.Checks
	if f.Pull.State != "OPEN" {
		return f
	}
	f.Pull.NotePush(seenAt, v.Now)
	if err := v.compareClone(p, tracked, comments, &f); err != nil {
		f.Unreadable = append(f.Unreadable, fmt.Sprintf("The checkout could not be compared with the pull request: %v.", err))
	}
	if v.Now.Before(f.Pull.GapEnd()) && len(f.Unreadable) == 0 {
		var err error
		if f.Pull.Earlier, err = p.Earlier(); err != nil {
			f.Unreadable = append(f.Unreadable, fmt.Sprintf("Which checks to expect could not be read: %v.", err))
		}
	}
	return f
}

// open returns the open comments that wanted accepts, merged as a read would give them. Their lines may be rough.
func (v *survey) open(comments []*comment.Comment, wanted func(*comment.Comment) bool) []*comment.Comment {
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *comment.Comment) bool { return !wanted(c) || !c.IsOpen() && c.Review == "" })
	if !slices.ContainsFunc(comments, (*comment.Comment).IsOpen) {
		return nil
	}
	placing.PlaceFor(v.Workspace, comments, func(*comment.Comment) bool { return false })
	return slices.DeleteFunc(mergeShown(comments), func(c *comment.Comment) bool { return !c.IsOpen() })
}

func (v *survey) compareClone(p *github.Pull, tracked git.Move, comments []*comment.Comment, f *status.Facts) error {
	r := p.Repository
	var dirty []string
	var listErr, compareErr error
	v.Host.Parallel(
		func() {
			if p.IsCheckedOut() && len(comments) > 0 {
				dirty, listErr = r.Dirty()
			}
		},
		func() {
			if p.IsCheckedOut() && p.Head() != "" {
				f.Unpushed, f.RemoteAhead, compareErr = r.Divergence(p.Head(), tracked.Commit)
			}
		},
	)
	if tracked.Commit == p.Head() || tracked.Commit == r.Head() {
		f.Pull.NotePush(tracked.At, v.Now)
	}
	if f.Unpushed > 0 && tracked.Commit == r.Head() && v.Now.Before(f.Pull.GapEnd()) {
		f.Clone = status.Clone{PushUnseen: true}
	}
	f.Uncommitted = v.withComments(p, dirty, comments)
	return errors.Join(listErr, compareErr)
}

// withComments returns those of files that a comment was made on, under this name or an earlier one.
func (v *survey) withComments(p *github.Pull, files []string, comments []*comment.Comment) (named []string) {
	if len(files) == 0 {
		return nil
	}
	root, renames, commented := p.Repository.Root, p.Repository.Renames(), map[string]bool{}
	for _, c := range comments {
		if file, isInside := paths.Under(root, c.Origin.Path); isInside {
			commented[file], commented[renames.Follow(file)], commented[paths.Relative(root, c.Path)] = true, true, true
		}
	}
	for _, file := range files {
		if commented[file] {
			named = append(named, v.Display(paths.Join(root, file)))
		}
	}
	return named
}
