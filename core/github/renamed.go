package github

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// GraphQL answers under a repository's old name as under its new one. REST answers a write with a redirect.

// renamedIn gives r the name that its repository has in data, which holds `repository{url}`.
func (r Ref) renamedIn(data gjson.Result) Ref {
	if now, _, ok := parseRemote(data.Get("repository.url").Str); ok {
		r.Owner, r.Name = now.Owner, now.Name
	}
	return r
}

// movedEndpoint returns where a redirect asks for the same request again, if that is on the same host.
// gh does not follow it, because it cannot read its standard input twice.
func (r response) movedEndpoint(hostname string) (string, bool) {
	endpoint, onHost := strings.CutPrefix(r.headers["location"], apiRoot(hostname))
	isPlain := !slices.ContainsFunc(strings.Split(endpoint, "/"), func(part string) bool { return !isName(part) })
	return endpoint, (r.status == 307 || r.status == 308) && onHost && isPlain && strings.HasPrefix(endpoint, "repos")
}

// checkoutOfRenamed finds the checkout whose remote spells ref's repository with an older or a newer name, or returns nil.
func checkoutOfRenamed(checkouts []*checkout, ref Ref) *checkout {
	var now Ref
	for _, c := range checkouts {
		if c.client.hostname != ref.Host {
			continue
		}
		if now.Number == 0 {
			now = ref.renamedIn(c.client.query("Name", func(d *document) string { return inPull(d, ref, "id") }).data)
		}
		s := c.search(ref.Number)
		if found, _ := s.choose(c.client.query("FindPull", s.selection)); found != nil && found.is(now.Repo) {
			return c
		}
	}
	return nil
}
