package find

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
)

// BaseRefs lists the local names that the base of r's open pull request may have, best first.
// It is empty if there is no such pull request.
func (f *Finder) BaseRefs(r *git.Repository) ([]string, error) {
	c, err := f.openCheckout(r)
	if err == errNoRemote {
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

// TrackingRefs lists the refs under which the clone may have a branch of the pull request's own repository.
func (found *Found) TrackingRefs(branch string) (refs []string) {
	for _, remote := range found.remotes {
		if remote.Is(found.Ref.Repo) && branch != "" && !strings.ContainsAny(remote.Called+branch, ": \r\n") {
			refs = append(refs, "refs/remotes/"+remote.Called+"/"+branch)
		}
	}
	return refs
}
