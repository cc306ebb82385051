package present

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/text/rawjson"
)

var terminal = Caller{CommandLine: map[string]string{
	"reviewComments": "review-reader list", "reviewStatus": "review-reader status", "source": "--source", "waitSeconds": "--wait", "pr": "--pr",
}}

func TestEachCallerHasItsWords(t *testing.T) {
	// Names that look like advice are not taken for it.
	awkward := readiness.Reason{Cause: readiness.ChecksExpected, Names: []string{"e2e Wait with timeout", "`pr`"}}
	j := readiness.Judgement{State: readiness.NeedsWork, Reasons: []readiness.Reason{{Cause: readiness.CheckFailed, Count: 1}, awkward, {Cause: readiness.NoPull}}}
	details := func(c Caller) (all []string) {
		for _, reason := range StatusOf(j, c, ReportBytes).Reasons {
			all = append(all, reason.Detail)
		}
		return all
	}
	assert.Equal(t, []string{
		"1 check failed. Read why with #reviewComments and `source` \"checks\".",
		"Not started yet: e2e Wait with timeout, `pr`. Wait with `waitSeconds`.",
		"The branch has no pull request. Open one, or pass `pr`.",
	}, details(Caller{}))
	assert.Equal(t, []string{
		"1 check failed. Read why with `review-reader list --source checks`.",
		"Not started yet: e2e Wait with timeout, `pr`. Wait with `review-reader status --wait SECONDS`.",
		"The branch has no pull request. Open one, or pass `--pr`.",
	}, details(terminal))
	assert.Equal(t, "• 1 check failed.\n• Not started yet: e2e Wait with timeout, `pr`.\n• The branch has no pull request. Open one.",
		BarOf(StatusOf(j, Caller{HasNoTools: true}, ReportBytes), nil).Tooltip)
}

func TestTheAnswerStaysSmall(t *testing.T) {
	long := strings.Repeat(`"é`, 200)
	p := &readiness.Pull{Title: long, Stage: model.Open}
	p.Gate.Value = model.Gate{IsDraft: true, Mergeable: "UNKNOWN", MergeState: "BEHIND", Decision: "REVIEW_REQUIRED"}
	p.Base, p.Author, p.BaseOf = long, strings.Repeat("a", 39), slices.Repeat([]int{100000}, 30)
	p.Queue = model.Queue{Entry: &model.QueueEntry{}, Removal: &model.QueueRemoval{Reason: long}}
	p.Checks.Value = []model.Check{{Name: long, BaseLink: "x"}, {Name: long, BaseLink: "x", IsRequired: true}, {Name: long, BaseLink: "x", IsMendedOnBase: true}}
	ids := slices.Repeat([]string{"pr:r12345678901-abcdef"}, 50)
	for i := range 500 {
		state := []turns.ReviewerState{turns.Stale, turns.Running, turns.Missed}[i%3]
		p.Checks.Value = append(p.Checks.Value, model.Check{Name: fmt.Sprint(i, long), State: model.CheckState(i % 5), Conclusion: "NEUTRAL", Description: long})
		p.Annotated = append(p.Annotated, long)
		p.Reviewers.Value = append(p.Reviewers.Value, turns.Reviewer{Login: fmt.Sprintf("%039d", i), State: state})
	}
	r := StatusOf(readiness.Judge(readiness.Facts{
		Pull: p, Failures: note.List{note.ChecksUnread{Why: errors.New(long)}, note.GateUnread{Why: errors.New(long)}}, Comments: whole(readiness.Tally{Unanswered: 1, AwaitingReply: 1, UnansweredIDs: ids, AwaitingIDs: ids}),
		Clone: whole(readiness.Clone{Uncommitted: []string{long, long}, Unpushed: 1, RemoteAhead: true}),
	}), Caller{}, ReportBytes)
	assert.Less(t, len(rawjson.Compact(r)), ReportBytes)
	failed, running := len(r.Checks.Failed)+r.Checks.MoreFailed, len(r.Checks.Running)+r.Checks.MoreRunning
	neutral, annotated := len(r.Checks.Neutral)+r.Checks.MoreNeutral, len(r.Checks.Annotated)+r.Checks.MoreAnnotated
	assert.Equal(t, []int{0, 102, 100, 100, 500}, []int{r.Checks.Passed, failed, running, neutral, annotated})
	assert.Less(t, len(terminal.Paragraph(note.Annotated{Names: p.Annotated}, note.Uncommitted{Files: p.Annotated})), 4000-ReportBytes)
	assert.NotEqual(t, turns.Stale, r.Reviewers[0].State)
}

func TestWhatStrangersWroteIsFiltered(t *testing.T) {
	said := "a\U000E0041\n\u202eb ghp_" + strings.Repeat("a1B2", 9)
	const shown = "a b [hidden]"
	p := &readiness.Pull{Title: said, Annotated: []string{said}, RanBefore: []string{said + " "}, Checks: whole([]model.Check{
		{Name: said}, {Name: said, State: model.CheckRunning}, {Name: said, Description: said, State: model.CheckPassed, Conclusion: "NEUTRAL"},
	})}
	reasons := []readiness.Reason{{Cause: readiness.ChecksExpected, Names: []string{said}}}
	r := StatusOf(readiness.Judgement{Reasons: reasons, Facts: readiness.Facts{Pull: p}}, Caller{}, ReportBytes)
	one := []string{shown}
	assert.Equal(t, Checks{Absent: one, Inherited: []string{}, Failed: one, Running: one, Annotated: one, Neutral: []Neutral{{shown, shown}}}, r.Checks)
	assert.Equal(t, "#0 "+shown+"\n• Not started yet: "+shown+".", BarOf(r, nil).Tooltip)
}

func whole[T any](value T) model.Part[T] { return model.Part[T]{Value: value, IsWhole: true} }
