package github

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// recentKey holds the pull requests of a repository that were read, newest first. Only their comments can be acted on.
const (
	recentKey  = "recentPulls"
	mostRecent = 8
)

// Recent lists the pull requests that were read in r, newest first.
func Recent(r *git.Repository) (recent []model.Ref) {
	r.Table(cacheTable).Get(recentKey, &recent)
	return recent
}

// rememberRecent puts ref first among the Recent.
func rememberRecent(r *git.Repository, ref model.Ref) {
	others := slices.DeleteFunc(Recent(r), func(other model.Ref) bool { return other == ref })
	r.Table(cacheTable).Put(recentKey, append([]model.Ref{ref}, others[:min(len(others), mostRecent-1)]...))
}

// findAt asks about a pull request whose address is known, such as one of the Recent. r may be nil.
func (s *Source) findAt(ref model.Ref, r *git.Repository, parts gh.Variables) (*found, error) {
	if !s.mayAsk(r, ref.Host) && (r == nil || !s.isHostOf(r, ref.Host)) {
		return nil, fault.NoLoginToItsHost
	}
	first := ask(s.client(r, ref.Host), r, ref, parts)
	first.checkout = host.Once(s.session.Host, func() *checkout {
		c, _ := s.openCheckout(r)
		return cmp.Or(c, &checkout{Repository: r, source: s, client: first.client}) // a URL needs no remote
	})
	return first, nil
}
