package find

import (
	"fmt"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// `gh pr view` costs a request of its own, misses forks with one remote, and differs between versions on
// renamed branches. So we ask every remote and its parent ourselves, in one query that can ride along with another.

const (
	searchQuery = "FindPull"
	newestFirst = "first:20,orderBy:{field:CREATED_AT,direction:DESC}"
)

// search is a way to look for a pull request.
type search struct {
	*checkout
	number int // look for this number, not for the branch
}

func (c *checkout) search(number int) search {
	// `gh pr checkout` makes a fork's branch track refs/pull/N/head.
	if rest, ok := strings.CutPrefix(c.Merge, "refs/pull/"); ok && number == 0 {
		if ref, isNumber := gh.ParseRef(strings.TrimSuffix(rest, "/head")); isNumber {
			number = ref.Number
		}
	}
	return search{c, number}
}

// run returns nil, nil if there is no such pull request.
func (s search) run() (*candidate, error) { return s.choose(s.client.Query(searchQuery, s.selection)) }

// with adds to the search what the caller wants of the pull request that it will probably find.
func (s search) with(rider Rider, expected model.Ref) gh.Selection {
	return func(d *gh.Document) string { return s.selection(d) + " " + rider(d, expected) }
}

// names lists what the branch may be called on GitHub, likeliest first.
func (s search) names() []string {
	upstream, isBranch := strings.CutPrefix(s.Merge, "refs/heads/")
	_, isOnGitHub := s.remoteNamed(s.Upstream)
	if isBranch && isOnGitHub && upstream != s.Branch {
		return []string{upstream, s.Branch}
	}
	return []string{s.Branch}
}

func remoteAlias(i int) string { return "remote" + strconv.Itoa(i) }

func (s search) selection(d *gh.Document) string {
	const list = "{nodes{" + candidateFields + "}}"
	var anywhere, inHeadRepository string
	switch {
	case s.number != 0:
		anywhere = fmt.Sprintf("pullRequest(number:%s){%s}", d.Variable("wanted", "Int!", s.number), candidateFields)
	case s.Branch == "":
		head := d.Variable("head", "GitObjectID!", s.Head())
		anywhere = fmt.Sprintf("object(oid:%s){... on Commit{associatedPullRequests(first:20)%s}}", head, list)
	default:
		for i, name := range s.names() {
			branch := d.Variable(fmt.Sprint("branch", i), "String!", name)
			anywhere += fmt.Sprintf(" named%d:pullRequests(headRefName:%s,%s)%s", i, branch, newestFirst, list)
			// By ref as well, because a name such as patch-1 can have more pull requests than one page holds.
			ref := d.Variable(fmt.Sprint("ref", i), "String!", "refs/heads/"+name)
			inHeadRepository += fmt.Sprintf(" ref%d:ref(qualifiedName:%s){associatedPullRequests(%s)%s}", i, ref, newestFirst, list)
		}
		if len(s.names()) > 1 {
			inHeadRepository += " into:pullRequests(baseRefName:$branch0,first:1){nodes{baseRefName}}"
		}
	}
	var selected []string
	for i, repo := range s.repos() {
		owner := d.Variable(fmt.Sprint("owner", i), "String!", repo.Owner)
		name := d.Variable(fmt.Sprint("name", i), "String!", repo.Name)
		selected = append(selected, fmt.Sprintf("%s:repository(owner:%s,name:%s){owner{login} %s%s parent{%s}}",
			remoteAlias(i), owner, name, anywhere, inHeadRepository, anywhere))
	}
	return strings.Join(selected, " ")
}
