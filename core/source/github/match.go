package github

import (
	"slices"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
)

// A checkout belongs to a pull request if it has that branch, or if HEAD descends from one of the pull request's own
// commits and has no other pull request.

// Match says whether a checkout belongs to a pull request. Nothing is asked of git or GitHub until it is needed.
type Match struct {
	found        *found
	branch, head string
	commits      []string

	descent func() descent
	verdict func() error
}

type descent struct {
	hasCommits, isTestMerge bool
	err                     error
}

func newMatch(first *found, p *model.PullRequest) *Match {
	m := &Match{found: first, branch: p.Branch, head: p.Head, commits: p.Commits}
	m.descent = host.Once(first.client.Host, m.trace)
	m.verdict = host.Once(first.client.Host, m.judge)
	return m
}

// Err is nil if the checkout belongs to the pull request, fault.CheckoutElsewhere if it does not, and else says why that is in doubt.
func (m *Match) Err() error { return m.verdict() }

// IsTestMerge reports whether HEAD merges the pull request into its base, as the commit does that CI checks out.
func (m *Match) IsTestMerge() bool {
	return m.found.checkout != nil && m.found.clone.Branch == "" && m.descent().isTestMerge
}

// LacksChanges reports whether the checkout may never have had what the pull request adds.
func (m *Match) LacksChanges() bool {
	return m.found.checkout != nil && !m.descent().hasCommits && m.Err() != nil
}

// hasName reports whether the checkout's branch goes by the pull request's name or number.
func (m *Match) hasName() bool {
	if m.found.checkout == nil {
		return true
	}
	s := m.found.checkout().search(0)
	if s.number != 0 {
		return s.number == m.found.ref.Number
	}
	return slices.Contains(s.names(), m.branch)
}

func (m *Match) trace() (d descent) {
	r := m.found.clone
	if r.Branch == "" && !slices.Contains(m.commits, r.Head()) {
		if parents := r.Parents(); len(parents) == 2 && slices.Contains(m.commits, parents[1]) {
			isPulled, err := r.Descends(parents[0], m.commits)
			return descent{hasCommits: true, isTestMerge: !isPulled, err: err}
		}
	}
	d.hasCommits, d.err = r.Descends(r.Head(), m.commits)
	return d
}

func (m *Match) judge() error {
	r := m.found.clone
	if m.found.checkout == nil || m.head != "" && r.Head() == m.head || m.IsTestMerge() {
		return nil
	}
	s, hasName := m.found.checkout().search(0), m.hasName()
	switch {
	case s.number != 0 && hasName:
		return nil
	case s.number != 0, !hasName && m.descent() == descent{}:
		return fault.CheckoutElsewhere
	}

	// A name is not enough, as it also fits the base that the branch tracks, and a stranger's "main".
	var own *candidate
	var err error
	if len(s.Remotes) > 0 {
		own, err = s.run()
	}
	switch {
	case err != nil:
		return err
	case own != nil && (own.Ref == m.found.ref || own.head == m.head): // one branch can have a pull request into each of two bases
		return nil
	case own != nil && (own.isOpen || !hasName):
		return fault.CheckoutElsewhere
	case m.descent() != descent{}:
		return m.descent().err
	case m.branch == r.Branch && !slices.Contains(longLivedNames, m.branch):
		return fault.OnlyBranchName // as after a force push, or by chance
	}
	return fault.CheckoutElsewhere
}
