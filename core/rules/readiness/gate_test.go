package readiness

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
)

func checked(c model.Check) change {
	return func(_ *Facts, p *Pull) { p.Checks.Value = append(p.Checks.Value, c) }
}

func ago(d time.Duration) string { return now.Add(-d).Format(time.RFC3339) }

var (
	inherited = checked(model.Check{Name: "e2e", BaseLink: "base"})
	mended    = checked(model.Check{Name: "e2e", BaseLink: "base", IsMendedOnBase: true})
)

func TestWhoseFailureItIs(t *testing.T) {
	expect(t, "ready", inherited, mergeState("UNSTABLE"))
	expect(t, "needsWork checkFailed(1)", inherited, with(model.CheckFailed))
	expect(t, "needsPerson blocked", inherited, blocked)
	expect(t, "needsPerson baseBroken(e2e)", inherited, blocked, gate(func(g *model.Gate) { g.Required = []string{"e2e"} }))
	expect(t, "needsPerson baseBroken(e2e)", checked(model.Check{Name: "e2e", BaseLink: "base", IsRequired: true}), blocked)
	expect(t, "needsWork baseMended(e2e)", mended, blocked)
	expect(t, "needsWork baseMended(e2e)", checked(model.Check{Name: "e2e", BaseLink: "base", IsMendedOnBase: true, IsRequired: true}))
}

func TestEveryWaitEnds(t *testing.T) {
	const long = patience + time.Second
	expect(t, "waiting checksRunning(1)", checked(model.Check{State: model.CheckRunning, StartedAt: ago(patience)}), pushed(long))
	expect(t, "needsPerson stalled(a)", checked(model.Check{Name: "a", State: model.CheckRunning, StartedAt: ago(long)}), blocked)
	expect(t, "needsPerson stalled(test)", with(model.CheckExpected), pushed(long))
	expect(t, "needsPerson stalled(a)", checked(model.Check{Name: "a", State: model.CheckRunning, NodeID: "1", QueuedAt: ago(long)}))
	expect(t, "needsPerson stalled(a)", checked(model.Check{Name: "a", State: model.CheckRunning, NodeID: "1", StartedAt: ago(long), QueuedAt: ago(0)}))
	expect(t, "waiting checksRunning(1)", checked(model.Check{State: model.CheckRunning, StartedAt: ago(long), QueuedAt: ago(0)}))
	expect(t, "needsPerson stalled(test) blocked(e2e)", with(model.CheckRunning), pushed(long), blocked, gate(func(g *model.Gate) { g.Required = []string{"e2e"} }))
	expect(t, "ready", with(model.CheckPassed), pushed(long))
}

func TestAMergeThatIsNeverWorkedOut(t *testing.T) {
	after := func(head string, first, last time.Duration) change {
		return func(_ *Facts, p *Pull) {
			p.Indecision = Indecision{head, now.Add(-first), now.Add(-last)}.After(p, now)
		}
	}
	const long = patience + time.Second
	undecided := mergeState(model.MergeNotWorkedOut)
	undecidedBelow := func(_ *Facts, p *Pull) {
		p.Stack = &model.Stack{Lower: []model.LowerPull{{Number: 6, Stage: model.Open, Gate: model.Gate{Mergeable: "UNKNOWN"}}}}
	}
	expect(t, "needsPerson stalled", undecided, after("c3", long, longestPause))
	expect(t, "needsPerson stalled", undecidedBelow, after("c3", long, 0))
	expect(t, "waiting mergeUnknown", undecided, after("c3", patience, 0))
	expect(t, "waiting mergeUnknown", undecided, after("c3", long, longestPause+time.Second))
	expect(t, "waiting mergeUnknown", undecided, after("c2", long, 0))
	expect(t, "ready", after("c3", long, 0))
}

func TestQueue(t *testing.T) {
	queue := func(q model.Queue) change { return func(_ *Facts, p *Pull) { p.Queue = q } }
	expect(t, "waiting inMergeQueue", queue(model.Queue{Entry: &model.QueueEntry{Since: now.Add(-patience)}}))
	expect(t, "waiting inMergeQueue", queue(model.Queue{Entry: &model.QueueEntry{}}))
	expect(t, "needsPerson stalled", queue(model.Queue{Entry: &model.QueueEntry{Since: now.Add(-2 * patience)}}))
	expect(t, "needsWork queueFailed", queue(model.Queue{Removal: &model.QueueRemoval{}}))
}

