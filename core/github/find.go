package github

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// `gh pr view` costs a request of its own, misses forks with one remote, and differs between versions on
// renamed branches. So we ask every remote and its parent ourselves, in one query that can ride along with another.

const (
	candidateFields = "number state headRefName headRefOid baseRefName baseRefOid viewerDidAuthor headRepositoryOwner{login} repository{nameWithOwner defaultBranchRef{name}}"
	newestFirst     = "first:20,orderBy:{field:CREATED_AT,direction:DESC}"
)

// candidate is a pull request that may be the one wanted.
type candidate struct {
	Ref
	node gjson.Result
}

func (c candidate) isOpen() bool { return c.node.Get("state").Str == "OPEN" }

// search is a way to look for a pull request.
type search struct {
	*checkout
	number int // look for this number, not for the branch
}

func (c *checkout) search(number int) search {
	// `gh pr checkout` makes a fork's branch track refs/pull/N/head.
	if rest, ok := strings.CutPrefix(c.Merge, "refs/pull/"); ok && number == 0 {
		number, _ = parseNumber(strings.TrimSuffix(rest, "/head"))
	}
	return search{c, number}
}

// names lists what the branch may be called on GitHub, likeliest first.
func (s search) names() []string {
	upstream, ok := strings.CutPrefix(s.Merge, "refs/heads/")
	if _, onGitHub := s.remoteNamed(s.Upstream); ok && onGitHub && upstream != s.Branch {
		return []string{upstream, s.Branch}
	}
	return []string{s.Branch}
}

func (s search) selection(d *document) string {
	list := "{nodes{" + candidateFields + "}}"
	var anywhere, inHeadRepository string
	switch {
	case s.number != 0:
		anywhere = fmt.Sprintf("pullRequest(number:%s){%s}", d.variable("wanted", "Int!", s.number), candidateFields)
	case s.Branch == "":
		anywhere = fmt.Sprintf("object(oid:%s){... on Commit{associatedPullRequests(first:20)%s}}", d.variable("head", "GitObjectID!", s.Head()), list)
	default:
		for i, name := range s.names() {
			n := strconv.Itoa(i)
			anywhere += fmt.Sprintf(" named%s:pullRequests(headRefName:%s,%s)%s", n, d.variable("branch"+n, "String!", name), newestFirst, list)
			// By ref as well, because a name such as patch-1 can have more pull requests than one page holds.
			inHeadRepository += fmt.Sprintf(" ref%s:ref(qualifiedName:%s){associatedPullRequests(%s)%s}", n, d.variable("ref"+n, "String!", "refs/heads/"+name), newestFirst, list)
		}
		if len(s.names()) > 1 {
			inHeadRepository += " into:pullRequests(baseRefName:$branch0,first:1){nodes{baseRefName}}"
		}
	}
	var selected []string
	for i, repo := range s.repos() {
		n := strconv.Itoa(i)
		selected = append(selected, fmt.Sprintf("remote%s:repository(owner:%s,name:%s){owner{login} %s%s parent{%s}}",
			n, d.variable("owner"+n, "String!", repo.Owner), d.variable("name"+n, "String!", repo.Name), anywhere, inHeadRepository, anywhere))
	}
	return strings.Join(selected, " ")
}

// choose picks the pull request from a reply to selection. It returns nil, nil if there is none.
func (s search) choose(r result) (*candidate, error) {
	var found []candidate
	var failure *problem
	owners := map[string]string{} // as a remote spells it, to as GitHub does now
	for i, repo := range s.repos() {
		field := "remote" + strconv.Itoa(i)
		node := r.data.Get(field)
		if node.IsObject() {
			owners[strings.ToLower(repo.Owner)] = strings.ToLower(node.Get("owner.login").Str)
			found = s.collect(found, node)
		}
		if p := r.problemWith(field); p != nil && (failure == nil || p.incomplete || failure.notFound && !p.notFound) {
			failure = p
		}
	}

	if failure != nil && failure.incomplete {
		return nil, failure
	}

	found = slices.DeleteFunc(found, func(c candidate) bool { _, fits := s.rank(c, owners); return !fits })
	var best *candidate
	var bestRank []bool
	for _, c := range s.withoutBase(found, r) {
		if rank, _ := s.rank(c, owners); best == nil || outranks(rank, bestRank) || s.number == 0 && slices.Equal(rank, bestRank) && c.Repo == best.Repo && c.Number > best.Number {
			best, bestRank = &c, rank
		}
	}
	// After a passing failure, a closed pull request may only be all that was left of the answer.
	if best != nil && (failure == nil || failure.refused || best.isOpen() || s.number != 0) {
		return best, nil
	}
	if failure != nil {
		return nil, failure
	}
	return nil, nil
}

// collect gathers every pull request under node.
func (s search) collect(found []candidate, node gjson.Result) []candidate {
	if number := node.Get("number"); node.IsObject() && number.Type == gjson.Number {
		owner, name, _ := strings.Cut(node.Get("repository.nameWithOwner").Str, "/")
		if isName(owner) && isName(name) {
			found = append(found, candidate{Ref{Repo{s.client.hostname, owner, name}, int(number.Int())}, node})
		}
		return found
	}
	node.ForEach(func(_, child gjson.Result) bool {
		if child.Type == gjson.JSON {
			found = s.collect(found, child)
		}
		return true
	})
	return found
}

// rank says whether c can be the one wanted, and lists what speaks for it, weightiest first.
func (s search) rank(c candidate, owners map[string]string) (rank []bool, fits bool) {
	name, headOwner := c.node.Get("headRefName").Str, strings.ToLower(c.node.Get("headRepositoryOwner.login").Str)
	isOpen, atHead := c.isOpen(), s.Head() != "" && c.node.Get("headRefOid").Str == s.Head()
	isFrom := func(remoteName string) bool {
		r, ok := s.remoteNamed(remoteName)
		return ok && headOwner != "" && owners[strings.ToLower(r.Owner)] == headOwner
	}
	switch {
	case s.number != 0:
		upstream, _ := s.remoteNamed(s.Upstream)
		return []bool{strings.HasPrefix(s.Merge, "refs/pull/") && upstream.is(c.Repo), name == s.Branch}, true
	case s.Branch == "":
		// Any commit on the default branch belongs to the merged pull request that brought it in.
		return []bool{isOpen, atHead}, isOpen || atHead
	}

	tracked := isFrom(s.PushRemote) || name == s.names()[0] && isFrom(s.Upstream)
	fits = tracked || atHead || c.node.Get("viewerDidAuthor").Bool() || slices.ContainsFunc(s.Remotes, func(r remote) bool { return isFrom(r.Called) })
	if name == c.node.Get("repository.defaultBranchRef.name").Str {
		// Branches track the default branch without being it, and everybody's fork has one of that name.
		fromFork := !strings.EqualFold(headOwner, c.Owner)
		fits = isOpen && tracked && (name == s.Branch || fromFork && (atHead || !c.node.Get("viewerDidAuthor").Bool()))
	}
	return []bool{isOpen, atHead, tracked, name == s.names()[0]}, fits && slices.Contains(s.names(), name)
}

func outranks(a, b []bool) bool {
	for i := range a {
		if a[i] != b[i] {
			return a[i]
		}
	}
	return false
}
