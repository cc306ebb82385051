package github

import (
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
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

// findOfBranch finds the pull request of r's branch, or returns nil, nil and says in n that there is none.
//
// It needs one request when the branch still has the pull request that it had last time, and two otherwise. That one
// request leaves before git has confirmed the remotes, and asks again which pull request is the branch's. Its answer
// is used only if both are as they were, so it is never stale.
// Leaving early saves 7% of a repeat read of 50 threads in VS Code, at 150 ms a request.
func (s *Source) findOfBranch(r *git.Repository, parts gh.Variables, n *note.List) (*found, error) {
	var last lastRead
	isRepeat := r.Table(cacheTable).Get(lastReadKey, &last) && last.Branch == r.Branch && len(last.Setup.Remotes) > 0
	isEarly := isRepeat && s.mayAsk(r, last.Setup.Remotes[0].Host)
	repeat := func() gh.Result {
		again := s.checkoutWith(r, last.Setup).search(0)
		return again.client.Query(searchQuery, again.with(parts, last.Pull))
	}

	var answer gh.Result
	var c *checkout
	var err error
	s.session.Host.Parallel(
		func() {
			if isEarly {
				answer = repeat()
			}
		},
		func() {
			c, err = s.openCheckout(r)
			if err == nil {
				r.Head() // for choose, while there is time
			}
		},
	)
	if err != nil {
		if isRepeat && isForeign(err) {
			r.Table(cacheTable).Put(lastReadKey, lastRead{}) // or every read would ask the former remote
		}
		return nil, err
	}

	search := c.search(0)
	isRepeat = isRepeat && c.setup.equals(last.Setup)
	if !isRepeat {
		answer = c.client.Query(searchQuery, search.variables())
	} else if !isEarly {
		answer = repeat()
	}
	chosen, err := search.choose(answer)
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
	hasNewHeadStart := s.leaveHeadStart(&last, r, parts)
	if isNew || hasNewHeadStart {
		r.Table(cacheTable).Put(lastReadKey, last)
	}
	first := &found{ref: chosen.Ref, clone: r, client: c.client, answer: answer}
	if isNew {
		first = ask(c.client, r, chosen.Ref, parts)
	}
	first.remotes = c.Remotes
	return first, nil
}

// ExpectsPull reports whether r's branch had a pull request when it was last read.
func (s *Source) ExpectsPull(r *git.Repository) bool {
	var last lastRead
	return r.Table(cacheTable).Get(lastReadKey, &last) && last.Branch == r.Branch && last.Pull.Number != 0
}

// explainNone returns an error unless it is certain that the checkout has no pull request.
func (c *checkout) explainNone(n *note.List) error {
	switch {
	case len(c.unasked) > 0:
		return fault.NoneFound.Because(c.unaskedRemotes(nil))
	case c.Branch == "":
		return fault.DetachedWithoutPull
	}
	n.Add(note.NoPull{Branch: c.Branch, Folder: c.source.folderOf(c.Repository)})
	c.sayDoubts(n)
	return nil
}
