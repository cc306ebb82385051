package readiness

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/reviewer"
)

func checked(c check.Check) change {
	return func(_ *Facts, p *Pull) { p.Checks.Value = append(p.Checks.Value, c) }
}

func ago(d time.Duration) string { return now.Add(-d).Format(time.RFC3339) }

var (
	inherited = checked(check.Check{Name: "e2e", BaseLink: "base"})
	mended    = checked(check.Check{Name: "e2e", BaseLink: "base", IsMendedOnBase: true})
)

func TestWhoseFailureItIs(t *testing.T) {
	expect(t, "ready", inherited, mergeState("UNSTABLE"))
	expect(t, "needsWork checkFailed(1)", inherited, with(check.Failed))
	expect(t, "needsPerson blocked", inherited, blocked)
	expect(t, "needsPerson baseBroken(e2e)", inherited, blocked, gate(func(g *Gate) { g.Required = []string{"e2e"} }))
	expect(t, "needsPerson baseBroken(e2e)", checked(check.Check{Name: "e2e", BaseLink: "base", IsRequired: true}), blocked)
	expect(t, "needsWork baseMended(e2e)", mended, blocked)
	expect(t, "needsWork baseMended(e2e)", checked(check.Check{Name: "e2e", BaseLink: "base", IsMendedOnBase: true, IsRequired: true}))
}

func TestEveryWaitEnds(t *testing.T) {
	const long = patience + time.Second
	expect(t, "waiting checksRunning(1)", checked(check.Check{State: check.Running, StartedAt: ago(patience)}), pushed(long))
	expect(t, "needsPerson stalled(a)", checked(check.Check{Name: "a", State: check.Running, StartedAt: ago(long)}), blocked)
	expect(t, "needsPerson stalled(test)", with(check.Expected), pushed(long))
	expect(t, "needsPerson stalled(a)", checked(check.Check{Name: "a", State: check.Running, NodeID: "1", QueuedAt: ago(long)}))
	expect(t, "needsPerson stalled(a)", checked(check.Check{Name: "a", State: check.Running, NodeID: "1", StartedAt: ago(long), QueuedAt: ago(0)}))
	expect(t, "waiting checksRunning(1)", checked(check.Check{State: check.Running, StartedAt: ago(long), QueuedAt: ago(0)}))
	expect(t, "needsPerson stalled(test) blocked(e2e)", with(check.Running), pushed(long), blocked, gate(func(g *Gate) { g.Required = []string{"e2e"} }))
	expect(t, "ready", with(check.Passed), pushed(long))
}

func TestAMergeThatIsNeverWorkedOut(t *testing.T) {
	after := func(head string, first, last time.Duration) change {
		return func(_ *Facts, p *Pull) {
			p.Indecision = Indecision{head, now.Add(-first), now.Add(-last)}.After(p, now)
		}
	}
	const long = patience + time.Second
	undecided := mergeState(notWorkedOut)
	undecidedBelow := func(_ *Facts, p *Pull) { p.Stack = &Stack{[]Lower{{6, IsOpen, Gate{Mergeable: "UNKNOWN"}}}} }
	expect(t, "needsPerson stalled", undecided, after("c3", long, longestPause))
	expect(t, "needsPerson stalled", undecidedBelow, after("c3", long, 0))
	expect(t, "waiting mergeUnknown", undecided, after("c3", patience, 0))
	expect(t, "waiting mergeUnknown", undecided, after("c3", long, longestPause+time.Second))
	expect(t, "waiting mergeUnknown", undecided, after("c2", long, 0))
	expect(t, "ready", after("c3", long, 0))
}

func TestQueue(t *testing.T) {
	queue := func(q Queue) change { return func(_ *Facts, p *Pull) { p.Queue = q } }
	expect(t, "waiting inMergeQueue", queue(Queue{Entry: &QueueEntry{Since: now.Add(-patience)}}))
	expect(t, "waiting inMergeQueue", queue(Queue{Entry: &QueueEntry{}}))
	expect(t, "needsPerson stalled", queue(Queue{Entry: &QueueEntry{Since: now.Add(-2 * patience)}}))
	expect(t, "needsWork queueFailed", queue(Queue{Removal: &Removal{}}))
}

func TestARemovalCountsOnlyForItsHead(t *testing.T) {
	at := now.Add(-time.Hour)
	before, after := at.Add(-time.Minute), at.Add(time.Minute)
	for name, c := range map[string]struct {
		removal Removal
		head    QueuedHead
		counts  bool
	}{
		"failed checks":          {Removal{Reason: "failed_checks"}, QueuedHead{CommittedAt: before, FirstSeenAt: before, HasRequiredRun: true}, true},
		"an unknown reason":      {Removal{Reason: "gremlins"}, QueuedHead{}, true},
		"by hand":                {Removal{Reason: "MANUAL"}, QueuedHead{}, false},
		"merged":                 {Removal{Reason: "merged"}, QueuedHead{}, false},
		"a later commit":         {Removal{}, QueuedHead{CommittedAt: after}, false},
		"a later push":           {Removal{}, QueuedHead{CommittedAt: before, FirstSeenAt: after, HasRequiredRun: true}, false},
		"a late optional check":  {Removal{}, QueuedHead{CommittedAt: before, FirstSeenAt: after}, true},
		"a wrong clock":          {Removal{}, QueuedHead{CommittedAt: now.Add(time.Hour)}, true},
		"a merge of the head":    {Removal{GroupParents: []string{"base", "c3"}}, QueuedHead{Commit: "c3", CommittedAt: after}, true},
		"a merge of another":     {Removal{GroupParents: []string{"base", "c2"}}, QueuedHead{Commit: "c3"}, false},
		"a squash onto the base": {Removal{GroupParents: []string{"base"}}, QueuedHead{Commit: "c3"}, true},
	} {
		c.removal.At = at
		assert.Equal(t, c.counts, Queue{Removal: &c.removal}.For(c.head, now).Removal != nil, name)
	}
	assert.Nil(t, Queue{Entry: &QueueEntry{}, Removal: &Removal{At: at}}.For(QueuedHead{}, now).Removal)
	assert.True(t, (&Removal{Reason: "MERGE_CONFLICT"}).IsConflict())
}