func TestARemovalCountsOnlyForItsHead(t *testing.T) {
	at := now.Add(-time.Hour)
	before, after := at.Add(-time.Minute), at.Add(time.Minute)
	for name, c := range map[string]struct {
		removal model.QueueRemoval
		head    queuedHead
		counts  bool
	}{
		"failed checks":          {model.QueueRemoval{Reason: "failed_checks"}, queuedHead{CommittedAt: before, FirstSeenAt: before, HasRequiredRun: true}, true},
		"an unknown reason":      {model.QueueRemoval{Reason: "gremlins"}, queuedHead{}, true},
		"by hand":                {model.QueueRemoval{Reason: "MANUAL"}, queuedHead{}, false},
		"merged":                 {model.QueueRemoval{Reason: "merged"}, queuedHead{}, false},
		"a later commit":         {model.QueueRemoval{}, queuedHead{CommittedAt: after}, false},
		"a later push":           {model.QueueRemoval{}, queuedHead{CommittedAt: before, FirstSeenAt: after, HasRequiredRun: true}, false},
		"a late optional check":  {model.QueueRemoval{}, queuedHead{CommittedAt: before, FirstSeenAt: after}, true},
		"a wrong clock":          {model.QueueRemoval{}, queuedHead{CommittedAt: now.Add(time.Hour)}, true},
		"a merge of the head":    {model.QueueRemoval{GroupParents: []string{"base", "c3"}}, queuedHead{Commit: "c3", CommittedAt: after}, true},
		"a merge of another":     {model.QueueRemoval{GroupParents: []string{"base", "c2"}}, queuedHead{Commit: "c3"}, false},
		"a squash onto the base": {model.QueueRemoval{GroupParents: []string{"base"}}, queuedHead{Commit: "c3"}, true},
	} {
		c.removal.At = at
		assert.Equal(t, c.counts, queueFor(model.Queue{Removal: &c.removal}, c.head, now).Removal != nil, name)
	}
	assert.Nil(t, queueFor(model.Queue{Entry: &model.QueueEntry{}, Removal: &model.QueueRemoval{At: at}}, queuedHead{}, now).Removal)
	assert.True(t, (&model.QueueRemoval{Reason: "MERGE_CONFLICT"}).IsConflict())
}

func TestStack(t *testing.T) {
	stack := func(lower ...model.LowerPull) change {
		return func(_ *Facts, p *Pull) { p.Stack = &model.Stack{Lower: lower} }
	}
	open := func(number int, state model.MergeState) model.LowerPull {
		return model.LowerPull{Number: number, Stage: model.Open, Gate: model.Gate{Mergeable: model.MergesCleanly, MergeState: state}}
	}
	expect(t, "ready", stack(open(6, model.MergeClean), open(5, model.MergeUnstable), model.LowerPull{Number: 4, Stage: model.Merged}))
	expect(t, "needsPerson stackBelow(6, 4)", stack(open(6, "BLOCKED"), open(5, model.MergeClean), model.LowerPull{Number: 4, Stage: model.Closed}), blocked)
	expect(t, "needsPerson stackBelow(6)", stack(model.LowerPull{Number: 6, Stage: model.Open, Gate: model.Gate{Mergeable: model.MergesCleanly, MergeState: model.MergeClean, IsDraft: true}}))
	expect(t, "needsPerson stackBelow(6)", stack(model.LowerPull{Number: 6, Stage: model.Open}))
	expect(t, "waiting mergeUnknown", stack(open(6, model.MergeNotWorkedOut)))
	for _, needsBase := range []change{mergeable(model.Conflicting), mergeState(model.MergeBehind), mended} {
		expect(t, "needsPerson rebaseNeeded", stack(), needsBase)
	}

	assert.Equal(t, []int{6}, (&Pull{Stack: &model.Stack{Lower: []model.LowerPull{open(6, model.MergeClean), {Number: 4, Stage: model.Merged}}}}).Below())
	assert.Equal(t, []int{3}, (&Pull{BaseOf: []int{3}}).Below())
}

