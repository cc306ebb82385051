package github

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
)

// roles are in the order in which their pull requests are kept if there are too many. A search cannot join them with OR.
var roles = []string{"review-requested", "author", "reviewed-by"}

var searchList = gh.List{Name: "pull requests", NextPage: "Search", Path: "search"}

// hits is the answer to one search.
type hits struct {
	pulls []model.Listed
	// unread counts those beyond the last page that was asked for.
	unread int
	err    error
}

// search also gives the checkout of each of the window's repositories, by its path in lower case. expected were
// searched last time. They are asked about in the same request that says whether they are still the right ones.
func (h *hostInbox) search(isEverywhere bool, expected []model.Repo) (found listing, owners map[string]*checkout) {
	core := h.source.session.Host
	searchIn := host.OnceEach(core, func(repo model.Repo) []hits {
		each := make([]hits, len(roles))
		core.Each(len(roles), func(i int) { each[i] = h.searchFor(roles[i], repo) })
		return each
	})
	if isEverywhere {
		expected = []model.Repo{{}}
	} else if len(expected) == 0 {
		expected = h.checkouts[0].repos()[:1]
	}
	var doubts note.List
	core.Parallel(
		func() { core.Each(len(expected), func(i int) { searchIn(expected[i]) }) },
		func() { found.Repositories, owners, doubts = h.repositories() },
	)
	if isEverywhere {
		found.Repositories = expected
	} else {
		h.notes.Add(doubts...)
	}
	core.Each(len(found.Repositories), func(i int) { searchIn(found.Repositories[i]) })

	unread := 0
	for role := range roles {
		for _, repo := range found.Repositories {
			some := searchIn(repo)[role]
			found.Pulls, unread = append(found.Pulls, some.pulls...), max(unread, some.unread)
			if some.err != nil {
				h.notes.Add(note.SearchFailed{Host: h.hostname, Repository: repo.Path(), Why: some.err})
			}
		}
	}
	found.Pulls = withoutRepeats(found.Pulls)
	if more := max(len(found.Pulls)-MostListed, unread); more > 0 {
		h.notes.Add(note.InboxCut{Most: MostListed, AtLeast: more})
		found.Pulls = found.Pulls[:min(len(found.Pulls), MostListed)]
	}
	return found, owners
}

// searchFor takes the zero Repo for all. It sorts by age, as an order that moves would lose some between two pages.
func (h *hostInbox) searchFor(role string, repo model.Repo) (found hits) {
	terms := "is:pr is:open archived:false sort:created-desc " + role + ":@me"
	if repo.Path() != "" {
		terms += " repo:" + repo.Path()
	}
	client, variables, read := h.client(), gh.Variables{"terms": terms}, 0
	first := client.Query(searchList.NextPage, variables)
	nextPage := func(name string, variables gh.Variables) gh.Result {
		if read < MostListed {
			return client.Query(name, variables)
		}
		found.unread = max(int(first.Data.Get("search.issueCount").Int())-read, 1)
		return gh.Result{Data: gjson.Parse(`{"search":{"nodes":[]}}`)}
	}
	isWhole := true
	found.err = searchList.Read(first.Data.Get("search"), variables, nextPage, func(node gjson.Result) {
		read++
		f := node.Map()
		ref, isRef := gh.ParseRef(f["url"].Str)
		ref.Host, isWhole = h.hostname, isWhole && isRef
		if isRef && !model.Stage(f["state"].Str).IsOver() { // the index lags behind the pull requests
			found.pulls = append(found.pulls, model.Listed{
				Ref: ref, Title: f["title"].Str, Branch: f["headRefName"].Str, IsOwn: f["viewerDidAuthor"].Bool(), IsAsked: role == roles[0],
			})
		}
	})
	if failure := first.ProblemWith("search"); failure != nil {
		found.err = failure
	} else if !isWhole {
		found.err = fault.Lacking("url")
	}
	return found
}

// withoutRepeats keeps the first of each.
func withoutRepeats(pulls []model.Listed) []model.Listed {
	isSeen := map[model.Ref]bool{}
	return slices.DeleteFunc(pulls, func(p model.Listed) bool {
		wasSeen := isSeen[p.Ref]
		isSeen[p.Ref] = true
		return wasSeen
	})
}

// repositories lists those that hold the pull requests of the checkouts: their remotes, and the parents of those. Of
// the forks, only the ones that the user works in count, as a maintainer can have a remote for every contributor.
func (h *hostInbox) repositories() (searched []model.Repo, owners map[string]*checkout, n note.List) {
	core := h.source.session.Host
	lookUp := host.OnceEach(core, func(repo model.Repo) gh.Result {
		return h.client().Query("Repository", variablesOf(model.Ref{Repo: repo}))
	})
	var all []model.Repo
	for _, c := range h.checkouts {
		all = append(all, c.repos()...)
	}
	core.Each(len(all), func(i int) { lookUp(all[i]) })

	owners = map[string]*checkout{}
	for _, c := range h.checkouts {
		add := func(repo model.Repo, isSearched bool) {
			if path := strings.ToLower(repo.Path()); owners[path] == nil {
				owners[path] = c
			}
			if isSearched && !slices.Contains(searched, repo) {
				searched = append(searched, repo)
			}
		}
		for i, remote := range c.repos() {
			answer := lookUp(remote)
			isOwn := i == 0 || c.isOwn(remote)
			now, isFound := h.repoNamed(answer.Data.Get("repository.nameWithOwner"))
			parent, isFork := h.repoNamed(answer.Data.Get("repository.parent.nameWithOwner"))
			add(remote, false)
			if isFound {
				add(now, isOwn || !isFork)
			}
			if isFork {
				add(parent, true)
			}
			failure := answer.ProblemWith("repository")
			if failure != nil && (isOwn || failure.Cause != fault.NotFound) {
				n.Add(note.SearchFailed{Host: h.hostname, Repository: remote.Path(), Why: failure})
			}
		}
	}
	return searched, owners, n
}

func (c *checkout) isOwn(repo model.Repo) bool {
	return slices.ContainsFunc(c.Remotes, func(r model.Remote) bool {
		return r.Is(repo) && slices.Contains([]string{"origin", c.Upstream, c.PushRemote}, r.Called)
	})
}

func (h *hostInbox) repoNamed(nameWithOwner gjson.Result) (model.Repo, bool) {
	owner, name, _ := strings.Cut(nameWithOwner.Str, "/")
	return model.Repo{Host: h.hostname, Owner: owner, Name: name}, gh.IsName(owner) && gh.IsName(name)
}
