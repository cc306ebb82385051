package github

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// parseStack returns nil for a pull request that is in none.
func parseStack(own int, stack gjson.Result) *model.Stack {
	if !stack.IsObject() {
		return nil
	}
	entries := stack.Get("entries.nodes").Array()
	slices.SortStableFunc(entries, func(a, b gjson.Result) int { return cmp.Compare(a.Get("position").Int(), b.Get("position").Int()) })
	parsed := &model.Stack{}
	for _, entry := range entries {
		f := entry.Get("pullRequest").Map()
		number := int(f["number"].Int())
		if number == own {
			break
		}
		parsed.Lower = slices.Insert(parsed.Lower, 0, model.LowerPull{Number: number, Stage: model.Stage(f["state"].Str), Gate: parseGate(f)})
	}
	return parsed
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
