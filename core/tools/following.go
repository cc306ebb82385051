package tools

import (
	"maps"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/signoff"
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

// IsFollowed reports whether an agent follows p.
func (s *Session) IsFollowed(p *Pull) bool { return s.Followed(p.Journal)[p.Link()] != nil }

// KeepFollowing stores f as the following of p.
func (s *Session) KeepFollowing(p *Pull, f *model.Following) {
	f.Record = store.RecordName(p.PullRequest)
	s.Followed(p.Journal)[p.Link()] = f
	var batch host.Batch
	p.Journal.Followings().Put(&batch, p.Link(), *f)
	batch.Store()
}

// EndFollowings ends those in the window's repositories for which ends is true. It needs no answer from GitHub, as it is
// how a user gets free of an agent's hook.
func (s *Session) EndFollowings(how model.Ending, ends func(r *git.Repository, link string, f *model.Following) bool) {
	var batch host.Batch
	for _, r := range s.Repositories {
		journal := s.JournalOf(r)
		for link, f := range s.Followed(journal) {
			if ends(r, link, f) {
				f.Until, f.WasEnded = s.Now, true
				if how == model.Unfollowed && f.Ticket != "" {
					journal.Followings().Put(&batch, link, *f) // for the hook to tell the user
				} else {
					journal.Followings().Remove(&batch, link)
				}
				delete(s.followed[journal], link)
				s.endWatch(&batch, journal, link, f, how)
			}
		}
	}
	batch.Store()
}

// endWatch leaves the watch open for one more look, unless this operation has just taken that.
func (s *Session) endWatch(batch *host.Batch, journal store.Journal, link string, f *model.Following, how model.Ending) {
	if f.Record == "" {
		return
	}
	record := journal.Record(f.Record)
	w := record.Watch()
	if !w.IsOpen {
		return
	}
	w.Until, w.Ending = s.Now.UTC(), how
	for _, p := range s.pulls {
		if p.Link() == link && p.wasAudited {
			signoff.Close(&w)
		}
	}
	record.PutWatch(batch, w)
}

// budgetOf also records the rounds that are new. It is nil if nobody follows p.
func (s *Session) budgetOf(p *Pull, facts readiness.Facts) *readiness.Budget {
	f := s.Followed(p.Journal)[p.Link()]
	if f == nil {
		return nil
	}
	if following.CountRounds(f, p.Discussion.Rounds(), facts) && s.Keeps != KeepsNothing {
		s.KeepFollowing(p, f)
	}
	return following.BudgetOf(f)
}
