package tools

import (
	"maps"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
)

// Followed gives each following in a journal that has not lapsed, by its pull request's link. It reads the journal once,
// and then holds this operation's changes too.
func (s *Session) Followed(j store.Journal) map[string]*model.Following {
	if s.followed[j] == nil {
		all := j.Followed()
		maps.DeleteFunc(all, func(_ string, f *model.Following) bool { return !following.IsLive(*f, s.Now) })
		s.followed[j] = all
	}
	return s.followed[j]
}

// KeepFollowing stores f as the following of p.
func (s *Session) KeepFollowing(p *Pull, f *model.Following) {
	s.Followed(p.Journal)[p.Link()] = f
	var batch host.Batch
	p.Journal.Followings().Put(&batch, p.Link(), *f)
	batch.Store()
}

// EndFollowings ends those in the window's repositories for which ends is true. It needs no answer from GitHub, as it is
// how a user gets free of an agent's hook.
func (s *Session) EndFollowings(ends func(r *git.Repository, link string, f *model.Following) bool) {
	var batch host.Batch
	for _, r := range s.Repositories {
		journal := s.JournalOf(r)
		for link, f := range s.Followed(journal) {
			if ends(r, link, f) {
				journal.Followings().Remove(&batch, link)
				delete(s.followed[journal], link)
			}
		}
	}
	batch.Store()
}

// budgetOf also records the rounds that are new. It is nil if nobody follows p.
func (s *Session) budgetOf(p *Pull) *readiness.Budget {
	f := s.Followed(p.Journal)[p.Link()]
	if f == nil {
		return nil
	}
	if following.CountRounds(f, p.Discussion.Rounds()) {
		s.KeepFollowing(p, f)
	}
	return following.BudgetOf(f)
}
