package github

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/workspace"
)

// lastNumberKey holds the pull request that was last named by its number, so that naming it again costs no search.
const lastNumberKey = "lastNumber"

// locate completes ref, and finds the checkout whose files its comments are about.
func locate(w *workspace.Workspace, ref Ref) (*checkout, Ref, error) {
	var checkouts []*checkout
	var failure error
	for _, r := range w.Repositories {
		if c, err := openCheckout(w, r); err == nil {
			checkouts = append(checkouts, c)
		} else if failure == nil {
			failure = err
		}
	}
	if ref.Host != "" {
		return locateURL(w, checkouts, ref)
	}
	for _, c := range checkouts {
		var last lastRead
		if c.Cache(cacheTable).Get(lastNumberKey, &last) && last.Pull.Number == ref.Number && last.Branch == c.Branch && last.Setup.equals(c.setup) && last.Pull.Host == c.client.hostname {
			return c, last.Pull, nil
		}
		s := c.search(ref.Number)
		found, err := s.choose(c.client.query("FindPull", s.selection))
		if found != nil {
			c.Cache(cacheTable).Put(lastNumberKey, lastRead{Branch: c.Branch, Setup: c.setup, Pull: found.Ref})
			return c, found.Ref, nil
		}
		if err != nil {
			failure = err
		}
		if unasked := c.unaskedRemotes(); unasked != nil && err != nil {
			failure = fmt.Errorf("%w. Also, %w", err, unasked)
		}
	}
	if failure == nil {
		failure = errors.New("no remote has a pull request with that number; check it, or pass the URL")
	}
	return nil, ref, failure
}

func locateURL(w *workspace.Workspace, checkouts []*checkout, ref Ref) (*checkout, Ref, error) {
	isFork := func(r Repo) bool { return r.Host == ref.Host && strings.EqualFold(r.Name, ref.Name) }
	for _, matches := range []func(Repo) bool{ref.is, isFork} {
		for _, c := range checkouts {
			if slices.ContainsFunc(c.repos(), matches) {
				return c, ref, nil
			}
		}
	}
	if len(w.Repositories) > 1 {
		if c := checkoutOfRenamed(checkouts, ref); c != nil {
			return c, ref, nil
		}
	}
	r := w.Repositories[0]
	if !isKnownHost(w, r.Root, ref.Host) {
		return nil, ref, fmt.Errorf("gh is not logged in to %s; run `%s`", ref.Host, loginCommand("login", ref.Host))
	}
	return &checkout{Repository: r, client: newClient(w, r, ref.Host)}, ref, nil
}
