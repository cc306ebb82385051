package readiness

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func readyFacts() Facts {
	return Facts{Now: now, Comments: whole(Tally{}), Clone: whole(Clone{}), Pull: &Pull{
		Number: 7, Head: "c3", Stage: model.Open, PushedAt: now.Add(-time.Hour),
		Gate:      whole(model.Gate{Mergeable: "MERGEABLE", MergeState: "CLEAN", Decision: model.NoReviewNeeded}),
		Checks:    whole([]model.Check{{Name: "lint", State: model.CheckPassed}}),
		Reviewers: whole([]turns.Reviewer{}), Waivers: whole([]model.Waiver{}),
	}}
}

type change func(*Facts, *Pull)

func with(state model.CheckState) change {
	return func(_ *Facts, p *Pull) {
		p.Checks.Value = append(p.Checks.Value, model.Check{Name: "test", State: state})
	}
}

func reviewedBy(r turns.Reviewer) change {
	return func(_ *Facts, p *Pull) { p.Reviewers.Value = append(p.Reviewers.Value, r) }
}

func bot(state turns.ReviewerState, commit string) change {
	return reviewedBy(turns.Reviewer{Login: "cursor", State: state, Signs: turns.Signs{IsBot: true, Progress: model.Reviewed, Commit: commit}})
}

func pushed(ago time.Duration, earlier ...model.EarlierCommit) change {
	return func(_ *Facts, p *Pull) { p.PushedAt, p.Earlier = now.Add(-ago), whole(earlier) }
}

func commit(id string, checks ...string) model.EarlierCommit {
	return model.EarlierCommit{ID: id, Checks: checks}
}

func gate(set func(*model.Gate)) change { return func(_ *Facts, p *Pull) { set(&p.Gate.Value) } }

func mergeState(state model.MergeState) change {
	return gate(func(g *model.Gate) { g.MergeState = state })
}

func mergeable(word model.Mergeable) change { return gate(func(g *model.Gate) { g.Mergeable = word }) }

func decision(word model.Decision) change { return gate(func(g *model.Gate) { g.Decision = word }) }

func stage(s model.Stage) change { return func(_ *Facts, p *Pull) { p.Stage = s } }

func clone(c Clone) change { return func(f *Facts, _ *Pull) { f.Clone.Value = c } }

func tally(t Tally) change { return func(f *Facts, _ *Pull) { f.Comments.Value = t } }

// expect takes the state, and then each reason's code with its values.
func expect(t *testing.T, want string, changes ...change) {
	t.Helper()
	f := readyFacts()
	p := f.Pull
	for _, change := range changes {
		change(&f, p)
	}
	j := Judge(f)
	got := []string{string(j.State)}
	for _, r := range j.Reasons {
		values := r.Names
		for _, part := range r.Parts {
			values = append(values, partNames[part])
		}
		for _, one := range r.Reviewers {
			values = append(values, one.Login)
		}
		values = append(values, NamesOf(r.Checks)...)
		for _, number := range r.Numbers {
			values = append(values, fmt.Sprint(number))
		}
		for _, b := range r.Breaches {
			values = append(values, strings.Join(append([]string{string(b.Rule)}, b.Names...), " "))
		}
		if r.Count != 0 {
			values = append(values, fmt.Sprint(r.Count))
		}
		got = append(got, strings.TrimSuffix(r.Code+"("+strings.Join(values, ", ")+")", "()"))
	}
	assert.Equal(t, want, strings.Join(got, " "))
}

var (
	blocked    = mergeState("BLOCKED")
	comments   = tally(Tally{Unanswered: 2})
	unreadable = func(f *Facts, _ *Pull) { f.Failures = note.List{note.ChecksUnread{}} }
	objector   = reviewedBy(turns.Reviewer{Login: "maya", State: turns.Requested, Signs: turns.Signs{Verdict: model.ChangesRequested}})
)

func TestReady(t *testing.T) {
	expect(t, "ready")
	expect(t, "ready", mergeState("UNSTABLE"))
	expect(t, "ready", mergeState("HAS_HOOKS"), decision("APPROVED"))
	expect(t, "ready", bot(turns.Stale, "c2"), tally(Tally{Answered: 1}))
}

