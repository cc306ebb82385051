package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// BaseRefs lists the local names that the base of r's open pull request may have, best first.
// It is empty if there is no such pull request.
func (s *Source) BaseRefs(r *git.Repository) ([]string, error) {
	c, err := s.openCheckout(r)
	if err == fault.NoRemote {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	chosen, err := c.search(0).run()
	if chosen == nil || !chosen.isOpen {
		return nil, err
	}

	var ofBase, ofOthers []string
	for _, remote := range c.Remotes {
		ref := "refs/remotes/" + remote.Called + "/" + chosen.base
		if remote.Is(chosen.Repo) {
			ofBase = append(ofBase, ref)
		} else {
			ofOthers = append(ofOthers, ref)
		}
	}
	if chosen.baseCommit != "" {
		ofBase = append(ofBase, chosen.baseCommit)
	}
	return slices.Concat(ofBase, ofOthers, []string{"refs/heads/" + chosen.base}), nil
}

// basesOf names commits of p's base, of which the clone may lack any. A ref may be ahead of what GitHub last compared
// with, and then holds what was merged here but is not pushed yet.
func (f *found) basesOf(p *model.PullRequest) (bases []string) {
	if p.Base.Tip != "" {
		bases = append(bases, p.Base.Tip)
	}
	for _, remote := range f.remotes {
		isFit := p.Base.Name != "" && !strings.ContainsAny(remote.Called+p.Base.Name, ": \r\n")
		if p.IsOpen() && remote.Is(f.ref.Repo) && isFit { // after a merge, the ref may hold the pull request itself
			bases = append(bases, "refs/remotes/"+remote.Called+"/"+p.Base.Name)
		}
	}
	return append(bases, p.Base.Parents...)
}

// PushRemote names the clone's remote that holds p's branch, or else gives that repository's URL. It is "" if the
// repository is gone. A URL from git's configuration would not do, as it can hold a token.
func (p *Pull) PushRemote() string {
	head := p.Standing.HeadRepository
	for _, remote := range p.remotes {
		if remote.Is(head) && gh.IsName(remote.Called) && remote.Called[0] != '-' {
			return remote.Called
		}
	}
	if head.Path() == "" {
		return ""
	}
	return "https://" + head.Host + "/" + head.Path() + ".git"
}
