package status

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/reviewer"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func readyFacts() Facts {
	return Facts{Now: now, Pull: &Pull{
		Number: 7, Head: "c3", State: "OPEN", Mergeable: "MERGEABLE", MergeState: "CLEAN", PushedAt: now.Add(-time.Hour),
		Checks: []check.Check{{Name: "lint", State: check.Passed}},
	}}
}

type change func(*Facts, *Pull)

func with(state check.State) change {
	return func(_ *Facts, p *Pull) { p.Checks = append(p.Checks, check.Check{Name: "test", State: state}) }
}

func bot(state reviewer.State, commit string) change {
	return func(_ *Facts, p *Pull) {
		p.Reviewers = append(p.Reviewers, reviewer.Reviewer{Login: "cursor", State: state, Signs: reviewer.Signs{IsBot: true, Progress: body.Reviewed, Commit: commit}})
	}
}

func pushed(ago time.Duration, earlier ...Commit) change {
	return func(_ *Facts, p *Pull) { p.PushedAt, p.Earlier = now.Add(-ago), earlier }
}

func mergeState(state string) change { return func(_ *Facts, p *Pull) { p.MergeState = state } }

func TestVerdicts(t *testing.T) {
	unreadable := func(f *Facts, _ *Pull) { f.Unreadable = []string{"No."} }
	comments := func(f *Facts, _ *Pull) { f.Unanswered = 2 }
	none := func(f *Facts, _ *Pull) { f.Pull = nil }
	merged := func(_ *Facts, p *Pull) { p.State = "MERGED" }
	required := func(_ *Facts, p *Pull) { p.Required, p.MergeState = []string{"lint", "e2e"}, "BLOCKED" }
	objector := func(_ *Facts, p *Pull) {
		p.Reviewers = []reviewer.Reviewer{{Login: "maya", State: reviewer.Requested, Signs: reviewer.Signs{Verdict: comment.ChangesRequested}}}
	}
	for name, test := range map[string]struct {
		changes []change
		want    string
	}{
		"nothing in the way":          {nil, "ready"},
		"a replaced failure":          {[]change{mergeState("UNSTABLE")}, "ready"},
		"a stale bot, long after":     {[]change{bot(reviewer.Stale, "c2")}, "ready"},
		"unreadable":                  {[]change{unreadable, comments}, "unknown unreadable comments"},
		"unreadable, and none found":  {[]change{none, unreadable}, "unknown unreadable"},
		"no pull request":             {[]change{none, comments}, "noPullRequest noPullRequest comments"},
		"merged outweighs the unread": {[]change{merged, unreadable, with(check.Failed)}, "merged merged"},
		"closed":                      {[]change{func(_ *Facts, p *Pull) { p.State = "CLOSED" }}, "closed closed"},
		"everything at once": {
			[]change{comments, with(check.Failed), objector, bot(reviewer.Running, ""), func(f *Facts, p *Pull) { p.Mergeable, f.RemoteAhead = "CONFLICTING", true }},
			"needsWork comments checkFailed conflict remoteAhead reviewRunning changesRequested",
		},
		"behind":                 {[]change{mergeState("BEHIND")}, "needsWork behind"},
		"local work":             {[]change{func(f *Facts, _ *Pull) { f.Uncommitted, f.Unpushed = []string{"a.js"}, 1 }}, "needsWork uncommitted unpushed"},
		"running":                {[]change{with(check.Running), mergeState("BLOCKED")}, "waiting checksRunning"},
		"an expected status":     {[]change{with(check.Expected)}, "waiting checksExpected"},
		"a push not yet shown":   {[]change{func(f *Facts, _ *Pull) { f.PushUnseen = true }}, "waiting checksExpected"},
		"a local review":         {[]change{func(f *Facts, _ *Pull) { f.LocalReviewRunning = true }}, "waiting reviewRunning"},
		"mergeable is unknown":   {[]change{func(_ *Facts, p *Pull) { p.Mergeable = "UNKNOWN" }}, "waiting mergeUnknown"},
		"merge state is unknown": {[]change{mergeState("UNKNOWN")}, "waiting mergeUnknown"},

		"gap: the commit before had more": {[]change{pushed(time.Minute, Commit{"c2", []string{"lint", "test"}})}, "waiting checksExpected"},
		"gap: only the base had any":      {[]change{pushed(time.Minute, Commit{"c2", nil}, Commit{"b", []string{"test"}})}, "waiting checksExpected"},
		"gap: all have appeared":          {[]change{pushed(time.Minute, Commit{"c2", []string{"lint"}}, Commit{"b", []string{"deploy"}})}, "ready"},
		"gap: over":                       {[]change{pushed(2*time.Minute, Commit{"c2", []string{"test"}})}, "ready"},
		"gap: a bot saw the last push":    {[]change{pushed(time.Minute, Commit{"c2", nil}), bot(reviewer.Stale, "c2")}, "waiting checksExpected"},
		"gap: a bot, and a force push":    {[]change{pushed(time.Minute, Commit{"b", []string{"lint"}}), bot(reviewer.Stale, "f9")}, "waiting checksExpected"},
		"gap: a bot let the last go by":   {[]change{pushed(time.Minute, Commit{"c2", []string{"lint"}}, Commit{"c1", nil}), bot(reviewer.Stale, "c1")}, "ready"},
		"required, and may still come":    {[]change{required, pushed(5 * time.Minute)}, "waiting checksExpected"},
		"required, and never came":        {[]change{required}, "needsPerson blocked"},

		"an open answer":          {[]change{func(f *Facts, _ *Pull) { f.AwaitingReply = 1 }}, "needsPerson awaitingReply"},
		"changes requested":       {[]change{func(_ *Facts, p *Pull) { p.ReviewDecision = "CHANGES_REQUESTED" }}, "needsPerson changesRequested"},
		"approval":                {[]change{func(_ *Facts, p *Pull) { p.ReviewDecision = "REVIEW_REQUIRED" }, mergeState("BLOCKED")}, "needsPerson approvalRequired"},
		"a missed review":         {[]change{bot(reviewer.Missed, "c3")}, "needsPerson reviewMissed"},
		"a held workflow":         {[]change{with(check.NeedsApproval)}, "needsPerson workflowApproval"},
		"a draft":                 {[]change{func(_ *Facts, p *Pull) { p.IsDraft = true }}, "needsPerson draft"},
		"blocked for no cause":    {[]change{mergeState("BLOCKED")}, "needsPerson blocked"},
		"a state that is too new": {[]change{mergeState("FROZEN")}, "needsPerson blocked"},
	} {
		f := readyFacts()
		p := f.Pull
		for _, change := range test.changes {
			change(&f, p)
		}
		r := Judge(f)
		got := []string{string(r.State)}
		for _, reason := range r.Reasons {
			got = append(got, reason.Code)
		}
		assert.Equal(t, test.want, strings.Join(got, " "), name)
	}
}

