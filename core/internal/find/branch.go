package find

import (
	"fmt"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/github/gh"
)

const lastReadKey = "lastRead"

// lastRead is what a repository's last read found.
type lastRead struct {
	Branch string    `json:"branch"`
	Setup  setup     `json:"setup"`
	Pull   model.Ref `json:"pull"`

	HeadStarts []headStart `json:"headStarts,omitempty"`
}

// OfBranch finds the pull request of r's branch, or returns nil, nil and says in n that there is none.
//
// It needs one request when the branch still has the pull request that it had last time, and two otherwise. That one
// request leaves before git has confirmed the remotes, and asks again which pull request is the branch's. Its answer
// is used only if both are as they were, so it is never stale.
func (f *Finder) OfBranch(r *git.Repository, rider Rider, n *notes.Notes) (*Found, error) {
	var last lastRead
	isRepeat := r.Cache(cacheTable).Get(lastReadKey, &last) && last.Branch == r.Branch && len(last.Setup.Remotes) > 0
	isEarly := isRepeat && f.mayAsk(r, last.Setup.Remotes[0].Host)
	repeat := func() gh.Result {
		s := f.checkoutWith(r, last.Setup).search(0)
		return s.client.Query(searchQuery, s.with(rider, last.Pull))
	}

	var answer gh.Result
	var c *checkout
	var err error
	f.session.Host.Parallel(
		func() {
			if isEarly {
				answer = repeat()
			}
		},
		func() {
			c, err = f.openCheckout(r)
			if err == nil {
				r.Head() // for choose, while there is time
			}
		},
	)
	if err != nil {
		if isRepeat && IsForeign(err) {
			r.Cache(cacheTable).Put(lastReadKey, lastRead{}) // or every read would ask the former remote
		}
		return nil, err
	}

	s := c.search(0)
	isRepeat = isRepeat && c.setup.equals(last.Setup)
	if !isRepeat {
		answer = c.client.Query(searchQuery, s.selection)
	} else if !isEarly {
		answer = repeat()
	}
	chosen, err := s.choose(answer)
	if err != nil {
		return nil, err
	}
	if chosen == nil {
		return nil, c.explainNone(n)
	}
	c.sayDoubts(n)

	isNew := !isRepeat || chosen.Ref != last.Pull
	if isNew {
		last = lastRead{Branch: r.Branch, Setup: c.setup, Pull: chosen.Ref}
	}
	hasNewHeadStart := f.leaveHeadStart(&last, r, rider)
	if isNew || hasNewHeadStart {
		r.Cache(cacheTable).Put(lastReadKey, last)
	}
	found := &Found{Ref: chosen.Ref, Repository: r, Client: c.client, Answer: answer}
	if isNew {
		found = ask(c.client, r, chosen.Ref, rider)
	}
	found.remotes = c.Remotes
	return found, nil
}

// ExpectsPull reports whether r's branch had a pull request when it was last read.
func (f *Finder) ExpectsPull(r *git.Repository) bool {
	var last lastRead
	return r.Cache(cacheTable).Get(lastReadKey, &last) && last.Branch == r.Branch && last.Pull.Number != 0
}

// explainNone returns an error unless it is certain that the checkout has no pull request.
func (c *checkout) explainNone(n *notes.Notes) error {
	door := c.client.Host.Door
	switch {
	case len(c.unasked) > 0:
		return fmt.Errorf("none was found, but %w", c.unaskedRemotes())
	case c.Branch == "":
		return fmt.Errorf("HEAD is detached and no pull request has this commit; %scheck out a branch",
			door.Advice("pass %s, or ", door.Input("pr")))
	}
	n.Say("There is no pull request for the branch %s%s%s.",
		c.Branch, c.finder.Where(c.Repository), door.Advice("; pass %s to read another", door.Input("pr")))
	c.sayDoubts(n)
	return nil
}
