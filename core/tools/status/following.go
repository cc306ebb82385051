package status

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/tools"
)

func parseWish(in *tools.Input) (wish following.Wish) {
	follows, isGiven := in.OptionalFlag("follow")
	wish.Begins, wish.Ends = follows, isGiven && !follows
	wish.MaxRounds = in.Count("maxRounds", 0)
	if wish.MaxRounds > following.MostMaxRounds {
		in.Reject("maxRounds", fmt.Sprint("at most ", following.MostMaxRounds))
	}
	return wish
}

// newTicket need not be secret. It must only be in no transcript yet.
func newTicket() string { return fmt.Sprintf("follow%016x", rand.Uint64()) }

// grant reports whether the wish is dealt with, so that the later looks of a wait do not undo what someone else has asked since.
func grant(v *tools.Survey, wish following.Wish, ref *model.Ref, ticket string) (begun []*tools.Pull, isDone bool) {
	if wish.Ends {
		v.EndFollowings(model.Unfollowed, func(r *git.Repository, link string, f *model.Following) bool {
			wasRead := slices.ContainsFunc(v.Pulls, func(p *tools.Pull) bool { return p.Link() == link })
			return wasRead || ref == nil && f.Worktree == r.Root || ref != nil && len(v.Pulls) == 0 && mayName(*ref, link)
		})
	}
	if wish.Ends || wish == (following.Wish{}) {
		return nil, true
	}
	for _, p := range v.Pulls {
		before := v.Followed(p.Journal)[p.Link()]
		if f := wish.Grant(before, p.Discussion, askingFor(p, ticket), v.Now); f != nil {
			v.KeepFollowing(p, f)
			if before == nil {
				begun = append(begun, p)
			}
		}
	}
	return begun, !v.Notes.HasFailure()
}

func askingFor(p *tools.Pull, ticket string) model.Asking {
	checkedOutAs := ""
	if p.IsCheckedOut() {
		checkedOutAs = p.Clone.Branch
	}
	return model.Asking{Ticket: ticket, Worktree: p.Clone.Root, Branch: p.Clone.Branch, Refs: following.RefsOf(p.PullRequest, checkedOutAs)}
}

// noteOldWaivers keeps the hook from sending an agent back for what was there before it began to follow p.
func noteOldWaivers(v *tools.Survey, p *tools.Pull, j readiness.Judgement) {
	if f := v.Followed(p.Journal)[p.Link()]; f != nil && len(following.NoteWaivers(f, j)) > 0 {
		v.KeepFollowing(p, f)
	}
}

// mayName reports whether ref, which can be a bare number, fits the pull request with this link.
func mayName(ref model.Ref, link string) bool {
	linked, _ := gh.ParseRef(link)
	return ref.Number == linked.Number && (ref.Repo == model.Repo{} || ref.Repo.Is(linked.Repo))
}

// remarksOn says why a wish has had no effect, or will not last.
func remarksOn(h *host.Host, wish following.Wish, j readiness.Judgement) note.List {
	lapses := store.Lapses(h)
	remarks := wish.Remarks(j, len(lapses) == 0)
	if wish != (following.Wish{}) || following.IsFollowed(j) {
		remarks.Add(lapses...)
	}
	return remarks
}

// Unfollow ends the following of the pull request with a link, and asks GitHub nothing. Its notes say if it could not.
func Unfollow(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	link := in.Text("link")
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	endFollowing(s, link, model.Unfollowed)
	return s.Result(nil, store.Lapses(h)), nil
}

func endFollowing(s *tools.Session, link string, how model.Ending) {
	s.EndFollowings(how, func(_ *git.Repository, followed string, _ *model.Following) bool { return followed == link })
}