func TestWhatIsNotKnownIsNotReady(t *testing.T) {
	assert.Equal(t, Unknown, Judge(Facts{}).State)
	assert.Equal(t, Unknown, Judge(Facts{Pull: &Pull{}}).State)
	expect(t, "unknown unreadable(the comments)", func(f *Facts, _ *Pull) { f.Comments.IsWhole = false })
	expect(t, "unknown unreadable(the checkout)", func(f *Facts, _ *Pull) { f.Clone.IsWhole = false })
	expect(t, "unknown unreadable(the checks)", func(_ *Facts, p *Pull) { p.Checks.IsWhole = false })
	expect(t, "unknown unreadable(the reviewers)", func(_ *Facts, p *Pull) { p.Reviewers.IsWhole = false })
	expect(t, "unknown unreadable(which checks to expect)", func(_ *Facts, p *Pull) { p.PushedAt = now })
	expect(t, "unknown unreadable(the pull request)", func(f *Facts, _ *Pull) { f.Pull = nil })
	expect(t, "unknown unreadable(whether it is open)", stage(""))
	expect(t, "unknown unreadable(whether it is open)", stage("FROZEN"))
	for _, lack := range []change{mergeable(""), mergeState(""), decision(""), func(_ *Facts, p *Pull) { p.Gate.IsWhole = false }} {
		expect(t, "unknown unreadable(whether it can be merged)", lack)
	}
	expect(t, "unknown unreadable comments(2)", unreadable, comments, stage(""))
}

func TestWithoutAnOpenPullRequest(t *testing.T) {
	none := func(f *Facts, _ *Pull) { f.Pull, f.HasNoPull = nil, true }
	expect(t, "noPullRequest noPullRequest comments(2)", none, comments)
	expect(t, "unknown unreadable", none, unreadable)
	expect(t, "merged merged", stage(model.Merged), unreadable, with(model.CheckFailed))
	expect(t, "closed closed comments(2)", stage(model.Closed), comments)
}

func TestWork(t *testing.T) {
	expect(t, "needsWork comments(2) checkFailed(1) conflict remoteAhead reviewRunning(cursor) changesRequested(maya)",
		comments, with(model.CheckFailed), objector, bot(turns.Running, ""), mergeable("CONFLICTING"), clone(Clone{RemoteAhead: true}))
	expect(t, "needsWork conflict", mergeState("DIRTY"))
	expect(t, "needsWork behind", mergeState("BEHIND"))
	expect(t, "needsWork uncommitted(a.js) unpushed(1)", clone(Clone{Uncommitted: []string{"a.js"}, Unpushed: 1}))
}

func TestWaits(t *testing.T) {
	expect(t, "waiting checksRunning(1)", with(model.CheckRunning))
	expect(t, "waiting checksExpected(test)", with(model.CheckExpected))
	expect(t, "waiting checksExpected", clone(Clone{PushUnseen: true}), with(model.CheckExpected))
	expect(t, "waiting reviewRunning(1)", func(f *Facts, _ *Pull) { f.IsReviewingLocally = true })
	expect(t, "waiting mergeUnknown", mergeable("UNKNOWN"))
	expect(t, "waiting mergeUnknown", mergeState("UNKNOWN"))
}

func TestJustAfterAPush(t *testing.T) {
	const lately = time.Minute
	expect(t, "waiting checksExpected(test)", pushed(lately, commit("c2", "lint", "test")))
	expect(t, "waiting checksExpected(test)", pushed(lately, commit("c2"), commit("base", "test")))
	expect(t, "ready", pushed(lately, commit("c2", "lint"), commit("base", "deploy")))
	expect(t, "ready", pushed(2*time.Minute, commit("c2", "test")))

	expect(t, "waiting checksExpected(Bugbot)", pushed(lately, commit("c2"), commit("base", "test")), bot(turns.Stale, "c2"))
	expect(t, "waiting checksExpected(Bugbot)", pushed(lately, commit("base", "lint")), bot(turns.Stale, "f9"))
	expect(t, "waiting checksExpected(Bugbot)", pushed(lately, commit("c2", "lint"), commit("c1")), bot(turns.Stale, ""))
	expect(t, "ready", pushed(lately, commit("c2", "lint"), commit("c1")), bot(turns.Stale, "c1"))
	expect(t, "waiting reviewRunning(cursor)", pushed(lately), bot(turns.Running, "c2"))
	expect(t, "needsPerson reviewMissed(cursor)", pushed(lately), bot(turns.Missed, "c3"))
	expect(t, "ready", pushed(lately), reviewedBy(turns.Reviewer{HasReviewed: true, Signs: turns.Signs{IsBot: true, Progress: model.Reviewed}}))
	expect(t, "ready", pushed(lately), reviewedBy(turns.Reviewer{Signs: turns.Signs{Progress: model.Reviewed, Commit: "c2"}}))
	expect(t, "ready", pushed(lately), reviewedBy(turns.Reviewer{Signs: turns.Signs{IsBot: true}}))
}

