// Package moves says of each pull request in the inbox whose move it is, in which order they stand, and what is news.
package moves

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

// Row is one pull request of the user's.
type Row struct {
	model.Listed
	// Judgement has no Pull among its Facts if it could not be read at all.
	readiness.Judgement
	// Review is zero for the user's own pull request.
	Review Review
	// Statements has what others have said in each comment, by its id.
	Statements map[string][]string
	// HadSetback is set if reading it has failed in a way that may pass.
	HadSetback bool
	Worktree   string
}

// Review is how the user stands to someone else's pull request.
type Review struct {
	Viewer string
	turns.OwnReview
	// Answers identifies the author's that the user has not dealt with.
	Answers []string
}

// Call is why a reviewer's move has come. Its values are public.
type Call string

const (
	Asked    Call = "asked"
	Pushed   Call = "pushed"
	Answered Call = "answered"
)

// Calls is empty for the user's own pull request.
func (r Row) Calls() (calls []Call) {
	if r.IsOwn {
		return nil
	}
	if r.isAsked() {
		calls = append(calls, Asked)
	}
	if p := r.Facts.Pull; p != nil && r.Review.At != "" && r.Review.Commit != p.Head {
		calls = append(calls, Pushed)
	}
	if len(r.Review.Answers) > 0 {
		calls = append(calls, Answered)
	}
	return calls
}

// isAsked believes the search only where the pull request cannot tell, as that lags, but knows the user's teams.
func (r Row) isAsked() bool {
	p := r.Facts.Pull
	if p == nil || !p.Reviewers.IsWhole || r.Review.Viewer == "" {
		return r.IsAsked
	}
	isUser := func(one turns.Reviewer) bool {
		return one.Signs.IsRequested && strings.EqualFold(one.Login, r.Review.Viewer)
	}
	return slices.ContainsFunc(p.Reviewers.Value, isUser) || r.IsAsked && p.AwaitsTeam && r.Review.Commit != p.Head
}

// IsYours reports whether it is the user's move.
func (r Row) IsYours() bool {
	if !r.IsOwn {
		return len(r.Calls()) > 0
	}
	return r.State == readiness.Ready || len(r.OwnReasons()) > 0
}

// OwnReasons are those that the author cannot leave to others.
func (r Row) OwnReasons() []readiness.Reason {
	return slices.DeleteFunc(slices.Clone(r.Reasons), r.isLeftToOthers)
}

func (r Row) isLeftToOthers(reason readiness.Reason) bool {
	isNotAsked := func(one turns.Reviewer) bool { return !one.Signs.IsRequested }
	switch reason.Cause {
	case readiness.WorkflowApproval, readiness.AwaitingReply:
		return true
	case readiness.ApprovalRequired, readiness.ChangesRequested:
		return (len(reason.Reviewers) > 0 || r.Facts.Pull.AwaitsTeam) && !slices.ContainsFunc(reason.Reviewers, isNotAsked)
	}
	return reason.State == readiness.Waiting
}

// Sort puts the user's moves first. Within a repository a stack stays together, from its bottom up.
func Sort(rows []Row) {
	place := func(r Row) []int {
		if r.Facts.Pull == nil || len(r.Facts.Pull.Below()) == 0 {
			return []int{r.Number, 0, r.Number}
		}
		below := r.Facts.Pull.Below()
		return []int{below[len(below)-1], len(below), r.Number}
	}
	slices.SortStableFunc(rows, func(a, b Row) int {
		return cmp.Or(
			firstIf(a.IsYours(), b.IsYours()), firstIf(a.IsOwn, b.IsOwn),
			cmp.Compare(a.Host, b.Host), cmp.Compare(strings.ToLower(a.Path()), strings.ToLower(b.Path())), slices.Compare(place(a), place(b)),
		)
	})
}

func firstIf(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