func TestTheRuleBehindABlock(t *testing.T) {
	rules := func(r model.BaseRules) change { return func(_ *Facts, p *Pull) { p.Rules = r } }
	approvedAt := func(commit string) change {
		return reviewedBy(turns.Reviewer{Signs: turns.Signs{Verdict: model.Approved, VerdictCommit: commit}})
	}
	evidence := model.BaseRules{Unsigned: []string{"c1"}, Environments: []string{"staging", "qa"}, Deployed: []string{"qa"}, AwaitsCodeOwner: true}
	only := func(rule model.Rule) change {
		r := evidence
		r.InForce = []model.Rule{rule}
		return rules(r)
	}
	expect(t, "needsPerson blocked", blocked, rules(evidence))
	expect(t, "ready", only(model.SignaturesRule))
	expect(t, "needsPerson blocked(REQUIRED_SIGNATURES c1)", blocked, only(model.SignaturesRule))
	expect(t, "needsPerson blocked(REQUIRED_DEPLOYMENTS staging)", blocked, only(model.DeploymentsRule))
	expect(t, "needsPerson blocked(CODE_OWNER_REVIEW)", blocked, only(model.CodeOwnersRule))
	expect(t, "needsPerson approvalRequired(CODE_OWNER_REVIEW)", blocked, only(model.CodeOwnersRule), decision(model.ReviewRequired))
	expect(t, "needsPerson blocked(LAST_PUSH_APPROVAL)", blocked, only(model.LastPushApprovalRule), approvedAt("c2"))
	expect(t, "needsPerson blocked", blocked, only(model.LastPushApprovalRule), approvedAt("c3"))
	expect(t, "needsPerson blocked(CODE_SCANNING)", blocked, only(model.CodeScanningRule))
	expect(t, "needsPerson blocked", blocked, only(model.CodeScanningRule),
		checked(model.Check{App: "github-advanced-security", State: model.CheckPassed, Conclusion: "SUCCESS"}))
	expect(t, "needsPerson blocked(REQUIRED_REVIEW_THREAD_RESOLUTION, 1)", blocked, only(model.ResolvedThreadsRule), func(_ *Facts, p *Pull) { p.OpenThreads = 1 })
	expect(t, "needsPerson blocked", blocked, rules(model.BaseRules{InForce: []model.Rule{model.SignaturesRule, model.DeploymentsRule, model.CodeOwnersRule, model.ResolvedThreadsRule}}))

	assert.Equal(t, []model.Rule{model.CodeScanningRule, "WORKFLOWS"}, BlockingRules(model.BaseRules{InForce: []model.Rule{"WORKFLOWS", "DELETION", model.CodeScanningRule, "WORKFLOWS"}}))
}

func TestTheBudgetEndsTheLoop(t *testing.T) {
	following := func(rounds int) change {
		return func(_ *Facts, p *Pull) { p.Budget = &Budget{Rounds: rounds, MaxRounds: 2} }
	}
	findings := tally(Tally{Unanswered: 3, BotIDs: []string{"pr:1", "pr:2"}})
	expect(t, "needsWork comments(3)", findings)
	expect(t, "needsWork comments(3)", findings, following(3))
	expect(t, "needsPerson roundLimit(test, 2) comments(3) checkFailed(1)", findings, following(4), with(model.CheckFailed))
	expect(t, "needsWork comments(1)", tally(Tally{Unanswered: 1}), following(4))
	expect(t, "needsWork checkFailed(1)", following(3), with(model.CheckFailed))
	expect(t, "needsPerson roundLimit(test) checkFailed(1)", following(4), with(model.CheckFailed))
	expect(t, "ready", following(9), checked(model.Check{Name: "deploy", IsDeclined: true}))
	expect(t, "merged merged comments(3)", findings, following(4), stage(model.Merged))
	expect(t, "unknown unreadable roundLimit(2) comments(3)", findings, following(4), func(f *Facts, _ *Pull) { f.Failures = note.List{note.ChecksUnread{}} })

	var nobody *Budget
	assert.Equal(t, []bool{false, false, true}, []bool{nobody.IsSpent(), (&Budget{1, 2}).IsSpent(), (&Budget{2, 2}).IsSpent()})
}

