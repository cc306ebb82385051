package github

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// candidate is a pull request that may be the one wanted.
type candidate struct {
	model.Ref
	isOpen, byViewer        bool
	branch, head, headOwner string
	base, baseCommit        string
	defaultBranch           string
}

func (c candidate) isFromFork() bool { return !strings.EqualFold(c.headOwner, c.Owner) }

// candidatesUnder gathers every pull request under node.
func (s search) candidatesUnder(node gjson.Result) (found []candidate) {
	if !node.IsObject() || node.Get("number").Type != gjson.Number {
		node.ForEach(func(_, child gjson.Result) bool {
			if child.Type == gjson.JSON {
				found = append(found, s.candidatesUnder(child)...)
			}
			return true
		})
		return found
	}
	f := node.Map()
	owner, name, _ := strings.Cut(f["repository"].Get("nameWithOwner").Str, "/")
	if !gh.IsName(owner) || !gh.IsName(name) {
		return nil
	}
	return []candidate{{
		Ref:    model.Ref{Repo: model.Repo{Host: s.client.Hostname, Owner: owner, Name: name}, Number: int(f["number"].Int())},
		isOpen: f["state"].Str == "OPEN", byViewer: f["viewerDidAuthor"].Bool(),
		branch: f["headRefName"].Str, head: f["headRefOid"].Str, headOwner: f["headRepositoryOwner"].Get("login").Str,
		base: f["baseRefName"].Str, baseCommit: gh.Commit(f["baseRefOid"].Str),
		defaultBranch: f["repository"].Get("defaultBranchRef.name").Str,
	}}
}

// choose picks the pull request from an answer to the search. It returns nil, nil if there is none.
func (s search) choose(answer gh.Result) (*candidate, error) {
	var found []candidate
	var failure *fault.GitHub
	owners := map[string]string{} // as a remote spells it, to as GitHub does now
	for i, repo := range s.repos() {
		node := answer.Data.Get(gh.Indexed("remote", i))
		if node.IsObject() {
			owners[strings.ToLower(repo.Owner)] = node.Get("owner.login").Str
			found = append(found, s.candidatesUnder(node)...)
		}
		p := answer.ProblemWith(gh.Indexed("remote", i))
		if p != nil && (failure == nil || p.Cause == fault.Gap || failure.Cause == fault.NotFound && p.Cause != fault.NotFound) {
			failure = p
		}
	}
	if failure != nil && failure.Cause == fault.Gap {
		return nil, failure
	}

	found = slices.DeleteFunc(found, func(c candidate) bool {
		_, fits := s.rank(c, owners)
		return !fits
	})
	best := s.bestOf(s.withoutBase(found, answer), owners)
	if failure == nil {
		return best, nil
	}
	// After a passing failure, a closed pull request may only be all that was left of the answer.
	if best != nil && (failure.IsRefusal() || best.isOpen || s.number != 0) {
		return best, nil
	}
	return nil, failure
}

func (s search) bestOf(candidates []candidate, owners map[string]string) (best *candidate) {
	var bestRank []bool
	for _, c := range candidates {
		rank, _ := s.rank(c, owners)
		isNewerTwin := best != nil && s.number == 0 && slices.Equal(rank, bestRank) && c.Repo == best.Repo && c.Number > best.Number
		if best == nil || outranks(rank, bestRank) || isNewerTwin {
			best, bestRank = &c, rank
		}
	}
	return best
}

// rank says whether c can be the one wanted, and lists what speaks for it, weightiest first.
func (s search) rank(c candidate, owners map[string]string) (rank []bool, fits bool) {
	atHead := s.Head() != "" && c.head == s.Head()
	switch {
	case s.number != 0:
		upstream, _ := s.remoteNamed(s.Upstream)
		isTracked := strings.HasPrefix(s.Merge, "refs/pull/") && upstream.Is(c.Repo)
		return []bool{isTracked, c.branch == s.Branch}, true
	case s.Branch == "":
		// Any commit on the default branch belongs to the merged pull request that brought it in.
		return []bool{c.isOpen, atHead}, c.isOpen || atHead
	}

	isFrom := func(remoteName string) bool {
		r, ok := s.remoteNamed(remoteName)
		return ok && c.headOwner != "" && strings.EqualFold(owners[strings.ToLower(r.Owner)], c.headOwner)
	}
	hasLikeliestName := c.branch == s.names()[0]
	isTracked := isFrom(s.PushRemote) || hasLikeliestName && isFrom(s.Upstream)
	fits = isTracked || atHead || c.byViewer || slices.ContainsFunc(s.Remotes, func(r model.Remote) bool { return isFrom(r.Called) })
	if c.branch == c.defaultBranch {
		// Branches track the default branch without being it, and everybody's fork has one of that name.
		fits = c.isOpen && isTracked && (c.branch == s.Branch || c.isFromFork() && (atHead || !c.byViewer))
	}
	return []bool{c.isOpen, atHead, isTracked, hasLikeliestName}, fits && slices.Contains(s.names(), c.branch)
}

func outranks(a, b []bool) bool {
	for i := range a {
		if a[i] != b[i] {
			return a[i]
		}
	}
	return false
}
