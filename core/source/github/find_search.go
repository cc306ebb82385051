package github

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

const searchQuery = "FindPull"

// search is a way to look for a pull request.
type search struct {
	*checkout
	number int // look for this number, not for the branch
}

func (c *checkout) search(number int) search {
	// `gh pr checkout` makes a fork's branch track refs/pull/N/head.
	if rest, ok := strings.CutPrefix(c.Merge, "refs/pull/"); ok && number == 0 {
		if ref, isNumber := gh.ParseRef(strings.TrimSuffix(rest, "/head")); isNumber {
			number = ref.Number
		}
	}
	return search{c, number}
}

// run returns nil, nil if there is no such pull request.
func (s search) run() (*candidate, error) {
	return s.choose(s.client.Query(searchQuery, s.variables()))
}

// with adds to the search the parts that the caller wants of the pull request that it will probably find.
func (s search) with(parts gh.Variables, expected model.Ref) gh.Variables {
	return s.variables().With(parts).With(variablesOf(expected)).With(gh.Variables{"withPull": true})
}

// names lists what the branch may be called on GitHub, likeliest first.
func (s search) names() []string {
	upstream, isBranch := strings.CutPrefix(s.Merge, "refs/heads/")
	_, isOnGitHub := s.remoteNamed(s.Upstream)
	if isBranch && isOnGitHub && upstream != s.Branch {
		return []string{upstream, s.Branch}
	}
	return []string{s.Branch}
}

func (s search) variables() gh.Variables {
	var owners, names gh.Each
	for _, repo := range s.repos() {
		owners, names = append(owners, repo.Owner), append(names, repo.Name)
	}
	remotes := gh.Variables{"remoteOwner": owners, "remoteName": names}
	switch {
	case s.number != 0:
		return remotes.With(gh.Variables{"byNumber": true, "wanted": s.number})
	case s.Branch == "":
		return remotes.With(gh.Variables{"byCommit": true, "head": s.Head()})
	}
	var refs gh.Each
	for _, branch := range s.names() {
		refs = append(refs, "refs/heads/"+branch)
	}
	return remotes.With(gh.Variables{"branch": gh.Each(s.names()), "ref": refs, "withUpstream": len(refs) > 1, "upstream": s.names()[0]})
}