func TestStack(t *testing.T) {
	stack := func(lower ...Lower) change { return func(_ *Facts, p *Pull) { p.Stack = &Stack{lower} } }
	open := func(number int, state MergeState) Lower {
		return Lower{number, IsOpen, Gate{Mergeable: mergesCleanly, MergeState: state}}
	}
	expect(t, "ready", stack(open(6, clean), open(5, unstable), Lower{Number: 4, Stage: IsMerged}))
	expect(t, "needsPerson stackBelow(6, 4)", stack(open(6, "BLOCKED"), open(5, clean), Lower{Number: 4, Stage: IsClosed}), blocked)
	expect(t, "needsPerson stackBelow(6)", stack(Lower{6, IsOpen, Gate{Mergeable: mergesCleanly, MergeState: clean, IsDraft: true}}))
	expect(t, "needsPerson stackBelow(6)", stack(Lower{Number: 6, Stage: IsOpen}))
	expect(t, "waiting mergeUnknown", stack(open(6, notWorkedOut)))
	for _, needsBase := range []change{mergeable(conflicting), mergeState(behindBase), mended} {
		expect(t, "needsPerson rebaseNeeded", stack(), needsBase)
	}

	assert.Equal(t, []int{6}, (&Pull{Stack: &Stack{[]Lower{open(6, clean), {Number: 4, Stage: IsMerged}}}}).Below())
	assert.Equal(t, []int{3}, (&Pull{BaseOf: []int{3}}).Below())
}

func TestTheRuleBehindABlock(t *testing.T) {
	rules := func(r Rules) change { return func(_ *Facts, p *Pull) { p.Rules = r } }
	approvedAt := func(commit string) change {
		return reviewedBy(reviewer.Reviewer{Signs: reviewer.Signs{Verdict: comment.Approved, Commit: commit}})
	}
	evidence := Rules{Unsigned: []string{"c1"}, Environments: []string{"staging", "qa"}, Deployed: []string{"qa"}, AwaitsCodeOwner: true}
	only := func(rule Rule) change {
		r := evidence
		r.InForce = []Rule{rule}
		return rules(r)
	}
	expect(t, "needsPerson blocked", blocked, rules(evidence))
	expect(t, "ready", only(Signatures))
	expect(t, "needsPerson blocked(REQUIRED_SIGNATURES c1)", blocked, only(Signatures))
	expect(t, "needsPerson blocked(REQUIRED_DEPLOYMENTS staging)", blocked, only(Deployments))
	expect(t, "needsPerson blocked(CODE_OWNER_REVIEW)", blocked, only(CodeOwners))
	expect(t, "needsPerson approvalRequired(CODE_OWNER_REVIEW)", blocked, only(CodeOwners), decision(reviewRequired))
	expect(t, "needsPerson blocked(LAST_PUSH_APPROVAL)", blocked, only(LastPushApproval), approvedAt("c2"))
	expect(t, "needsPerson blocked", blocked, only(LastPushApproval), approvedAt("c3"))
	expect(t, "needsPerson blocked(CODE_SCANNING)", blocked, only(CodeScanning))
	expect(t, "needsPerson blocked", blocked, only(CodeScanning),
		checked(check.Check{App: "github-advanced-security", State: check.Passed, Conclusion: "SUCCESS"}))
	expect(t, "needsPerson blocked(REQUIRED_REVIEW_THREAD_RESOLUTION, 1)", blocked, only(ResolvedThreads), func(_ *Facts, p *Pull) { p.OpenThreads = 1 })
	expect(t, "needsPerson blocked", blocked, rules(Rules{InForce: []Rule{Signatures, Deployments, CodeOwners, ResolvedThreads}}))

	assert.Equal(t, []Rule{CodeScanning, "WORKFLOWS"}, Rules{InForce: []Rule{"WORKFLOWS", "DELETION", CodeScanning, "WORKFLOWS"}}.Blocking())
}

func TestTheBudgetEndsTheLoop(t *testing.T) {
	following := func(rounds int) change {
		return func(_ *Facts, p *Pull) { p.Budget = &Budget{Rounds: rounds, MaxRounds: 2} }
	}
	findings := tally(Tally{Unanswered: 3, BotFindingIDs: []string{"pr:1", "pr:2"}})
	expect(t, "needsWork comments(3)", findings)
	expect(t, "needsWork comments(3)", findings, following(3))
	expect(t, "needsPerson roundLimit(2) comments(3) checkFailed(1)", findings, following(4), with(check.Failed))
	expect(t, "needsWork comments(1)", tally(Tally{Unanswered: 1}), following(4))
	expect(t, "ready", following(9))
	expect(t, "merged merged comments(3)", findings, following(4), stage(IsMerged))
	expect(t, "unknown unreadable(Down.) roundLimit(2) comments(3)", findings, following(4), func(f *Facts, _ *Pull) { f.Failures = []string{"Down."} })

	var nobody *Budget
	assert.Equal(t, []bool{false, false, true}, []bool{nobody.IsSpent(), (&Budget{1, 2}).IsSpent(), (&Budget{2, 2}).IsSpent()})
}
