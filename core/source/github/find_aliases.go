package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

// The host of `git@github-work:acme/private.git` means something only to ssh. gh asks ssh about it, but tells us the
// result only for the repository that it takes as the base. Any other such remote stays unasked, and a note says so.

var otherForges = []string{
	"gitlab", "bitbucket", "codeberg", "gitea", "gitee", "forgejo", "sr.ht", "dev.azure.com", "visualstudio.com", "heroku",
	"huggingface", "hf.co", "launchpad", "sourceforge",
}

func isOtherForge(hostname string) bool {
	isNamed := slices.ContainsFunc(otherForges, func(name string) bool { return strings.Contains(hostname, name) })
	return isNamed && !strings.Contains(hostname, "github")
}

// resolveAlias returns the host that a remote's alias stands for, or "". It costs a request, so the answer is kept for the day.
func (s *Source) resolveAlias(r *git.Repository, aliased model.Remote) string {
	var known struct {
		Day  string `json:"day"`
		Host string `json:"host"`
	}
	key, today := "alias:"+aliased.Host, s.session.Today()
	if r.Table(cacheTable).Get(key, &known) && known.Day == today {
		return known.Host
	}
	base, err := s.session.BaseRepository(r.Root)
	if err != nil {
		return ""
	}
	known.Day, known.Host = today, ""
	if base.HasPathOf(aliased.Repo) {
		known.Host = base.Host
	}
	r.Table(cacheTable).Put(key, known)
	return known.Host
}

// noteUnasked lists the remotes that may hold the pull request, but are not on the host that is asked.
func (c *checkout) noteUnasked(all []model.Remote, overSSH map[string]bool) {
	for _, other := range all {
		_, isAsked := c.remoteNamed(other.Called)
		isListed := slices.ContainsFunc(c.unasked, func(u model.Remote) bool { return u.Called == other.Called })
		if isAsked || isListed || isOtherForge(other.Host) {
			continue
		}
		mayHoldPull := overSSH[other.Host] && !slices.ContainsFunc(c.repos(), other.HasPathOf)
		if c.source.isKnownHost(c.Repository, other.Host) {
			// A company's copy often has its public source as a side remote.
			mayHoldPull = slices.Contains([]string{c.Upstream, c.PushRemote, "origin"}, other.Called)
		}
		if mayHoldPull {
			c.unasked = append(c.unasked, other)
		}
	}
}

func (c *checkout) unaskedRemotes(after error) error {
	return &fault.UnaskedRemotes{Host: c.client.Hostname, Remotes: c.unasked, After: after}
}

// sayDoubts tells why the pull request that was found may not be the one wanted.
func (c *checkout) sayDoubts(n *note.List) {
	if c.remark != nil {
		n.Add(c.remark)
	}
	if len(c.unasked) > 0 {
		n.Add(note.MayBeOtherPull{Why: c.unaskedRemotes(nil)})
	}
}
