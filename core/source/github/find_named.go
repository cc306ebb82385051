package github

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
)

// lastNumberKey holds the pull request that was last named by its number, so that naming it again costs no search.
const lastNumberKey = "lastNumber"

// findNamed completes ref, and finds the repository whose files its comments are about. The workspace must have one.
// The notes say why a number may have led to another pull request than the one meant.
func (s *Source) findNamed(ref model.Ref, parts gh.Variables) (_ *found, doubts note.List, err error) {
	var checkouts []*checkout
	var failure error
	for _, r := range s.workspace.Repositories {
		c, err := s.openCheckout(r)
		if err == nil {
			checkouts = append(checkouts, c)
		}
		failure = cmp.Or(failure, err)
	}

	var c *checkout
	if ref.Host != "" {
		c, err = s.checkoutOfURL(checkouts, ref)
	} else {
		c, ref, err = withNumber(checkouts, ref.Number, failure)
		if err == nil {
			c.sayDoubts(&doubts)
		}
	}
	if err != nil {
		return nil, doubts, err
	}
	first := ask(c.client, c.Repository, ref, parts)
	first.remotes = c.Remotes
	first.checkout = func() *checkout { return c }
	return first, doubts, nil
}

// withNumber returns failure if no checkout has the pull request, and nothing worse has happened.
func withNumber(checkouts []*checkout, number int, failure error) (*checkout, model.Ref, error) {
	for _, c := range checkouts {
		var last lastRead
		c.Table(cacheTable).Get(lastNumberKey, &last)
		isSameCheckout := last.Branch == c.Branch && last.Setup.equals(c.setup) && last.Pull.Host == c.client.Hostname
		if last.Pull.Number == number && isSameCheckout {
			return c, last.Pull, nil
		}
		chosen, err := c.search(number).run()
		if chosen != nil {
			c.Table(cacheTable).Put(lastNumberKey, lastRead{Branch: c.Branch, Setup: c.setup, Pull: chosen.Ref})
			return c, chosen.Ref, nil
		}
		if err != nil && len(c.unasked) > 0 {
			err = c.unaskedRemotes(err)
		}
		failure = cmp.Or(err, failure)
	}
	return nil, model.Ref{}, cmp.Or(failure, error(fault.NoSuchNumber))
}

func (s *Source) checkoutOfURL(checkouts []*checkout, ref model.Ref) (*checkout, error) {
	isFork := func(r model.Repo) bool { return r.Host == ref.Host && strings.EqualFold(r.Name, ref.Name) }
	for _, matches := range []func(model.Repo) bool{ref.Is, isFork} {
		for _, c := range checkouts {
			if slices.ContainsFunc(c.repos(), matches) {
				return c, nil
			}
		}
	}
	if len(s.workspace.Repositories) > 1 {
		if c := checkoutOfRenamed(checkouts, ref); c != nil {
			return c, nil
		}
	}
	r := s.workspace.Repositories[0]
	if !s.isKnownHost(r, ref.Host) {
		return nil, fault.NoLoginToHost.Of(ref.Host)
	}
	return &checkout{Repository: r, source: s, client: s.client(r, ref.Host)}, nil
}

// checkoutOfRenamed finds the checkout whose remote spells ref's repository with an older or a newer name, or returns nil.
func checkoutOfRenamed(checkouts []*checkout, ref model.Ref) *checkout {
	var now model.Ref
	for _, c := range checkouts {
		if c.client.Hostname != ref.Host {
			continue
		}
		if now.Number == 0 {
			now = renamed(ref, c.client.Query("Name", variablesOf(ref)))
		}
		if chosen, _ := c.search(ref.Number).run(); chosen != nil && chosen.Is(now.Repo) {
			return c
		}
	}
	return nil
}
