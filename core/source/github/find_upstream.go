package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/github/gh"
)

// `git checkout -b mine origin/theirs` can start new work on top of theirs, or carry on with theirs under another name.
// git's configuration is the same for both, so other signs decide whose pull request the upstream's is.

type upstreamRole int

const (
	upstreamIsOwn upstreamRole = iota
	upstreamIsBase
	upstreamInDoubt
)

var longLivedNames = []string{
	"main", "master", "trunk", "develop", "development", "dev", "next", "staging", "stable", "production", "release",
}

// withoutBase takes the pull requests that fit either of the branch's names, and drops those of its base.
func (s search) withoutBase(fitting []candidate, answer gh.Result) []candidate {
	names := s.names()
	isUpstreams := func(c candidate) bool { return c.branch == names[0] }
	i := slices.IndexFunc(fitting, isUpstreams)
	if s.number != 0 || s.Branch == "" || len(names) == 1 || i < 0 {
		return fitting
	}
	i = max(i, slices.IndexFunc(fitting, func(c candidate) bool { return isUpstreams(c) && c.isOpen }))
	theirs, own := fitting[i], slices.DeleteFunc(slices.Clone(fitting), isUpstreams)
	switch s.roleOfUpstream(theirs, own, s.hasPullsInto(names[0], answer)) {
	case upstreamIsBase:
		if len(own) == 0 && theirs.isOpen {
			s.remark = note.PullOfUpstream{Pull: theirs.Ref, Branch: s.Branch, Upstream: names[0], IsSurelyBase: true}
		}
		return own
	case upstreamInDoubt:
		s.remark = note.PullOfUpstream{Pull: theirs.Ref, Branch: s.Branch, Upstream: names[0]}
	}
	return fitting
}

// roleOfUpstream weighs the signs, surest first.
func (s search) roleOfUpstream(theirs candidate, own []candidate, hasPullsInto bool) upstreamRole {
	name := s.names()[0]
	switch {
	case slices.ContainsFunc(own, func(c candidate) bool { return c.base == name }):
		return upstreamIsBase
	case strings.Contains(s.Upstream, ":"): // a URL, which `gh pr checkout` writes
		return upstreamIsOwn
	case !theirs.isFromFork() && slices.Contains(longLivedNames, name):
		return upstreamIsBase
	}

	signs := s.UpstreamSigns(s.Upstream, name)
	isLive := func(c candidate) bool { return c.isOpen || c.head == s.Head() }
	switch {
	case slices.ContainsFunc(own, func(c candidate) bool { return isLive(c) && c.byViewer }):
		return upstreamIsBase
	case signs.PushedThere || signs.RenamedFromIt:
		return upstreamIsOwn
	case signs.PushedAsSelf || signs.HasOwnBranch || slices.ContainsFunc(own, isLive):
		return upstreamIsBase
	case signs.PushesThere && s.PushRemote == s.Upstream:
		return upstreamIsOwn
	case theirs.isFromFork():
		return upstreamIsOwn
	case hasPullsInto || strings.HasPrefix(name, "release/") || s.PushRemote != s.Upstream:
		return upstreamIsBase
	}
	return upstreamInDoubt
}

// hasPullsInto reports whether the answer to the search shows the branch called name as any pull request's base.
func (s search) hasPullsInto(name string, answer gh.Result) bool {
	for i := range s.repos() {
		if answer.Data.Get(gh.Indexed("remote", i)+".into.nodes.0.baseRefName").Str == name {
			return true
		}
	}
	return false
}
