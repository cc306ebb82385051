package pull

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// This file reads the checks of other commits than the head.

// baseDepths are tried in turn. Most failures are decided by the base's last few commits.
var baseDepths = []int{5, 30}

const (
	earlierCommits = 20
	// mostLongCommits bounds those of the base whose checks are followed over several pages.
	mostLongCommits = 3
)

var plainContexts = gh.List{Field: "contexts", Noun: "checks", Item: func(d *gh.Document) string { return contextFields(d, "", "") }}

func withChecks(d *gh.Document) string {
	return "oid statusCheckRollup{" + plainContexts.FirstPage(d) + "}"
}

// readBase returns the base's own commits among its last ones, newest first, and whether it has older ones.
func (p *Pull) readBase(depth int) (commits []model.CommitChecks, hasMore bool, err error) {
	r := p.client.Query("Base", func(d *gh.Document) string {
		history := fmt.Sprintf("history(first:%s){pageInfo{hasNextPage} nodes{parents(first:1){nodes{oid}} %s}}",
			d.Variable("depth", "Int!", depth), withChecks(d))
		return d.InPull(p.Ref, "baseRef{target{... on Commit{"+history+"}}}") +
			" head:" + p.inCommit(d, p.Head, "history(first:100){nodes{oid}}")
	})
	if failure := cmp.Or(r.ProblemWith("repository"), r.ProblemWith("head")); failure != nil {
		return nil, false, failure
	}
	history, inHead := r.Data.Get("repository.pullRequest.baseRef.target.history"), r.Data.Get("head.object.history.nodes").Array()

	long := 0
	for _, node := range firstParents(history.Get("nodes").Array()) {
		id, contexts := commitOf(node), node.Get("statusCheckRollup.contexts")
		if contexts.Get("pageInfo.hasNextPage").Bool() {
			long++
		}
		if long > mostLongCommits || id == p.Head {
			return commits, false, nil
		}
		var reports model.CheckReports
		if contexts.IsObject() {
			err = plainContexts.Read(contexts, p.rollupOwner(id), p.client.NextPage, func(node gjson.Result) { addContext(&reports, node.Map()) })
		}
		if err != nil {
			return nil, false, err
		}
		isInHead := slices.ContainsFunc(inHead, func(other gjson.Result) bool { return commitOf(other) == id })
		commits = append(commits, model.CommitChecks{ID: id, Checks: ci.Current(reports), IsInHead: isInHead})
	}
	return commits, history.Get("pageInfo.hasNextPage").Bool(), nil
}

// firstParents leaves out the commits of merged branches, whose failures were never the base's.
func firstParents(history []gjson.Result) (line []gjson.Result) {
	next := ""
	for _, node := range history {
		if len(line) == 0 || commitOf(node) == next {
			line, next = append(line, node), commitOf(node.Get("parents.nodes.0"))
		}
	}
	return line
}

// readEarlier returns the pull request's last commits before the head, newest first, with their first page of checks.
func (p *Pull) readEarlier() (commits []model.CommitChecks, err error) {
	r := p.client.Query("EarlierChecks", func(d *gh.Document) string {
		return d.InPull(p.Ref, fmt.Sprintf("commits(last:%d){nodes{commit{%s}}}", earlierCommits, withChecks(d)))
	})
	if failure := r.ProblemWith("repository"); failure != nil {
		return nil, failure
	}
	for _, node := range slices.Backward(r.Data.Get("repository.pullRequest.commits.nodes.#.commit").Array()) {
		var reports model.CheckReports
		for _, context := range node.Get("statusCheckRollup.contexts.nodes").Array() {
			addContext(&reports, context.Map())
		}
		if id := commitOf(node); id != p.Head {
			commits = append(commits, model.CommitChecks{ID: id, Checks: ci.Current(reports)})
		}
	}
	return commits, nil
}
