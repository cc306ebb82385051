package pull

import (
	"cmp"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// stackSelection is for GitHub's own stacks. Their rules are those of the base of the lowest pull request.
func stackSelection(d *gh.Document, ref model.Ref) string {
	stack := d.OptionalObject("PullRequest", "stack", func(d *gh.Document) string {
		lower := "number state " + d.Optional("PullRequest", mergeFields...)
		return "entries(first:100){nodes{position pullRequest{" + lower + "}}} " +
			"bottom:entries(first:1){nodes{pullRequest{" + ruleFields(d) + "}}}"
	})
	if stack == "" {
		return ""
	}
	return "stack:" + d.InPull(ref, stack)
}

// parseStack returns nil for a pull request that is in none.
func (p *Pull) parseStack(stack gjson.Result) *model.Stack {
	if !stack.IsObject() {
		return nil
	}
	entries := stack.Get("entries.nodes").Array()
	slices.SortStableFunc(entries, func(a, b gjson.Result) int { return cmp.Compare(a.Get("position").Int(), b.Get("position").Int()) })
	parsed := &model.Stack{}
	for _, entry := range entries {
		f := entry.Get("pullRequest").Map()
		number := int(f["number"].Int())
		if number == p.Number {
			break
		}
		parsed.Lower = slices.Insert(parsed.Lower, 0, model.LowerPull{Number: number, Stage: model.Stage(f["state"].Str), Gate: parseMerge(f)})
	}
	return parsed
}

// belowDepth is how many pull requests of an informal stack one request follows, and mostBelow how many are listed.
const (
	belowDepth = 6
	mostBelow  = 30
)

// belowSelection follows the base to the open pull request whose branch it is, and so on. It decides nothing.
func belowSelection(d *gh.Document, ref model.Ref) string {
	chain := ""
	for range belowDepth {
		chain = "baseRef{name associatedPullRequests(states:OPEN,first:1){nodes{number isCrossRepository " + chain + "}}}"
	}
	return "below:" + d.InPull(ref, "baseRepository{defaultBranchRef{name}} "+chain)
}

// readBelow returns the numbers of the open pull requests under p, the nearest first.
func (p *Pull) readBelow(answer gh.Result) (numbers []int) {
	node := answer.Data.Get("below.pullRequest")
	trunk := node.Get("baseRepository.defaultBranchRef.name").Str // whose own pull request, as for a release, is under nothing
	for len(numbers) < mostBelow {
		if len(numbers) > 0 && len(numbers)%belowDepth == 0 {
			lowest := model.Ref{Repo: p.Repo, Number: numbers[len(numbers)-1]}
			node = p.client.QueryOnce("Below", func(d *gh.Document) string { return belowSelection(d, lowest) }).Data.Get("below.pullRequest")
		}
		base := node.Get("baseRef")
		node = base.Get("associatedPullRequests.nodes.0")
		number := int(node.Get("number").Int())
		isCycle := number == p.Number || slices.Contains(numbers, number)
		if number == 0 || isCycle || base.Get("name").Str == trunk || node.Get("isCrossRepository").Bool() {
			break
		}
		numbers = append(numbers, number)
	}
	return numbers
}
