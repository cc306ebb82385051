package github

import (
	"errors"
	"fmt"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/workspace"
)

const lastReadKey = "lastRead"

// lastRead is what a repository's last read found.
type lastRead struct {
	Branch string `json:"branch"`
	Setup  setup  `json:"setup"`
	Pull   Ref    `json:"pull"`

	HeadStarts []headStart `json:"headStarts,omitempty"`
}

// readOfBranch needs one request when the branch still has the pull request that it had last time, and two otherwise.
// That one request leaves before git has confirmed the remotes, and asks again which pull request is the
// branch's. Its answer is used only if both are as they were, so it is never stale.
func readOfBranch(w *workspace.Workspace, r *git.Repository, more rider, n *notes.Notes) (*Pull, error) {
	var last lastRead
	var reply result
	var c *checkout
	var err error
	isRepeat := r.Cache(cacheTable).Get(lastReadKey, &last) && last.Branch == r.Branch && len(last.Setup.Remotes) > 0
	repeat := func() {
		s := last.Setup.of(w, r).search(0)
		reply = s.client.query(repeatQuery, s.repeat(last.Pull, more))
	}
	isEarly := isRepeat && mayAsk(w, r, last.Setup.Remotes[0].Host)
	w.Host.Parallel(
		func() {
			if isEarly {
				repeat()
			}
		},
		func() {
			if c, err = openCheckout(w, r); err == nil {
				r.Head() // for choose, while there is time
			}
		},
	)
	if err != nil {
		if isRepeat && isForeign(err) {
			r.Cache(cacheTable).Put(lastReadKey, lastRead{}) // or every read would ask the former remote
		}
		return nil, err
	}
	s := c.search(0)
	if isRepeat = isRepeat && c.setup.equals(last.Setup); !isRepeat {
		reply = c.client.query("FindPull", s.selection)
	} else if !isEarly {
		repeat()
	}
	found, err := s.choose(reply)
	switch {
	case err != nil:
		return nil, err
	case found == nil && len(c.unasked) > 0:
		return nil, fmt.Errorf("none was found, but %w", c.unaskedRemotes())
	case found == nil && r.Branch == "":
		return nil, errors.New("HEAD is detached and no pull request has this commit; pass `pr` (--pr on the command line), or check out a branch")
	case found == nil:
		n.Say("There is no pull request for the branch %s%s; pass `pr` to read another.", r.Branch, where(w, r))
		c.sayDoubts(n)
		return nil, nil
	}
	c.sayDoubts(n)
	isNew := !isRepeat || found.Ref != last.Pull
	if isNew {
		last = lastRead{Branch: r.Branch, Setup: c.setup, Pull: found.Ref}
	}
	if last.leaveHeadStart(w, c, more) || isNew {
		r.Cache(cacheTable).Put(lastReadKey, last)
	}
	if isNew {
		reply = c.client.queryPull(found.Ref, more)
	}
	return readPull(c.client, r, found.Ref, reply, n)
}
