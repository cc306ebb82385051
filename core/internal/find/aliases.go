package find

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/notes"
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
func (f *Finder) resolveAlias(r *git.Repository, aliased remote) string {
	var known struct {
		Day  string `json:"day"`
		Host string `json:"host"`
	}
	key, today := "alias:"+aliased.Host, f.session.Today()
	if r.Cache(cacheTable).Get(key, &known) && known.Day == today {
		return known.Host
	}
	base, err := f.session.BaseRepository(r.Root)
	if err != nil {
		return ""
	}
	known.Day, known.Host = today, ""
	if base.HasPathOf(aliased.Repo) {
		known.Host = base.Host
	}
	r.Cache(cacheTable).Put(key, known)
	return known.Host
}

// noteUnasked lists the remotes that may hold the pull request, but are not on the host that is asked.
func (c *checkout) noteUnasked(all []remote, overSSH map[string]bool) {
	for _, other := range all {
		_, isAsked := c.remoteNamed(other.Called)
		isListed := slices.ContainsFunc(c.unasked, func(u remote) bool { return u.Called == other.Called })
		if isAsked || isListed || isOtherForge(other.Host) {
			continue
		}
		mayHoldPull := overSSH[other.Host] && !slices.ContainsFunc(c.repos(), other.HasPathOf)
		if c.finder.isKnownHost(c.Repository, other.Host) {
			// A company's copy often has its public source as a side remote.
			mayHoldPull = slices.Contains([]string{c.Upstream, c.PushRemote, "origin"}, other.Called)
		}
		if mayHoldPull {
			c.unasked = append(c.unasked, other)
		}
	}
}

// unaskedRemotes names the remotes that were passed over.
func (c *checkout) unaskedRemotes() error {
	var names []string
	for _, u := range c.unasked {
		names = append(names, fmt.Sprintf("%s (%s:%s/%s)", notes.Quote(u.Called), u.Host, u.Owner, u.Name))
	}
	door := c.client.Host.Door
	return fmt.Errorf("the remote %s was not asked, as its host is not known to be %s; %schoose that remote with `gh repo set-default`",
		notes.List(names), c.client.Hostname, door.Advice("pass the pull request's URL as %s, or ", door.Input("pr")))
}

// sayDoubts tells why the pull request that was found may not be the one wanted.
func (c *checkout) sayDoubts(n *notes.Notes) {
	if c.remark != "" {
		n.Say("%s", c.remark)
	}
	if len(c.unasked) > 0 {
		n.Say("This may not be the pull request that you want, because %v.", c.unaskedRemotes())
	}
}
