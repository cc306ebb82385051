package pull

import (
	"time"

	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// This file hands the rules what the journal has recorded of a pull request.

// Marks returns those in the journal and in s.
func (p *Pull) Marks(s *store.State) (m turns.Marks) {
	m.Done, m.Posted = store.Marks(p.client.Host, p.Repository, s)
	m.IsRequest = func(id string, active time.Time) bool {
		began, hasBegun := store.Beginnings(p.Repository).Get(p.Link())
		_, wasReturned := store.Requests(p.Repository).Get(id)
		return hasBegun && !active.Before(began) || wasReturned || store.IsInDoubt(p.client.Host)
	}
	return m
}

// RememberBeginning notes the first read of what is unanswered.
func (p *Pull) RememberBeginning() {
	beginnings := store.Beginnings(p.Repository)
	_, hasBegun := beginnings.Get(p.Link())
	began := p.Discussion.WorkBegan(p.client.Now)
	if !hasBegun && !began.IsZero() {
		beginnings.Store(p.Link(), began)
	}
}

// HeadReview is the review of head, which has these checks.
func (p *Pull) HeadReview(head turns.Head, checks []model.Check) turns.HeadReview {
	return turns.HeadReview{Head: head, Now: p.client.Now, Checks: checks, HeadWhenAsked: func(postID string) string {
		commit, _ := store.Commands(p.Repository).Get(postID)
		return commit
	}}
}
