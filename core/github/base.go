package github

import (
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/workspace"
)

// BaseRefs lists the local names that the base of r's open pull request may have, best first.
// It is empty if there is no such pull request.
func BaseRefs(w *workspace.Workspace, r *git.Repository) ([]string, error) {
	c, err := openCheckout(w, r)
	if err == errNoRemote {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	s := c.search(0)
	found, err := s.choose(c.client.query("FindPull", s.selection))
	if found == nil || found.node.Get("state").Str != "OPEN" {
		return nil, err
	}

	name := found.node.Get("baseRefName").Str
	var ofBase, ofOthers []string
	for _, remote := range c.Remotes {
		if ref := "refs/remotes/" + remote.Called + "/" + name; remote.is(found.Repo) {
			ofBase = append(ofBase, ref)
		} else {
			ofOthers = append(ofOthers, ref)
		}
	}
	if commit := only(found.node.Get("baseRefOid").Str, hexDigits); commit != "" {
		ofBase = append(ofBase, commit)
	}
	return append(append(ofBase, ofOthers...), "refs/heads/"+name), nil
}