func TestRequiredChecks(t *testing.T) {
	required := gate(func(g *model.Gate) { g.Required, g.MergeState = []string{"lint", "e2e"}, "BLOCKED" })
	expect(t, "waiting checksExpected(e2e)", required, pushed(9*time.Minute))
	expect(t, "needsPerson blocked(e2e)", required, pushed(10*time.Minute))
	expect(t, "waiting checksRunning(1) checksExpected(e2e)", required, with(model.CheckRunning))
	for _, met := range []model.MergeState{"CLEAN", "HAS_HOOKS", "UNSTABLE"} {
		expect(t, "ready", required, mergeState(met))
		expect(t, "ready", required, mergeState(met), pushed(9*time.Minute))
	}
}

func TestPeople(t *testing.T) {
	expect(t, "needsPerson awaitingReply(1)", tally(Tally{AwaitingReply: 1}))
	expect(t, "needsPerson changesRequested", decision("CHANGES_REQUESTED"))
	expect(t, "needsPerson changesRequested(maya)", decision("CHANGES_REQUESTED"), objector)
	expect(t, "needsPerson changesRequested(maya)", objector)
	expect(t, "ready", decision("APPROVED"), objector)
	expect(t, "needsPerson reviewMissed(cursor)", bot(turns.Missed, "c3"))
	expect(t, "needsPerson draft", mergeState("DRAFT"))
}

func TestABlockIsNamedOnlyIfNothingExplainsIt(t *testing.T) {
	expect(t, "needsPerson blocked", blocked)
	expect(t, "needsPerson blocked", mergeState("FROZEN"))
	expect(t, "needsWork unpushed(1) blocked", blocked, clone(Clone{Unpushed: 1}))
	expect(t, "needsWork checkFailed(1)", blocked, with(model.CheckFailed))
	expect(t, "waiting checksRunning(1)", blocked, with(model.CheckRunning))
	expect(t, "waiting checksExpected", blocked, clone(Clone{PushUnseen: true}))
	expect(t, "needsPerson changesRequested(maya)", blocked, objector)
	expect(t, "needsPerson approvalRequired", blocked, decision("REVIEW_REQUIRED"))
	expect(t, "needsPerson workflowApproval(test)", blocked, with(model.CheckNeedsApproval))
	expect(t, "needsPerson draft", blocked, gate(func(g *model.Gate) { g.IsDraft = true }))
}

func TestOpenThreadsExplainABlockButNeverHideIt(t *testing.T) {
	open := func(_ *Facts, p *Pull) { p.OpenThreads = 3 }
	expect(t, "needsWork comments(2)", blocked, open, comments)
	expect(t, "needsPerson awaitingReply(1)", blocked, open, tally(Tally{AwaitingReply: 1}))
	expect(t, "needsWork comments(2) blocked", blocked, comments)
	expect(t, "needsPerson blocked(3)", blocked, open)
}

func TestABotsCheckThatExplainsAMissedReviewHasNotFailed(t *testing.T) {
	failedBot := func(state turns.ReviewerState) change {
		return func(_ *Facts, p *Pull) {
			own := []model.Check{{Name: "Cursor Bugbot", State: model.CheckFailed}}
			p.Checks.Value = append(p.Checks.Value, own...)
			p.Reviewers.Value = []turns.Reviewer{{Login: "cursor", State: state, Signs: turns.Signs{Checks: own}}}
		}
	}
	expect(t, "needsPerson reviewMissed(cursor)", failedBot(turns.Missed))
	expect(t, "needsPerson reviewMissed(cursor)", failedBot(turns.Missed), blocked)
	expect(t, "needsPerson reviewMissed(cursor) blocked", bot(turns.Missed, "c3"), blocked)
	expect(t, "needsWork checkFailed(1) reviewMissed(cursor)", failedBot(turns.Missed), with(model.CheckFailed))
	expect(t, "needsWork checkFailed(1)", failedBot(turns.Reviewed))
}

