package find

import (
	"cmp"
	"errors"
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
)

// recentKey holds the pull requests of a repository that were read, newest first. Only their comments can be acted on.
const (
	recentKey  = "recentPulls"
	mostRecent = 8
)

// Recent lists the pull requests that were read in r, newest first.
func Recent(r *git.Repository) (recent []model.Ref) {
	r.Cache(cacheTable).Get(recentKey, &recent)
	return recent
}

// Remember puts ref first among the Recent.
func Remember(r *git.Repository, ref model.Ref) {
	others := slices.DeleteFunc(Recent(r), func(other model.Ref) bool { return other == ref })
	r.Cache(cacheTable).Put(recentKey, append([]model.Ref{ref}, others[:min(len(others), mostRecent-1)]...))
}

// Again asks about one of the Recent.
func (f *Finder) Again(r *git.Repository, ref model.Ref, rider Rider) (*Found, error) {
	if !f.mayAsk(r, ref.Host) && !f.isHostOf(r, ref.Host) {
		return nil, errors.New("gh is not logged in to its host; see `gh auth status`")
	}
	found := ask(f.Client(r, ref.Host), r, ref, rider)
	found.checkout = host.Once(f.session.Host, func() *checkout {
		c, _ := f.openCheckout(r)
		return cmp.Or(c, &checkout{Repository: r, finder: f, client: found.Client}) // a URL needs no remote
	})
	return found, nil
}
