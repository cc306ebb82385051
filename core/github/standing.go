package github

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/git"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/status"
	"copilot-review-reader/core/workspace"
)

// ReadWithStanding is ReadWithChecks, with all else that Pull.Standing needs in the same request.
func ReadWithStanding(w *workspace.Workspace, ref *Ref) ([]*Pull, notes.Notes) {
	pulls, n := readWith(w, ref, func(d *document, ref Ref) string {
		return fmt.Sprintf("%s gate:%s rules:%s pulse:%s", headChecks(d, ref),
			inPull(d, ref, "title createdAt baseRefOid "+gateFields(d)+" "+signFields(d)), inPull(d, ref, ruleFields(d)), inPull(d, ref, pulseFields(d)))
	})
	for _, p := range pulls {
		p.checkNamesake()
	}
	return pulls, n
}

// gate is the fields without which a pull request cannot be called ready.
var gate = []string{"mergeable", "mergeStateStatus", "isDraft", "reviewDecision"}

func gateFields(d *document) string { return d.optional("PullRequest", gate...) }

// ruleFields only put names to a BLOCKED, so it does not matter if they cannot be read.
func ruleFields(d *document) string {
	fixed := func(fields string) func(*document) string { return func(*document) string { return fields } }
	return "baseRef{name " + d.optionalObject("Ref", "refUpdateRule", fixed("requiredStatusCheckContexts")) + " " +
		d.optionalObject("Ref", "rules(first:50)", fixed("nodes{parameters{... on RequiredStatusChecksParameters{requiredStatusChecks{context}}}}")) + "}"
}

// IsCheckedOut reports whether the repository has p's branch, or at least its head commit, checked out.
// It must have been read with its standing.
func (p *Pull) IsCheckedOut() bool { return !p.isElsewhere || p.Repository.Head() == p.head }

// checkNamesake asks whether p is the branch's own, where that would decide anything. The name alone also fits the
// base that the branch tracks, and a stranger's "main". In doubt it is, as that can only hold the pull request back.
func (p *Pull) checkNamesake() {
	if p.namesake == nil || !p.IsOpen() || p.Repository.Head() == p.head {
		return
	}
	s := p.namesake.search(0)
	switch own, err := s.choose(s.client.query("FindPull", s.selection)); {
	case err != nil:
	case own == nil:
		p.isElsewhere = p.branch != s.Branch || slices.Contains(longLivedNames, p.branch)
	case own.Ref != p.Ref: // one branch can have a pull request into each of two bases
		p.isElsewhere = own.isOpen() && own.node.Get("headRefOid").Str != p.head
	}
}

// Standing returns what GitHub says about p's way to being merged, and a sentence for each part that could not be read.
func (p *Pull) Standing(tracked git.Move) (s *status.Pull, unreadable []string) {
	// A review that names no commit may have come between the head's commit and its push.
	if p.pushedAt = p.headAt; tracked.IsPush && tracked.Commit == p.head && tracked.At.After(p.headAt) {
		p.pushedAt = tracked.At
	}
	fail := func(what string, why error) {
		if why != nil {
			unreadable = append(unreadable, fmt.Sprintf("%s could not be read: %v.", what, why))
		}
	}
	f := p.first.data.Get("gate.pullRequest").Map()
	s = &status.Pull{
		Number: p.Number, Title: f["title"].Str, Link: p.Link(), Head: p.head, State: p.state, Required: p.requiredChecks(),
		Mergeable: f["mergeable"].Str, MergeState: f["mergeStateStatus"].Str, ReviewDecision: f["reviewDecision"].Str, IsDraft: f["isDraft"].Bool(),
	}
	s.NotePush(p.headAt, p.client.now)
	s.NotePush(f["createdAt"].Time(), p.client.now)

	const mergeState = "Whether the pull request can be merged"
	missing := slices.IndexFunc(gate, func(field string) bool {
		return !f[field].Exists() || f[field].Type == gjson.Null && field != "reviewDecision"
	})
	if failure := p.first.problemWith("gate"); failure != nil {
		fail(mergeState, failure)
	} else if missing >= 0 && p.client.lacks("PullRequest."+gate[missing]) {
		fail(mergeState, fmt.Errorf("this server is too old to have %s; look at the pull request on the web", gate[missing]))
	} else if missing >= 0 {
		fail(mergeState, p.client.count(lackOf(gate[missing])))
	}

	var err error
	s.Checks, err = p.Checks()
	fail("The checks", err)
	s.Reviewers = p.reviewers(s.Checks)
	return s, unreadable
}

func (p *Pull) requiredChecks() (names []string) {
	base := p.first.data.Get("rules.pullRequest.baseRef")
	for _, name := range append(base.Get("refUpdateRule.requiredStatusCheckContexts").Array(), base.Get("rules.nodes.#.parameters.requiredStatusChecks.#.context|@flatten").Array()...) {
		if name.Str != "" {
			names = append(names, name.Str)
		}
	}
	return names
}

// IsOpen reports whether p is neither merged nor closed.
func (p *Pull) IsOpen() bool { return p.state == "OPEN" }

// KnowsReviewers reports whether all requests and reviews were read, so that nobody would be asked twice.
func (p *Pull) KnowsReviewers() bool { return !p.incomplete && p.first.problemWith("gate") == nil }

// Branch is the name of p's branch on GitHub.
func (p *Pull) Branch() string { return p.branch }

// Earlier returns the checks of the last few commits before the head, newest first, and then the base's. It costs a
// request once for each head.
func (p *Pull) Earlier() ([]status.Commit, error) {
	var known struct {
		Head    string          `json:"head"`
		Commits []status.Commit `json:"commits"`
	}
	table, key := p.Repository.Cache("earlier"), p.Ref.String()
	if table.Get(key, &known) && known.Head == p.head {
		return known.Commits, nil
	}
	base := only(p.first.data.Get("gate.pullRequest.baseRefOid").Str, hexDigits)
	r := p.client.query("Earlier", func(d *document) string {
		names := "oid statusCheckRollup{contexts(first:100){nodes{... on CheckRun{name} ... on StatusContext{context}}}}"
		selected := inPull(d, p.Ref, "commits(last:10){nodes{commit{"+names+"}}}")
		if base != "" {
			selected += " base:" + inCommit(d, p.Ref, base, names)
		}
		return selected
	})
	if failure := cmp.Or(r.problemWith("repository"), r.problemWith("base")); failure != nil {
		return nil, failure
	}

	commits := append([]gjson.Result{r.data.Get("base.object")}, r.data.Get("repository.pullRequest.commits.nodes.#.commit").Array()...)
	known.Head, known.Commits = p.head, nil
	for _, node := range slices.Backward(commits) {
		commit := status.Commit{ID: commitOf(node)}
		for _, context := range node.Get("statusCheckRollup.contexts.nodes").Array() {
			commit.Checks = append(commit.Checks, cmp.Or(context.Get("name").Str, context.Get("context").Str))
		}
		if commit.ID != "" && commit.ID != p.head {
			known.Commits = append(known.Commits, commit)
		}
	}
	table.Put(key, known)
	return known.Commits, nil
}
