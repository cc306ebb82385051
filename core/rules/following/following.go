// Package following holds the rules for an agent that stays with a pull request until it is ready: its budget of rounds,
// whether it may end its turn, and how often a wait looks at GitHub.
package following

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

const (
	// lasts is counted anew at each asking. Otherwise a slow loop would lapse, begin again at zero rounds, and never end.
	lasts            = 4 * time.Hour
	defaultMaxRounds = 5
	// MostMaxRounds bounds what a caller may ask for.
	MostMaxRounds = 100
)

// Wish is what a caller of the status says about following. Its zero value says nothing.
type Wish struct {
	Begins, Ends bool
	MaxRounds    int // 0 leaves it as it is
}

// RefsOf gives the Refs of a model.Asking. checkedOutAs is the caller's branch, if that is the pull request's.
func RefsOf(p *model.PullRequest, checkedOutAs string) (refs []string) {
	if checkedOutAs != "" {
		refs = append(refs, "refs/heads/"+checkedOutAs)
	}
	if p.Branch != checkedOutAs && p.Branch != p.Base.Name { // a fork's "main" is not ours
		refs = append(refs, "refs/heads/"+p.Branch)
	}
	return append(refs, fmt.Sprintf("refs/pull/%d/head", p.Number))
}

// IsLive reports whether a stored following has neither lapsed nor been ended.
func IsLive(f model.Following, now time.Time) bool {
	return now.Before(f.Until) && !f.WasEnded && f.MaxRounds > 0
}

// Grant returns the following of a pull request after a wish that does not end it. Either is nil if nobody follows.
func (w Wish) Grant(before *model.Following, d *turns.Discussion, asking model.Asking, now time.Time) *model.Following {
	// Rounds that were not read now would later pass for new ones.
	if !d.IsOpen() || before == nil && !(w.Begins && d.IsWhole) {
		return nil
	}
	f := model.Following{MaxRounds: defaultMaxRounds}
	if before != nil {
		f = *before
	} else {
		f.Before = append(slices.Clone(d.Commits), d.Head)
		for _, round := range d.Rounds() {
			f.Before = append(f.Before, round.Commit)
		}
		f.Before = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(f.Before))), func(commit string) bool { return commit == "" })
	}
	if w.Begins {
		f.Asking, f.Until = asking, now.Add(lasts)
	}
	f.MaxRounds = cmp.Or(w.MaxRounds, f.MaxRounds)
	return &f
}

// Remarks says why a wish has had no effect. wasStored is false if the journal could not be read or written.
func (w Wish) Remarks(j readiness.Judgement, wasStored bool) note.List {
	isFollowed, isUnread := IsFollowed(j), j.State == readiness.Unknown
	switch {
	case w.Ends && isUnread && wasStored:
		return note.List{note.FollowingEnded{}}
	case w.Begins && !isFollowed:
		return note.List{note.FollowingNotBegun{IsPullUnread: isUnread}}
	case w.MaxRounds > 0 && !isFollowed:
		return note.List{note.RoundsWithoutFollowing{}}
	}
	return nil
}

// IsFollowed reports whether an agent follows the pull request that was judged.
func IsFollowed(j readiness.Judgement) bool { return j.Facts.Pull != nil && j.Facts.Pull.Budget != nil }

// CountRounds adds to f the rounds that are new, and reports whether there were any. GitHub tells of the findings on
// earlier commits, but of other work only while its commit is the head.
func CountRounds(f *model.Following, withFindings []turns.Round, now readiness.Facts) (hasNew bool) {
	count := func(commit string) {
		isIt := func(known string) bool { return turns.IsSameCommit(commit, known) }
		if !slices.ContainsFunc(f.Before, isIt) && !slices.ContainsFunc(f.Since, isIt) {
			f.Since, hasNew = append(f.Since, commit), true
		}
	}
	for _, round := range withFindings {
		count(round.Commit)
	}
	if now.HasWorkOnHead() {
		count(now.Pull.Head)
	}
	return hasNew
}

// BudgetOf is how many rounds f has used, and how many it may have.
func BudgetOf(f *model.Following) *readiness.Budget {
	return &readiness.Budget{Rounds: len(f.Since), MaxRounds: f.MaxRounds}
}
