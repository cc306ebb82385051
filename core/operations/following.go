package operations

import (
	"cmp"
	"slices"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// An agent that follows a pull request has a budget of rounds, which the journal counts.

const (
	followingLasts   = 4 * time.Hour
	defaultMaxRounds = 5
	mostMaxRounds    = 100
)

// followingWish is what a caller of the status says about following.
type followingWish struct {
	begins, ends bool
	maxRounds    int // 0 leaves it as it is
}

func parseFollowing(in *input) (wish followingWish) {
	follows, isGiven := in.optionalFlag("follow")
	wish.begins, wish.ends = follows, isGiven && !follows
	wish.maxRounds = in.count("maxRounds", 0)
	if wish.maxRounds > mostMaxRounds {
		in.reject("maxRounds", "at most 100")
	}
	return wish
}

// followedIn reads the journal once, and then holds this operation's changes too.
func (v *survey) followedIn(r *git.Repository) map[string]model.Following {
	if v.followed[r] == nil {
		v.followed[r] = store.Followed(v.Host, r, v.Now)
	}
	return v.followed[r]
}

// grant reports whether the wish is dealt with, so that the later looks of a wait do not undo what someone else has asked since.
func (v *survey) grant(wish followingWish, ref *model.Ref) (isDone bool) {
	if wish.ends {
		v.endFollowing(ref)
		return true
	}
	if wish == (followingWish{}) {
		return true
	}
	for _, p := range v.pulls {
		f, isFollowed := v.followedIn(p.Repository)[p.Link()]
		// Rounds that were not read now would later pass for new ones.
		if !p.IsOpen() || !isFollowed && !(wish.begins && p.Discussion.IsWhole) {
			continue
		}
		if !isFollowed {
			f = model.Following{MaxRounds: defaultMaxRounds, Before: commitsOf(p.Discussion.Rounds())}
		}
		if wish.begins {
			f.Worktree, f.Branch, f.Askers = p.Repository.Root, p.Repository.Branch, v.options.Conversations
			f.Until = v.Now.Add(followingLasts)
		}
		f.MaxRounds = cmp.Or(wish.maxRounds, f.MaxRounds)
		v.keepFollowing(p, f)
	}
	return !v.notes.Failed
}

// endFollowing works without GitHub too, as it is how a user gets free of an agent's hook.
func (v *survey) endFollowing(ref *model.Ref) {
	var batch host.Batch
	for _, r := range v.Repositories {
		for link, f := range v.followedIn(r) {
			wasRead := slices.ContainsFunc(v.pulls, func(p *pull.Pull) bool { return p.Link() == link })
			if wasRead || ref == nil && f.Worktree == r.Root || ref != nil && len(v.pulls) == 0 && mayName(*ref, link) {
				store.Followings(r).Remove(&batch, link)
				delete(v.followed[r], link)
			}
		}
	}
	batch.Store()
}

// mayName reports whether ref, which can be a bare number, fits the pull request with this link.
func mayName(ref model.Ref, link string) bool {
	linked, _ := gh.ParseRef(link)
	return ref.Number == linked.Number && (ref.Repo == model.Repo{} || ref.Repo.Is(linked.Repo))
}

// unfollow ends the following of the pull request with a link, and asks GitHub nothing. Its notes say if it could not.
func unfollow(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input, h.Door)
	link := in.text("link")
	if err := in.close(); err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	var batch host.Batch
	for _, r := range s.Repositories {
		if _, isFollowed := store.Followed(h, r, s.Now)[link]; isFollowed {
			store.Followings(r).Remove(&batch, link)
		}
	}
	batch.Store()
	return result(nil, store.Lapses(h)), nil
}

func (v *survey) keepFollowing(p *pull.Pull, f model.Following) {
	v.followedIn(p.Repository)[p.Link()] = f
	var batch host.Batch
	store.Followings(p.Repository).Put(&batch, p.Link(), f)
	batch.Store()
}

// budgetOf also records the rounds that are new. It is nil if nobody follows p.
func (v *survey) budgetOf(p *pull.Pull) *readiness.Budget {
	f, isFollowed := v.followedIn(p.Repository)[p.Link()]
	if !isFollowed {
		return nil
	}
	known := len(f.Since)
	for _, commit := range commitsOf(p.Discussion.Rounds()) {
		isIt := func(other string) bool { return turns.IsSameCommit(commit, other) }
		if !slices.ContainsFunc(f.Before, isIt) && !slices.ContainsFunc(f.Since, isIt) {
			f.Since = append(f.Since, commit)
		}
	}
	if len(f.Since) > known {
		v.keepFollowing(p, f)
	}
	return &readiness.Budget{Rounds: len(f.Since), MaxRounds: f.MaxRounds}
}

func commitsOf(rounds []turns.Round) (commits []string) {
	for _, round := range rounds {
		commits = append(commits, round.Commit)
	}
	return commits
}

func findingsIn(rounds []turns.Round) (counts []int) {
	for _, round := range rounds {
		counts = append(counts, round.Findings)
	}
	return counts
}

// remarksOn says why a wish has had no effect, or will not last.
func (v *survey) remarksOn(wish followingWish, j readiness.Judgement) (n notes.Notes) {
	d := v.Host.Door
	isFollowed := j.Facts.Pull != nil && j.Facts.Pull.Budget != nil
	switch {
	case wish.ends && j.State == readiness.Unknown && len(store.Lapses(v.Host).Sentences) == 0:
		n.Say("Any following has ended all the same.")
	case wish.begins && !isFollowed && j.State == readiness.Unknown:
		n.Say("Following has not begun, as the pull request could not be read; pass %s again.", d.Input("follow"))
	case wish.begins && !isFollowed:
		n.Say("Following has not begun, as there is no open pull request.")
	case wish.maxRounds > 0 && !isFollowed:
		n.Say("%s has no effect without %s.", d.Input("maxRounds"), d.Input("follow"))
	}
	if wish != (followingWish{}) || isFollowed {
		n.Include(store.Lapses(v.Host))
	}
	return n
}

// roundsOf may ask git, but not GitHub.
func roundsOf(p *pull.Pull) *readiness.Rounds {
	all := p.Discussion.Rounds()
	rounds := &readiness.Rounds{Findings: findingsIn(all)}
	rounds.Lines.Value, rounds.Lines.IsWhole = p.Size()
	if len(all) > 0 {
		rounds.FirstLines.Value, rounds.FirstLines.IsWhole = p.SizeAt(all[0].Commit)
	}
	return rounds
}
