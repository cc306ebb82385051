package github

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/workspace"
)

// The host of `git@github-work:acme/private.git` means something only to ssh. gh asks ssh about it, but tells us the
// result only for the repository that it takes as the base. Any other such remote stays unasked, and a note says so.

var otherForges = []string{"gitlab", "bitbucket", "codeberg", "gitea", "gitee", "forgejo", "sr.ht", "dev.azure.com", "visualstudio.com", "heroku", "huggingface", "hf.co", "launchpad", "sourceforge"}

func isOtherForge(hostname string) bool {
	return !strings.Contains(hostname, "github") && slices.ContainsFunc(otherForges, func(name string) bool { return strings.Contains(hostname, name) })
}

func (r Repo) hasPathOf(other Repo) bool {
	return strings.EqualFold(r.Owner, other.Owner) && strings.EqualFold(r.Name, other.Name)
}

// baseRepository asks gh, which picks among the remotes on hosts that it knows.
func baseRepository(w *workspace.Workspace, dir string) (Repo, error) {
	out, err := w.Host.Gh(host.Command{Dir: dir, Args: []string{"repo", "view", "--json", "url"}})
	if err != nil || out.ExitCode != 0 {
		return Repo{}, processProblem(login{variable: loginTo(dotCom, w.TokenVariables).variable, isMCP: w.Door.IsMCP()}, out, err)
	}
	view, _ := rawjson.Parse(out.Stdout)
	base, _, ok := parseRemote(view.Get("url").Str)
	if !ok {
		return Repo{}, lackOf("the repository's address")
	}
	return base, nil
}

// resolveFirst returns the host that the first remote's alias stands for, or "". It costs a request, so the answer is kept for the day.
func resolveFirst(w *workspace.Workspace, r *git.Repository, all []remote) string {
	var known struct {
		Day  string `json:"day"`
		Host string `json:"host"`
	}
	key, today := "alias:"+all[0].Host, w.Now.UTC().Format(time.DateOnly)
	if r.Cache(cacheTable).Get(key, &known) && known.Day == today {
		return known.Host
	}
	base, err := baseRepository(w, r.Root)
	if err != nil {
		return ""
	}
	known.Day, known.Host = today, ""
	if base.hasPathOf(all[0].Repo) {
		known.Host = base.Host
	}
	r.Cache(cacheTable).Put(key, known)
	return known.Host
}

// noteUnasked lists the remotes that may hold the pull request, but are not on the host that is asked.
func (c *checkout) noteUnasked(w *workspace.Workspace, all []remote, overSSH map[string]bool) {
	for _, other := range all {
		_, isAsked := c.remoteNamed(other.Called)
		isListed := slices.ContainsFunc(c.unasked, func(u remote) bool { return u.Called == other.Called })
		if isAsked || isListed || isOtherForge(other.Host) {
			continue
		}
		mayHoldPull := overSSH[other.Host] && !slices.ContainsFunc(c.repos(), other.hasPathOf)
		if isKnownHost(w, c.Root, other.Host) {
			// A company's copy often has its public source as a side remote.
			mayHoldPull = slices.Contains([]string{c.Upstream, c.PushRemote, "origin"}, other.Called)
		}
		if mayHoldPull {
			c.unasked = append(c.unasked, other)
		}
	}
}

// unaskedRemotes names the remotes that were passed over and may hold the pull request, or returns nil.
func (c *checkout) unaskedRemotes() error {
	var names []string
	for _, u := range c.unasked {
		names = append(names, fmt.Sprintf("%s (%s:%s/%s)", notes.Quote(u.Called), u.Host, u.Owner, u.Name))
	}
	if len(names) == 0 {
		return nil
	}
	return fmt.Errorf("the remote %s was not asked, as its host is not known to be %s; pass the pull request's URL as `pr`, or choose that remote with `gh repo set-default`",
		notes.List(names), c.client.hostname)
}

// sayDoubts tells why the pull request that was found may not be the one wanted.
func (c *checkout) sayDoubts(n *notes.Notes) {
	if c.remark != "" {
		n.Say("%s", c.remark)
	}
	if err := c.unaskedRemotes(); err != nil {
		n.Say("This may not be the pull request that you want, because %v.", err)
	}
}
