package github

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// mostLowerRead bounds the lower pull requests whose checks and queue are read, nearest first.
const mostLowerRead = 10

// readStack asks again only about a lower pull request that its checks may block, or that may have taken p out of the queue.
func readStack(c connection, p *model.PullRequest, list gjson.Result) (*model.Stack, error) {
	entries := list.Get("nodes").Array()
	slices.SortStableFunc(entries, func(a, b gjson.Result) int { return cmp.Compare(a.Get("position").Int(), b.Get("position").Int()) })
	own := slices.IndexFunc(entries, func(entry gjson.Result) bool { return int(entry.Get("pullRequest.number").Int()) == c.Number })
	if own < 0 && isCut(list) {
		return &model.Stack{}, fault.Lacking("entries")
	} else if own >= 0 {
		entries = entries[:own]
	}
	slices.Reverse(entries)

	lower, errs := make([]model.LowerPull, len(entries)), make([]error, len(entries))
	c.client.Host.Each(len(entries), func(i int) {
		f := entries[i].Get("pullRequest").Map()
		l := model.LowerPull{Number: int(f["number"].Int()), Stage: model.Stage(f["state"].Str), Head: gh.Commit(f["headRefOid"].Str), Gate: parseGate(f)}
		rollup := f["statusCheckRollup"]
		mayBeRunning := rollup.Raw != "null" && rollup.Get("state").Str != model.Success
		isInDoubt := l.Gate.MergeState == model.MergeBlocked && mayBeRunning || p.Checks.Queue.Removal != nil
		if isInDoubt && p.IsOpen() && l.Stage == model.Open && i < mostLowerRead {
			below := c
			below.Number = l.Number
			l.Checks = readHeadChecks(below, l.Head, c.client.Query("Lower", below.checksOf(l.Head)))
			errs[i] = cmp.Or(l.Checks.Err, l.Checks.QueueErr)
		}
		lower[i] = l
	})
	return &model.Stack{Lower: lower}, cmp.Or(errs...)
}

// belowDepth is how many pull requests of an informal stack one request follows, and mostBelow how many are listed.
const (
	belowDepth = 6
	mostBelow  = 30
)

// readBelow returns the numbers of the open pull requests under one, the nearest first.
func readBelow(c connection, answer gh.Result) (numbers []int) {
	node := answer.Data.Get("below.pullRequest")
	trunk := node.Get("baseRepository.defaultBranchRef.name").Str // whose own pull request, as for a release, is under nothing
	for len(numbers) < mostBelow {
		if len(numbers) > 0 && len(numbers)%belowDepth == 0 {
			lowest := model.Ref{Repo: c.Repo, Number: numbers[len(numbers)-1]}
			node = c.client.QueryOnce("Below", variablesOf(lowest)).Data.Get("below.pullRequest")
		}
		base := node.Get("baseRef")
		node = base.Get("associatedPullRequests.nodes.0")
		number := int(node.Get("number").Int())
		isCycle := number == c.Number || slices.Contains(numbers, number)
		if number == 0 || isCycle || base.Get("name").Str == trunk || node.Get("isCrossRepository").Bool() {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}
