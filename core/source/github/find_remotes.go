package github

import (
	"errors"
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
)

// isForeign reports whether err only says that a repository has nothing to do with GitHub.
func isForeign(err error) bool {
	var p *fault.GitHub
	return errors.Is(err, fault.NoRemote) || errors.As(err, &p) && p.Cause == fault.UnknownHost
}

// setup is what git's configuration says about a branch and GitHub.
type setup struct {
	Remotes    []model.Remote `json:"remotes"` // all on one host, likeliest base repository first
	Upstream   string         `json:"upstream"`
	Merge      string         `json:"merge"`
	PushRemote string         `json:"pushRemote"`
}

func (s setup) equals(other setup) bool {
	return slices.Equal(s.Remotes, other.Remotes) &&
		s.Upstream == other.Upstream && s.Merge == other.Merge && s.PushRemote == other.PushRemote
}

// checkout is a repository as GitHub would know it.
type checkout struct {
	*git.Repository
	setup
	source  *Source
	client  *gh.Client
	unasked []model.Remote
	remark  note.Note // what the last search found to say about the upstream
}

func (s *Source) checkoutWith(r *git.Repository, config setup) *checkout {
	return &checkout{Repository: r, setup: config, source: s, client: s.client(r, config.Remotes[0].Host)}
}

// HasRepository reports whether any of the window's repositories has a remote on a GitHub host that gh knows.
func (s *Source) HasRepository() bool {
	return slices.ContainsFunc(s.workspace.Repositories, func(r *git.Repository) bool {
		_, err := s.openCheckout(r)
		return err == nil
	})
}

func (s *Source) openCheckout(r *git.Repository) (*checkout, error) {
	tracking, err := r.Tracking()
	if err != nil {
		return nil, err
	}
	var all []model.Remote
	overSSH := map[string]bool{} // by host
	for _, named := range tracking.Remotes {
		for _, url := range named.URLs {
			repo, isSSH, ok := gh.ParseRemote(url)
			if ok && !slices.Contains(all, model.Remote{Repo: repo, Called: named.Name}) {
				all = append(all, model.Remote{Repo: repo, Called: named.Name})
				overSSH[repo.Host] = overSSH[repo.Host] || isSSH
			}
		}
	}
	if len(all) == 0 {
		return nil, fault.NoRemote
	}

	spelled, hostname, err := s.chooseHost(r, all, overSSH)
	if err != nil {
		return nil, err
	}
	config := setup{Upstream: tracking.Upstream, Merge: tracking.Merge, PushRemote: tracking.PushRemote}
	for _, one := range all {
		if one.Host == spelled || one.Host == hostname {
			one.Host = hostname
			config.Remotes = append(config.Remotes, one)
		}
	}
	c := s.checkoutWith(r, config)
	c.noteUnasked(all, overSSH)
	return c, nil
}

func (c *checkout) remoteNamed(name string) (model.Remote, bool) {
	i := slices.IndexFunc(c.Remotes, func(r model.Remote) bool { return r.Called == name })
	if i < 0 {
		return model.Remote{}, false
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
