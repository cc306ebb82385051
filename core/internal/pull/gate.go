package pull

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// Gate is what GitHub says about a pull request's way to being merged.
type Gate struct {
	Title, Base string
	OpenedAt    time.Time
	// LinesChanged is GitHub's count of those that are added and removed.
	LinesChanged int
	Merge        model.Gate
	Stack        *model.Stack
	// Err says why Merge or Stack is not whole.
	Err error

	Rules model.BaseRules
	// BaseOf is the pull request whose branch is the base, the one under that, and so on.
	BaseOf     []int
	AwaitsTeam bool
	Activity   model.Part[model.Activity]
	// Watch is nil if the fingerprint could not be read.
	Watch *Watch

	baseCommit string
}

// mergeFields are those without which a pull request cannot be called ready.
var mergeFields = []string{"mergeable", "mergeStateStatus", "isDraft", "reviewDecision"}

func gateSelection(d *gh.Document, ref model.Ref) string {
	fields := "title createdAt additions deletions " + baseFields + " " + d.Optional("PullRequest", mergeFields...) + " " + activityFields
	return strings.Join([]string{
		"gate:" + d.InPull(ref, fields), rulesSelection(d, ref), stackSelection(d, ref), belowSelection(d, ref), watchSelection(d, ref),
	}, " ")
}

const (
	// reviewerFields asks nothing of a team, because any field of one needs the read:org scope.
	// Older servers reject a fragment on Bot here.
	reviewerFields = "requestedReviewer{__typename ... on Actor{login}}"
	reactionFields = "reactions(last:20){nodes{content createdAt user{login}}}"
	activityFields = "reviewRequests(first:100){nodes{" + reviewerFields + "}} " +
		reactionFields + " lately:comments(last:10){nodes{" + reactionFields + "}} " +
		"timelineItems(last:30,itemTypes:[REVIEW_REQUESTED_EVENT]){nodes{... on ReviewRequestedEvent{createdAt " + reviewerFields + "}}}"
)

func parseMerge(f map[string]gjson.Result) model.Gate {
	merge := model.Gate{
		Mergeable:  model.Mergeable(f["mergeable"].Str),
		MergeState: model.MergeState(f["mergeStateStatus"].Str),
		Decision:   model.Decision(f["reviewDecision"].Str),
		IsDraft:    f["isDraft"].Bool(),
	}
	if f["reviewDecision"].Raw == "null" {
		merge.Decision = model.NoReviewNeeded
	}
	return merge
}

func (p *Pull) parseGate(first gh.Result) *Gate {
	f := first.Data.Get("gate.pullRequest").Map()
	g := &Gate{
		Title: f["title"].Str, Base: f["baseRefName"].Str, OpenedAt: f["createdAt"].Time(), Merge: parseMerge(f),
		Watch: p.watchOf(first), baseCommit: gh.Commit(f["baseRefOid"].Str), LinesChanged: int(f["additions"].Int() + f["deletions"].Int()),
	}
	evidence, stack := first.Data.Get("rules.pullRequest"), first.Data.Get("stack.pullRequest.stack")
	base := evidence.Get("baseRef")
	g.Stack = p.parseStack(stack)
	if g.Stack != nil {
		base = stack.Get("bottom.nodes.0.pullRequest.baseRef")
	} else if p.IsOpen() {
		g.BaseOf = p.readBelow(first)
	}
	g.Merge.Required, g.Rules = requiredChecks(base), parseRules(base, evidence)
	g.AwaitsTeam = f["reviewRequests"].Get(`nodes.#(requestedReviewer.__typename=="Team")`).Exists()

	failure := first.ProblemWith("gate")
	g.Activity = model.Part[model.Activity]{Value: parseActivity(f), IsWhole: failure == nil}

	missing := slices.IndexFunc(mergeFields, func(field string) bool {
		return !f[field].Exists() || f[field].Type == gjson.Null && field != "reviewDecision"
	})
	switch {
	case failure != nil:
		g.Err = failure
	case first.ProblemWith("stack") != nil:
		g.Err = first.ProblemWith("stack")
	case missing >= 0 && p.client.Lacks("PullRequest."+mergeFields[missing]):
		g.Err = fmt.Errorf("this server is too old to have %s; look at the pull request on the web", mergeFields[missing])
	case missing >= 0:
		g.Err = p.client.Count(gh.LackOf(mergeFields[missing]))
	}
	return g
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

// Earlier returns the checks of the last few commits before the head, newest first, and then the base's. It costs a
// request once for each head.
func (p *Pull) Earlier(g *Gate) ([]model.EarlierCommit, error) {
	var known struct {
		Head    string                `json:"head"`
		Commits []model.EarlierCommit `json:"commits"`
	}
	table, key := p.Repository.Cache("earlier"), p.Ref.String()
	if table.Get(key, &known) && known.Head == p.Head {
		return known.Commits, nil
	}
	r := p.client.Query("Earlier", func(d *gh.Document) string {
		const names = "oid statusCheckRollup{contexts(first:100){nodes{... on CheckRun{name} ... on StatusContext{context}}}}"
		selected := d.InPull(p.Ref, "commits(last:10){nodes{commit{"+names+"}}}")
		if g.baseCommit != "" {
			selected += " base:" + p.inCommit(d, g.baseCommit, names)
		}
		return selected
	})
	if failure := cmp.Or(r.ProblemWith("repository"), r.ProblemWith("base")); failure != nil {
		return nil, failure
	}

	commits := append([]gjson.Result{r.Data.Get("base.object")}, r.Data.Get("repository.pullRequest.commits.nodes.#.commit").Array()...)
	known.Head, known.Commits = p.Head, nil
	for _, node := range slices.Backward(commits) {
		commit := model.EarlierCommit{ID: commitOf(node)}
		for _, context := range node.Get("statusCheckRollup.contexts.nodes").Array() {
			commit.Checks = append(commit.Checks, cmp.Or(context.Get("name").Str, context.Get("context").Str))
		}
		if commit.ID != "" && commit.ID != p.Head {
			known.Commits = append(known.Commits, commit)
		}
	}
	table.Put(key, known)
	return known.Commits, nil
}
