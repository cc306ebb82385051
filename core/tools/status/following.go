package status

import (
	"fmt"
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

// grant reports whether the wish is dealt with, so that the later looks of a wait do not undo what someone else has asked since.
func grant(v *tools.Survey, wish following.Wish, ref *model.Ref) (isDone bool) {
	if wish.Ends {
		v.EndFollowings(model.Unfollowed, func(r *git.Repository, link string, f *model.Following) bool {
			wasRead := slices.ContainsFunc(v.Pulls, func(p *tools.Pull) bool { return p.Link() == link })
			return wasRead || ref == nil && f.Worktree == r.Root || ref != nil && len(v.Pulls) == 0 && mayName(*ref, link)
		})
	}
	if wish.Ends || wish == (following.Wish{}) {
		return true
	}
	for _, p := range v.Pulls {
		by := following.Asker{Worktree: p.Clone.Root, Branch: p.Clone.Branch, Conversations: v.Options.Conversations}
		if f := wish.Grant(v.Followed(p.Journal)[p.Link()], p.Discussion, by, v.Now); f != nil {
			v.KeepFollowing(p, f)
		}
	}
	return !v.Notes.HasFailure()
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