func TestTheAnswerStaysSmall(t *testing.T) {
	f := readyFacts()
	p, long := f.Pull, strings.Repeat(`"é`, 200)
	f.Unreadable, f.Unanswered, f.AwaitingReply, f.Clone = []string{long, long}, 1, 1, Clone{Uncommitted: []string{long, long}, Unpushed: 1, RemoteAhead: true}
	p.Title, p.IsDraft, p.Mergeable, p.MergeState, p.ReviewDecision = long, true, "UNKNOWN", "BEHIND", "REVIEW_REQUIRED"
	for i := range 500 {
		p.Checks = append(p.Checks, check.Check{Name: fmt.Sprint(i, long), State: check.State(i % 5)})
		p.Reviewers = append(p.Reviewers, reviewer.Reviewer{Login: fmt.Sprintf("%039d", i), State: []reviewer.State{reviewer.Stale, reviewer.Running, reviewer.Missed}[i%3]})
	}
	r := Judge(f)
	assert.Less(t, len(rawjson.Compact(r)), 4000)
	assert.Equal(t, []int{101, 100, 100}, []int{r.Checks.Passed, len(r.Checks.Failed) + r.Checks.MoreFailed, len(r.Checks.Running) + r.Checks.MoreRunning})
	assert.NotEqual(t, reviewer.Stale, r.Reviewers[0].State)
}
