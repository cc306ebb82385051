package tools

import (
	"cmp"
	"errors"
	"slices"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/core/source/history"
)

// Pull is a pull request that was read, with what the rules and the journal make of it.
type Pull struct {
	*github.Pull
	Discussion *turns.Discussion
	Journal    store.Journal
	Record     store.Record
	// Code is nil if it was read without a clone.
	Code *history.History
	// Reports is its checks without the caller's own job, which OwnJob names.
	Reports model.CheckReports
	OwnJob  string

	// closings also takes those that an audit notices.
	closings func() map[string]model.Closing
	fixes    func() fixes
	commits  []string
	// comments are those that CommentsOf last gave.
	comments []*model.Comment
	// wasAudited is set once this operation has recorded all that our side has done to it.
	wasAudited bool
}

// Reading is the pull requests that could be read. Its notes have the failures first.
type Reading struct {
	Pulls []*Pull
	Notes note.List
}

func (s *Session) reader(depth github.Depth, paging github.Paging) github.Reader {
	return github.Reader{Source: s.GitHub, Depth: depth, Paging: paging, WantsParents: s.WantsParents, WantsPurpose: s.WantsPurpose}
}

// ReadPulls reads the pull request ref, or if that is nil, the branches'.
func (s *Session) ReadPulls(ref *model.Ref, depth github.Depth, paging github.Paging) Reading {
	if ref == nil {
		return s.takeIn(s.reader(depth, paging).OfBranches())
	}
	return s.takeIn(s.reader(depth, paging).Named(*ref))
}

func (s *Session) takeIn(read github.Reading) Reading {
	reading := Reading{Notes: slices.Concat(read.Notes.Failures(), read.Notes.Remarks())}
	for _, one := range read.Pulls {
		p := &Pull{Pull: one, Journal: s.JournalOf(one.Clone)}
		p.Discussion = turns.New(one.PullRequest, turns.Clone{Root: p.root(), Trusted: s.Trusted, Now: s.Now})
		p.Record = p.Journal.Record(store.RecordName(one.PullRequest))
		p.closings, p.fixes = host.Once(s.Host, p.Record.LastClosings), host.Once(s.Host, p.checkFixes)
		if one.Clone != nil {
			p.Code = s.historyOf(p)
		}
		if one.Checks != nil {
			p.Reports, p.OwnJob = ci.WithoutOwnJob(one.Checks.CheckReports, s.OwnJob)
		}
		s.pulls[p.Ref], reading.Pulls = p, append(reading.Pulls, p)
	}
	return reading
}

// ReadPullsHolding reads the branch's pull request, then others that were read before, until all ids from GitHub are found.
func (s *Session) ReadPullsHolding(ids []string, paging github.Paging) Reading {
	holdAll := func(pulls []*Pull) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return IsOfPull(id) && holder(pulls, id) == nil })
	}
	current := s.ReadPulls(nil, github.WithPosts, paging)
	all := Reading{Pulls: current.Pulls}
	has := func(ref model.Ref) bool {
		return slices.ContainsFunc(all.Pulls, func(p *Pull) bool { return p.Ref == ref })
	}
	for _, r := range s.Repositories {
		for _, ref := range github.Recent(r) {
			if has(ref) || holdAll(all.Pulls) {
				continue
			}
			more := s.reader(github.WithPosts, paging).At(ref, r)
			more.Pulls = slices.DeleteFunc(more.Pulls, func(p *github.Pull) bool { return has(p.Ref) }) // under its new name
			all.Pulls = append(all.Pulls, s.takeIn(more).Pulls...)
			all.Notes.Add(more.Notes...)
		}
	}
	if len(current.Pulls) == 0 && len(all.Pulls) > 0 && holdAll(all.Pulls) {
		return all // why the branch has none is beside the point
	}
	all.Notes = slices.Concat(current.Notes.Failures(), all.Notes, current.Notes.Remarks())
	return all
}

// IsOfPull tells the id of a comment that somebody wrote on a pull request.
func IsOfPull(id string) bool { return model.SourceOf(id) == model.PullSource }

func holder(pulls []*Pull, id string) *Pull {
	for _, p := range pulls {
		if p.Discussion.Holds(id) {
			return p
		}
	}
	return nil
}

// PullOf returns the pull request on which c was made, or nil.
func (s *Session) PullOf(c *model.Comment) *Pull { return s.pulls[c.Pull] }

// OwnCommits asks GitHub for p's commits, until that has succeeded once.
func (p *Pull) OwnCommits() (commits []string, err error) {
	if p.commits == nil {
		p.commits, err = p.History.OwnCommits()
	}
	return p.commits, err
}

func (p *Pull) root() string {
	if p.Clone == nil {
		return ""
	}
	return p.Clone.Root
}

// IsCheckedOut reports whether the checkout belongs to p. In doubt it does, as that can only hold p back.
func (p *Pull) IsCheckedOut() bool { return p.Clone != nil && p.Match.Err() != fault.CheckoutElsewhere }

// CommentsOf gives what was said on p.
func (s *Session) CommentsOf(p *Pull, options turns.Options) ([]*model.Comment, turns.Omissions) {
	marks := s.marksOf(p)
	if options.Unanswered || options.WithLeftOut {
		marks.LostFixes = p.fixes().lost
	}
	comments, omissions := p.Discussion.Comments(marks, options)
	p.comments = comments
	return comments, omissions
}

// marksOf hands the rules what the journal has recorded of p.
func (s *Session) marksOf(p *Pull) (m turns.Marks) {
	m.Done, m.Posted = p.Journal.Marks(cmp.Or(s.States()[p.Clone], &store.State{}))
	m.Closings = p.closings()
	return m
}

// PostComment posts in the conversation by post, unless an earlier call may have posted the same unseen. It returns the
// new post, and its id as a comment.
func PostComment(d *turns.Discussion, post func(body string) (model.Post, error), body string) (posted model.Post, id string, err error) {
	if !d.IsWhole {
		return posted, "", fault.PullIncomplete
	}
	posted, err = post(body)
	if errors.Is(err, fault.CommentUncertain) {
		d.IsWhole = false
	}
	if err != nil {
		return posted, "", err
	}
	return posted, d.AddOwnComment(posted), nil
}
