package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
)

// hostKey is where the process remembers the GitHub host that a remote's host name stands for.
func hostKey(spelled string) string { return "host:" + spelled }

// chooseHost returns the GitHub host, as the remotes spell it and as it really is.
func (s *Source) chooseHost(r *git.Repository, all []model.Remote, overSSH map[string]bool) (spelled, hostname string, err error) {
	memory, first := s.session.Host.Memory, all[0]
	for i, candidate := range all {
		hostname = candidate.Host
		if !memory.Recall(hostKey(candidate.Host), &hostname) && !s.isKnownHost(r, candidate.Host) {
			continue
		}
		firstMayBeAlias := i > 0 && overSSH[first.Host] && !isOtherForge(first.Host) && !first.HasPathOf(candidate.Repo)
		if firstMayBeAlias {
			if resolved := s.resolveAlias(r, first); resolved != "" {
				return first.Host, resolved, nil
			}
		}
		return candidate.Host, hostname, nil
	}

	// gh knows more than its configuration shows: it reads SSH aliases, for one.
	base, err := s.session.BaseRepository(r.Root)
	if err != nil {
		return "", "", err
	}
	i := max(slices.IndexFunc(all, func(other model.Remote) bool { return other.HasPathOf(base) }), 0)
	spelled, hostname = all[i].Host, all[i].Host
	if overSSH[spelled] {
		hostname = base.Host
	}
	memory.Remember(hostKey(spelled), hostname)
	return spelled, hostname, nil
}

// isKnownHost guards every --hostname: gh would send an Enterprise token from the environment to any host it is given.
func (s *Source) isKnownHost(r *git.Repository, hostname string) bool {
	if hostname == model.DotCom || strings.EqualFold(hostname, s.workspace.GhHost) {
		return true
	}
	if dir, _ := placeOf(r); !s.session.HasLogin(dir, hostname) {
		return false
	}
	s.session.Host.Memory.Remember(hostKey(hostname), hostname)
	return true
}

// mayAsk guards a host whose name comes from the cache, which any program can write.
func (s *Source) mayAsk(r *git.Repository, hostname string) bool {
	var confirmed string
	return s.session.Host.Memory.Recall(hostKey(hostname), &confirmed) && confirmed == hostname || s.isKnownHost(r, hostname)
}

// isHostOf reports whether r's remotes lead to hostname. Behind an SSH alias, only they may vouch for it.
func (s *Source) isHostOf(r *git.Repository, hostname string) bool {
	c, err := s.openCheckout(r)
	return err == nil && c.client.Hostname == hostname
}
