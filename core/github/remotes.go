package github

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/workspace"
)

var errNoRemote = errors.New("the repository has no git remote on GitHub; add one with `git remote add origin <url>`")

// isForeign reports whether err only says that a repository has nothing to do with GitHub.
func isForeign(err error) bool {
	var p *problem
	return errors.Is(err, errNoRemote) || errors.As(err, &p) && p.isForeign
}

// remote is a git remote on a GitHub host.
type remote struct {
	Repo
	Called string `json:"called"`
}

// setup is what git's configuration says about a branch and GitHub.
type setup struct {
	Remotes    []remote `json:"remotes"` // all on one host, likeliest base repository first
	Upstream   string   `json:"upstream"`
	Merge      string   `json:"merge"`
	PushRemote string   `json:"pushRemote"`
}

func (s setup) equals(other setup) bool {
	return slices.Equal(s.Remotes, other.Remotes) && s.Upstream == other.Upstream && s.Merge == other.Merge && s.PushRemote == other.PushRemote
}

func (s setup) of(w *workspace.Workspace, r *git.Repository) *checkout {
	return &checkout{Repository: r, setup: s, client: newClient(w, r, s.Remotes[0].Host)}
}

// checkout is a repository as GitHub would know it.
type checkout struct {
	*git.Repository
	setup
	client  *client
	unasked []remote
	remark  string // what the last search found to say about the upstream
}

// HasRepository reports whether any of the window's repositories has a remote on a GitHub host that gh knows.
func HasRepository(w *workspace.Workspace) bool {
	return slices.ContainsFunc(w.Repositories, func(r *git.Repository) bool { _, err := openCheckout(w, r); return err == nil })
}

func openCheckout(w *workspace.Workspace, r *git.Repository) (*checkout, error) {
	tracking, err := r.Tracking()
	if err != nil {
		return nil, err
	}
	s := setup{Upstream: tracking.Upstream, Merge: tracking.Merge, PushRemote: tracking.PushRemote}
	var all []remote
	aliases := map[string]bool{}
	for _, named := range tracking.Remotes {
		for _, url := range named.URLs {
			if repo, isSSH, ok := parseRemote(url); ok && !slices.Contains(all, remote{repo, named.Name}) {
				all = append(all, remote{repo, named.Name})
				aliases[repo.Host] = aliases[repo.Host] || isSSH
			}
		}
	}
	if len(all) == 0 {
		return nil, errNoRemote
	}

	spelled, hostname, err := chooseHost(w, r, all, aliases)
	if err != nil {
		return nil, err
	}
	for _, candidate := range all {
		if candidate.Host == spelled || candidate.Host == hostname {
			candidate.Host = hostname
			s.Remotes = append(s.Remotes, candidate)
		}
	}
	c := s.of(w, r)
	c.noteUnasked(w, all, aliases)
	return c, nil
}

// chooseHost returns the GitHub host, as the remotes spell it and as it really is.
func chooseHost(w *workspace.Workspace, r *git.Repository, all []remote, maybeAlias map[string]bool) (spelled, hostname string, err error) {
	for i, candidate := range all {
		if !w.Host.Memory.Recall("host:"+candidate.Host, &hostname) {
			if hostname = candidate.Host; !isKnownHost(w, r.Root, hostname) {
				continue
			}
		}
		if first := all[0]; i > 0 && maybeAlias[first.Host] && !isOtherForge(first.Host) && !first.hasPathOf(candidate.Repo) {
			if resolved := resolveFirst(w, r, all); resolved != "" {
				return first.Host, resolved, nil
			}
		}
		return candidate.Host, hostname, nil
	}

	// gh knows more than its configuration shows: it reads SSH aliases, for one.
	base, err := baseRepository(w, r.Root)
	if err != nil {
		return "", "", err
	}
	i := max(slices.IndexFunc(all, func(other remote) bool { return other.hasPathOf(base) }), 0)
	if spelled, hostname = all[i].Host, all[i].Host; maybeAlias[spelled] {
		hostname = base.Host
	}
	w.Host.Memory.Remember("host:"+spelled, hostname)
	return spelled, hostname, nil
}

// isKnownHost guards every --hostname: gh would send an Enterprise token from the environment to any host it is given.
func isKnownHost(w *workspace.Workspace, dir, hostname string) bool {
	if hostname == dotCom || strings.EqualFold(hostname, w.GhHost) {
		return true
	}
	out, err := w.Host.Gh(host.Command{Dir: dir, Args: []string{"config", "get", "user", "--host", hostname}})
	if err != nil || out.ExitCode != 0 || strings.TrimSpace(out.Stdout) == "" {
		return false
	}
	w.Host.Memory.Remember("host:"+hostname, hostname)
	return true
}

// mayAsk guards a host whose name comes from the cache, which any program can write.
func mayAsk(w *workspace.Workspace, r *git.Repository, hostname string) bool {
	var confirmed string
	return w.Host.Memory.Recall("host:"+hostname, &confirmed) && confirmed == hostname || isKnownHost(w, r.Root, hostname)
}

// isHostOf reports whether r's remotes lead to hostname. Behind an SSH alias, only they may vouch for it.
func isHostOf(w *workspace.Workspace, r *git.Repository, hostname string) bool {
	c, err := openCheckout(w, r)
	return err == nil && c.client.hostname == hostname
}

func (c *checkout) remoteNamed(name string) (remote, bool) {
	i := slices.IndexFunc(c.Remotes, func(r remote) bool { return r.Called == name })
	if i < 0 {
		return remote{}, false
	}
	return c.Remotes[i], true
}

// repos lists the distinct repositories among the remotes.
func (c *checkout) repos() []Repo {
	const most = 10 // a maintainer can have a remote for every contributor
	var repos []Repo
	for _, r := range c.Remotes {
		isOwn := r.Called == c.Upstream || r.Called == c.PushRemote
		if (len(repos) < most || isOwn) && !slices.ContainsFunc(repos, r.is) {
			repos = append(repos, r.Repo)
		}
	}
	return repos
}
