package pull

import (
	"time"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/internal/discussion"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/state"
)

// This file hands the rules what the journal has recorded of a pull request.

// Marks returns those in the journal and in s.
func (p *Pull) Marks(s *state.State) (m discussion.Marks) {
	m.Done, m.Posted = journal.Marks(p.client.Host, p.Repository, s)
	m.IsRequest = func(id string, active time.Time) bool {
		began, hasBegun := journal.Beginnings(p.Repository).Get(p.Link())
		_, wasReturned := journal.Requests(p.Repository).Get(id)
		return hasBegun && !active.Before(began) || wasReturned || journal.IsInDoubt(p.client.Host)
	}
	return m
}

// RememberBeginning notes the first read of what is unanswered.
func (p *Pull) RememberBeginning() {
	beginnings := journal.Beginnings(p.Repository)
	_, hasBegun := beginnings.Get(p.Link())
	began := p.Discussion.WorkBegan(p.client.Now)
	if !hasBegun && !began.IsZero() {
		beginnings.Store(p.Link(), began)
	}
}

// HeadReview is the review of head, which has these checks.
func (p *Pull) HeadReview(head reviewer.Head, checks []check.Check) discussion.HeadReview {
	return discussion.HeadReview{Head: head, Now: p.client.Now, Checks: checks, HeadWhenAsked: func(postID string) string {
		commit, _ := journal.Commands(p.Repository).Get(postID)
		return commit
	}}
}
