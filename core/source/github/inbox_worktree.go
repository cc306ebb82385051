package github

import (
	"fmt"
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// Worktree is the folder in which the pull request's branch is checked out, or "". head is the repository of that branch.
// It goes by git's configuration alone, as asking GitHub about each worktree would cost requests.
func (e *Entry) Worktree(head model.Repo) string {
	if e.checkout == nil {
		return ""
	}
	worktrees := e.host.worktrees(e.checkout.Repository)
	for _, fits := range []func(git.Worktree, model.Repo) bool{e.hasNumber, e.hasName, e.tracksBranch} {
		if i := slices.IndexFunc(worktrees, func(w git.Worktree) bool { return fits(w, head) }); i >= 0 {
			return worktrees[i].Root
		}
	}
	return ""
}

// hasNumber is how `gh pr checkout` leaves the branch of a fork that it may not push to.
func (e *Entry) hasNumber(w git.Worktree, _ model.Repo) bool {
	return w.Merge == fmt.Sprintf("refs/pull/%d/head", e.Number) && leadsTo(w, w.Upstream, e.Repo)
}

// hasName needs more than the name for a stranger's fork, which can have a "main" or a "fix" like anyone's.
func (e *Entry) hasName(w git.Worktree, head model.Repo) bool {
	isConnected := leadsTo(w, w.Upstream, head) || leadsTo(w, w.PushRemote, head)
	isLikely := (e.IsOwn || head.Is(e.Repo)) && !slices.Contains(longLivedNames, e.Branch)
	return w.Branch == e.Branch && (isConnected || isLikely)
}

// tracksBranch leaves out what only has the branch as its base: another pull request, or any branch made from "main".
func (e *Entry) tracksBranch(w git.Worktree, head model.Repo) bool {
	hasOwnPull := slices.ContainsFunc(e.host.entries, func(other *Entry) bool { return other.Branch == w.Branch })
	isBase := hasOwnPull || slices.Contains(longLivedNames, e.Branch) && (head.Is(e.Repo) || e.IsOwn)
	return w.Merge == "refs/heads/"+e.Branch && leadsTo(w, w.Upstream, head) && !isBase
}

// leadsTo ignores the host, which may be an alias.
func leadsTo(w git.Worktree, remote string, repo model.Repo) bool {
	return slices.ContainsFunc(w.Remotes, func(r git.Remote) bool {
		return r.Name == remote && slices.ContainsFunc(r.URLs, func(url string) bool {
			found, _, ok := gh.ParseRemote(url)
			return ok && found.HasPathOf(repo)
		})
	})
}
