package github

import (
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// gateFields are those without which a pull request cannot be called ready.
var gateFields = []string{"mergeable", "mergeStateStatus", "isDraft", "reviewDecision"}

func parseGate(f map[string]gjson.Result) model.Gate {
	gate := model.Gate{
		Mergeable:  model.Mergeable(f["mergeable"].Str),
		MergeState: model.MergeState(f["mergeStateStatus"].Str),
		Decision:   model.Decision(f["reviewDecision"].Str),
		IsDraft:    f["isDraft"].Bool(),
	}
	if f["reviewDecision"].Raw == "null" {
		gate.Decision = model.NoReviewNeeded
	}
	return gate
}

func readStanding(c connection, p *model.PullRequest, first gh.Result) *model.Standing {
	f := first.Data.Get("gate.pullRequest").Map()
	s := &model.Standing{
		Title: f["title"].Str, OpenedAt: f["createdAt"].Time(), LinesChanged: int(f["additions"].Int() + f["deletions"].Int()),
		Gate: parseGate(f), Pulse: parsePulse(first),
	}

	if owner, name := f["headRepository"].Get("owner.login").Str, f["headRepository"].Get("name").Str; gh.IsName(owner) && gh.IsName(name) {
		s.HeadRepository = model.Repo{Host: c.Host, Owner: owner, Name: name}
	}

	evidence, stack := first.Data.Get("rules.pullRequest"), first.Data.Get("stack.pullRequest.stack")
	base := evidence.Get("baseRef")
	var stackErr error
	if stack.IsObject() {
		s.Stack, stackErr = readStack(c, p, stack.Get("entries"))
		base = stack.Get("bottom.nodes.0.pullRequest.baseRef")
	} else if p.IsOpen() {
		s.BaseOf = readBelow(c, first)
	}
	s.Gate.Required, s.Rules = requiredChecks(base), parseRules(base, evidence)
	s.RanBefore = ranBefore(p.Head, first.Data.Get("before.pullRequest.commits.nodes.#.commit").Array())
	s.AwaitsTeam = f["reviewRequests"].Get(`nodes.#(requestedReviewer.__typename=="Team")`).Exists()

	failure := first.ProblemWith("gate")
	s.Activity = model.Part[model.Activity]{Value: parseActivity(f), IsWhole: failure == nil && !isCut(f["reviewRequests"])}
	missing := slices.IndexFunc(gateFields, func(field string) bool {
		return !f[field].Exists() || f[field].Type == gjson.Null && field != "reviewDecision"
	})
	switch {
	case failure != nil:
		s.Err = failure
	case first.ProblemWith("stack") != nil:
		s.Err = first.ProblemWith("stack")
	case stackErr != nil:
		s.Err = stackErr
	case missing >= 0 && c.client.Lacks("PullRequest."+gateFields[missing]):
		s.Err = fault.ServerLacksField.Of(gateFields[missing])
	case missing >= 0:
		s.Err = c.client.Count(fault.Lacking(gateFields[missing]))
	}
	return s
}

// ranBefore takes the last commits, oldest first. Those that were pushed along with a later one have no checks.
func ranBefore(head string, commits []gjson.Result) (names []string) {
	for _, commit := range slices.Backward(commits) {
		contexts := commit.Get("statusCheckRollup.contexts.nodes").Array()
		if commitOf(commit) == head || len(contexts) == 0 {
			continue
		}
		for _, context := range contexts {
			if context.Get("conclusion").Str != model.Skipped {
				names = append(names, context.Get("name").Str+context.Get("context").Str)
			}
		}
		break
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

func parseActivity(f map[string]gjson.Result) (a model.Activity) {
	for _, request := range f["reviewRequests"].Get("nodes").Array() {
		if who := parseAccount(request.Get("requestedReviewer")); who.Login != "" {
			a.Awaited = append(a.Awaited, who)
		}
	}
	for _, event := range f["timelineItems"].Get("nodes").Array() {
		if who := parseAccount(event.Get("requestedReviewer")); who.Login != "" {
			a.Requests = append(a.Requests, model.ReviewRequest{Of: who, At: event.Get("createdAt").Time()})
		}
	}
	for _, r := range append(f["reactions"].Get("nodes").Array(), f["lately"].Get("nodes.#.reactions.nodes|@flatten").Array()...) {
		reaction := model.Reaction{Login: r.Get("user.login").Str, Emoji: r.Get("content").Str, At: r.Get("createdAt").Time()}
		a.Reactions = append(a.Reactions, reaction)
	}
	return a
}

// parseBase finds the Parents only if node lists all of the pull request's commits, as any other may be one of its own.
func parseBase(node gjson.Result) *model.Base {
	base := &model.Base{Name: node.Get("baseRefName").Str, Tip: gh.Commit(node.Get("baseRefOid").Str)}
	commits := node.Get("commits.nodes.#.commit").Array()
	if len(commits) != int(node.Get("commits.totalCount").Int()) {
		return base
	}
	known := []string{"", base.Tip}
	for _, commit := range commits {
		known = append(known, commitOf(commit))
	}
	for _, commit := range commits {
		for _, parent := range commit.Get("parents.nodes").Array() {
			if id := commitOf(parent); !slices.Contains(known, id) {
				base.Parents, known = append(base.Parents, id), append(known, id)
			}
		}
	}
	return base
}