func TestWhoIsAskedAgain(t *testing.T) {
	followed := func(_ *Facts, p *Pull) { p.Budget = &Budget{MaxRounds: 2} }
	maya := func(set func(*turns.Reviewer)) change {
		r := turns.Reviewer{Login: "maya", State: turns.HasRequestedChanges, Signs: turns.Signs{Verdict: model.ChangesRequested, At: now}}
		set(&r)
		return reviewedBy(r)
	}
	objects := maya(func(*turns.Reviewer) {})
	isDue := func(changes ...change) bool {
		return judgeWith(func(f *Facts, p *Pull) {
			for _, one := range changes {
				one(f, p)
			}
		}).Has(AskAgain)
	}
	expect(t, "needsWork askAgain(maya) changesRequested(maya)", followed, objects)
	assert.True(t, isDue(followed, objects, tally(Tally{Unanswered: 1, PeopleWaiting: []string{"sam"}})))
	assert.False(t, isDue(objects), "nobody follows")
	for why, change := range map[string]change{
		"a point waits":       tally(Tally{Unanswered: 1, PeopleWaiting: []string{"maya"}}),
		"a fix is not pushed": clone(Clone{Unpushed: 1}),
		"a fix is not in git": clone(Clone{Uncommitted: []string{"a.js"}}),
		"the push is unseen":  clone(Clone{PushUnseen: true}),
		"the say is not hers": decision(model.ReviewsApprove),
	} {
		assert.False(t, isDue(followed, objects, change), why)
	}
	for why, set := range map[string]func(*turns.Reviewer){
		"is asked":          func(r *turns.Reviewer) { r.Signs.IsRequested = true },
		"was asked since":   func(r *turns.Reviewer) { r.Signs.AskedAt = now.Add(time.Second) },
		"has seen the head": func(r *turns.Reviewer) { r.HasReviewed = true },
		"is a bot":          func(r *turns.Reviewer) { r.Signs.IsBot = true },
	} {
		assert.False(t, isDue(followed, maya(set)), why)
	}
}

func TestSignOffAndLostFixes(t *testing.T) {
	waived := func(_ *Facts, p *Pull) { p.Waivers.Value = []model.Waiver{{ID: "pr:1"}} }
	declined := checked(model.Check{Name: "deploy", IsDeclined: true})
	expect(t, "needsPerson signOff(1)", waived, declined)
	expect(t, "needsWork checkFailed(1) signOff(1)", waived, declined, with(model.CheckFailed))
	expect(t, "needsWork fixLost(1) comments(1)", tally(Tally{Unanswered: 1, LostFixIDs: []string{"pr:1"}}))
	assert.Equal(t, Unknown, judgeWith(func(_ *Facts, p *Pull) { p.Waivers.IsWhole = false }).State)
}

func judgeWith(change change) Judgement {
	f := readyFacts()
	change(&f, f.Pull)
	return Judge(f)
}

func TestWhenTheChecksAreOver(t *testing.T) {
	for state, want := range map[model.CheckState]bool{
		model.CheckPassed: true, model.CheckFailed: true, model.CheckRunning: false, model.CheckExpected: false, model.CheckNeedsApproval: false,
	} {
		p := judgeWith(with(state)).Facts.Pull
		assert.Equal(t, want, p.AreChecksOver(now), state)
		assert.Equal(t, state == model.CheckFailed, len(p.Failed()) == 1, state)
	}
	assert.False(t, judgeWith(func(_ *Facts, p *Pull) { p.Checks.IsWhole = false }).Facts.Pull.AreChecksOver(now))
}

func TestAStackThatGitHubHasRebased(t *testing.T) {
	inStack := func(_ *Facts, p *Pull) { p.Stack = &model.Stack{} }
	diverged := clone(Clone{Unpushed: 2, RemoteAhead: true})
	expect(t, "needsWork unpushed(2) remoteAhead", diverged)
	expect(t, "needsPerson rebaseNeeded", inStack, diverged)
	expect(t, "needsPerson rebaseNeeded", inStack, diverged, mergeState(model.MergeBehind))
	expect(t, "needsWork unpushed(2)", inStack, clone(Clone{Unpushed: 2}))
	expect(t, "needsWork remoteAhead", inStack, clone(Clone{RemoteAhead: true}))
}

func below(state model.MergeState, checks model.Checks) *model.Stack {
	gate := model.Gate{Mergeable: model.MergesCleanly, MergeState: state}
	return &model.Stack{Lower: []model.LowerPull{{Number: 6, Stage: model.Open, Gate: gate, Checks: &checks}}}
}