func TestAPushThatWasNotSeen(t *testing.T) {
	ago := func(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }
	started := func(minutes int) model.Check { return model.Check{StartedAt: ago(minutes).Format(time.RFC3339)} }
	for name, test := range map[string]struct {
		push    Push
		checks  []model.Check
		isInGap bool
	}{
		"committed minutes ago":     {Push{CommittedAt: ago(9)}, nil, true},
		"committed long ago":        {Push{CommittedAt: ago(10)}, nil, false},
		"a first check just began":  {Push{CommittedAt: ago(9)}, []model.Check{started(1), {}}, true},
		"it began a while ago":      {Push{CommittedAt: ago(9)}, []model.Check{started(1), started(2)}, false},
		"a change, and no check":    {Push{CommittedAt: ago(60), UpdatedAt: ago(1)}, nil, true},
		"a change a while ago":      {Push{CommittedAt: ago(60), UpdatedAt: ago(2)}, nil, false},
		"an old change":             {Push{CommittedAt: ago(9), UpdatedAt: ago(60)}, nil, true},
		"a change, beside a check":  {Push{CommittedAt: ago(60), UpdatedAt: ago(1)}, []model.Check{started(1)}, false},
		"seen by the tracking ref":  {Push{CommittedAt: ago(9), Tracked: model.RefMove{Commit: "c3", At: ago(5), IsPush: true}}, nil, false},
		"that ref is of another":    {Push{CommittedAt: ago(9), Tracked: model.RefMove{Commit: "c2", At: ago(5), IsPush: true}}, nil, true},
		"seen by a wait":            {Push{CommittedAt: ago(9), SeenAt: ago(5)}, nil, false},
		"clocks that are far ahead": {Push{CommittedAt: ago(-60), UpdatedAt: ago(-60)}, nil, false},
	} {
		test.push.Head = "c3"
		p := Pull{PushedAt: test.push.Latest(now), DoubtEnd: test.push.DoubtEnd(test.checks, now)}
		assert.Equal(t, test.isInGap, p.IsInGap(now), name)
	}
}

func TestOrderOfStates(t *testing.T) {
	order := []State{Merged, Ready, NeedsPerson, Waiting, NeedsWork, Unknown}
	for i, state := range order {
		for k, other := range order {
			assert.Equal(t, i > k, state.Outweighs(other), "%s against %s", state, other)
		}
		assert.Equal(t, i == 0, state.IsOver(), state)
	}
	assert.True(t, Closed.IsOver())
}

func TestSignsOfAPush(t *testing.T) {
	ago := func(minutes int) time.Time { return now.Add(-time.Duration(minutes) * time.Minute) }
	for name, test := range map[string]struct {
		push               Push
		latest, reviewable time.Time
		clone              Clone // when HEAD is ahead by one
	}{
		"only the commit":       {Push{}, ago(60), ago(60), Clone{Unpushed: 1}},
		"opened later":          {Push{OpenedAt: ago(30), SeenAt: ago(40)}, ago(30), ago(60), Clone{Unpushed: 1}},
		"seen by a wait":        {Push{SeenAt: ago(1)}, ago(1), ago(60), Clone{Unpushed: 1}},
		"a wrong clock":         {Push{OpenedAt: ago(-2)}, ago(60), ago(60), Clone{Unpushed: 1}},
		"pushed from here":      {Push{Tracked: model.RefMove{Commit: "c3", At: ago(5), IsPush: true}}, ago(5), ago(5), Clone{Unpushed: 1}},
		"pushed, by its date":   {Push{Tracked: model.RefMove{Commit: "c3", At: ago(70), IsPush: true}}, ago(60), ago(60), Clone{Unpushed: 1}},
		"fetched":               {Push{Tracked: model.RefMove{Commit: "c3", At: ago(5), IsPush: false}}, ago(5), ago(60), Clone{Unpushed: 1}},
		"another commit's move": {Push{Tracked: model.RefMove{Commit: "c2", At: ago(1), IsPush: true}}, ago(60), ago(60), Clone{Unpushed: 1}},
		"not shown yet":         {Push{Tracked: model.RefMove{Commit: "c4", At: ago(1), IsPush: true}}, ago(1), ago(60), Clone{PushUnseen: true}},
		"never shown":           {Push{Tracked: model.RefMove{Commit: "c4", At: ago(2), IsPush: true}}, ago(2), ago(60), Clone{Unpushed: 1}},
	} {
		p := test.push
		p.Head, p.LocalHead, p.CommittedAt = "c3", "c4", ago(60)
		assert.Equal(t, []any{test.latest, test.reviewable, test.clone}, []any{p.Latest(now), p.ReviewableAt(), p.Compare(1, false, now)}, name)
		assert.Equal(t, Clone{RemoteAhead: true}, p.Compare(0, true, now), name)
	}
}

func whole[T any](value T) model.Part[T] { return model.Part[T]{Value: value, IsWhole: true} }

var partNames = map[PartName]string{
	CommentsPart: "the comments", PullPart: "the pull request", StagePart: "whether it is open", GatePart: "whether it can be merged",
	ChecksPart: "the checks", ReviewersPart: "the reviewers", ClonePart: "the checkout", ExpectedChecksPart: "which checks to expect",
}
