package find

import (
	"errors"
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

var errNoRemote = errors.New("the repository has no git remote on GitHub; add one with `git remote add origin <url>`")

// IsForeign reports whether err only says that a repository has nothing to do with GitHub.
func IsForeign(err error) bool {
	var p *gh.Problem
	return errors.Is(err, errNoRemote) || errors.As(err, &p) && p.IsForeign
}

// remote is a git remote on a GitHub host.
type remote struct {
	model.Repo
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
	return slices.Equal(s.Remotes, other.Remotes) &&
		s.Upstream == other.Upstream && s.Merge == other.Merge && s.PushRemote == other.PushRemote
}

// checkout is a repository as GitHub would know it.
type checkout struct {
	*git.Repository
	setup
	finder  *Finder
	client  *gh.Client
	unasked []remote
	remark  string // what the last search found to say about the upstream
}

func (f *Finder) checkoutWith(r *git.Repository, s setup) *checkout {
	return &checkout{Repository: r, setup: s, finder: f, client: f.Client(r, s.Remotes[0].Host)}
}

// HasRepository reports whether any of the window's repositories has a remote on a GitHub host that gh knows.
func (f *Finder) HasRepository() bool {
	return slices.ContainsFunc(f.Workspace.Repositories, func(r *git.Repository) bool {
		_, err := f.openCheckout(r)
		return err == nil
	})
}

func (f *Finder) openCheckout(r *git.Repository) (*checkout, error) {
	tracking, err := r.Tracking()
	if err != nil {
		return nil, err
	}
	var all []remote
	overSSH := map[string]bool{} // by host
	for _, named := range tracking.Remotes {
		for _, url := range named.URLs {
			repo, isSSH, ok := gh.ParseRemote(url)
			if ok && !slices.Contains(all, remote{repo, named.Name}) {
				all = append(all, remote{repo, named.Name})
				overSSH[repo.Host] = overSSH[repo.Host] || isSSH
			}
		}
	}
	if len(all) == 0 {
		return nil, errNoRemote
	}

	spelled, hostname, err := f.chooseHost(r, all, overSSH)
	if err != nil {
		return nil, err
	}
	s := setup{Upstream: tracking.Upstream, Merge: tracking.Merge, PushRemote: tracking.PushRemote}
	for _, one := range all {
		if one.Host == spelled || one.Host == hostname {
			one.Host = hostname
			s.Remotes = append(s.Remotes, one)
		}
	}
	c := f.checkoutWith(r, s)
	c.noteUnasked(all, overSSH)
	return c, nil
}

func (c *checkout) remoteNamed(name string) (remote, bool) {
	i := slices.IndexFunc(c.Remotes, func(r remote) bool { return r.Called == name })
	if i < 0 {
		return remote{}, false
	}
	return c.Remotes[i], true
}

// repos lists the distinct repositories among the remotes.
func (c *checkout) repos() []model.Repo {
	const most = 10 // a maintainer can have a remote for every contributor
	var repos []model.Repo
	for _, r := range c.Remotes {
		isOwn := r.Called == c.Upstream || r.Called == c.PushRemote
		if (len(repos) < most || isOwn) && !slices.ContainsFunc(repos, r.Is) {
			repos = append(repos, r.Repo)
		}
	}
	return repos
}