func TestChecksOnALowerPullRequest(t *testing.T) {
	running := func(state model.MergeState, since time.Duration, others ...model.CheckRun) change {
		run := model.CheckRun{Status: model.RunInProgress, Check: model.Check{Name: "e2e", StartedAt: now.Add(-since).Format(time.RFC3339)}}
		return func(_ *Facts, p *Pull) {
			p.Stack = below(state, model.Checks{CheckReports: model.CheckReports{Runs: append(others, run)}})
		}
	}
	failed := func(isRequired bool) model.CheckRun {
		return model.CheckRun{Status: model.RunCompleted, Check: model.Check{Name: "lint", Conclusion: model.Failure, IsRequired: isRequired}}
	}
	expect(t, "waiting checksRunning(6)", running(model.MergeBlocked, time.Minute), blocked)
	expect(t, "waiting checksRunning(6)", running(model.MergeBlocked, time.Minute, failed(false)))
	expect(t, "needsPerson stackBelow(6)", running(model.MergeBlocked, time.Minute, failed(true)))
	expect(t, "needsPerson stackBelow(6)", running(model.MergeBlocked, 2*patience))
	expect(t, "ready", running(model.MergeUnstable, time.Minute))
}

func TestLeavingTheQueueWithALowerPullRequest(t *testing.T) {
	left := func(reason string, before time.Duration) change {
		return func(_ *Facts, p *Pull) {
			p.Stack = below(model.MergeClean, model.Checks{Queue: model.Queue{Removal: &model.QueueRemoval{At: now.Add(-before), Reason: reason}}})
			own := &model.Checks{Queue: model.Queue{Removal: &model.QueueRemoval{At: now}}}
			p.Queue = QueueOf(&model.PullRequest{Checks: own, Standing: &model.Standing{Stack: p.Stack}}, model.CheckReports{}, now)
		}
	}
	expect(t, "needsPerson stackBelow(6)", left("failed_checks", time.Second))
	expect(t, "ready", left("manual", time.Second))
	expect(t, "needsWork queueFailed", left("manual", time.Hour))
	expect(t, "needsWork queueFailed", left("merged", time.Second))
}

func TestACheckThatWaitsForThePullRequestBelow(t *testing.T) {
	stacked := func(_ *Facts, p *Pull) { p.BaseOf = []int{6} }
	running := func(name, title string) change {
		return checked(model.Check{Name: name, Description: title, State: model.CheckRunning, StartedAt: now.Add(-time.Hour).Format(time.RFC3339)})
	}
	const graphite = "Graphite / mergeability_check"
	expect(t, "needsPerson stackBelow("+graphite+")", stacked, running(graphite, ""), blocked)
	expect(t, "needsPerson stackBelow(order)", stacked, running("order", "Blocked by #6."))
	expect(t, "needsPerson stackBelow(order)", running("order", "A downstack PR is open"))
	expect(t, "waiting checksRunning(1)", running(graphite, ""))
	expect(t, "waiting checksRunning(1)", stacked, running("build", "Build #61 has begun"))
	expect(t, "waiting checksRunning(1)", stacked, running("build", "Build #6 has begun"))
	expect(t, "ready", stacked, checked(model.Check{Name: graphite, State: model.CheckPassed}))
}

func TestAnApprovalThatDoesNotCount(t *testing.T) {
	approved := func(commit string, canPush bool) change {
		return reviewedBy(turns.Reviewer{Login: "maya", Signs: turns.Signs{Verdict: model.Approved, VerdictCommit: commit, CanPush: canPush}})
	}
	rules := func(r model.BaseRules) change { return func(_ *Facts, p *Pull) { p.Rules = r } }
	required, lastPush := decision(model.ReviewRequired), rules(model.BaseRules{InForce: []model.Rule{model.LastPushApprovalRule}, Approvals: 1})
	expect(t, "needsPerson approvalRequired(maya)", required, approved("c3", true))
	expect(t, "needsPerson approvalRequired(maya)", required, approved("c3", true), lastPush)
	expect(t, "needsPerson approvalRequired(LAST_PUSH_APPROVAL)", required, approved("c2", true), lastPush)
	expect(t, "needsPerson approvalRequired", required, approved("c3", false))
	expect(t, "needsPerson approvalRequired", required, approved("c3", true), rules(model.BaseRules{Approvals: 2}))
}

func TestOlderCommentsAreWorkOnlyForAnAgent(t *testing.T) {
	older, hasAgent := tally(Tally{OlderIDs: []string{"pr:c1", "pr:c2"}}), func(f *Facts, _ *Pull) { f.HasAgent = true }
	expect(t, "ready", older)
	expect(t, "needsWork comments(2)", older, hasAgent)
}
