package pull

import (
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/discussion"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/state"
)

// This file hands the rules what the journal has recorded of a pull request.

// Marks returns those in the journal and in s.
func (p *Pull) Marks(s *state.State) (m discussion.Marks) {
	m.Done, m.Posted = journal.Marks(p.client.Host, p.Repository, s)
	m.WasReturned = func(id string) bool {
		_, isKnown := journal.Requests(p.Repository).Get(id)
		return isKnown || journal.IsInDoubt(p.client.Host)
	}
	return m
}

// RememberReturned notes that comments were returned as unanswered.
func (p *Pull) RememberReturned(comments []*comment.Comment) {
	var batch host.Batch
	requests := journal.Requests(p.Repository)
	for _, id := range p.Discussion.Requests(comments) {
		if _, isKnown := requests.Get(id); !isKnown {
			requests.Put(&batch, id, true)
		}
	}
	batch.Store()
}

// Round is the review of head, which has these checks.
func (p *Pull) Round(head reviewer.Head, checks []check.Check) discussion.Round {
	return discussion.Round{Head: head, Now: p.client.Now, Checks: checks, HeadWhenAsked: func(postID string) string {
		commit, _ := journal.Commands(p.Repository).Get(postID)
		return commit
	}}
}
