package following

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
)

func stopFor(causes ...readiness.Cause) Stop {
	s := Stop{Work: func() Work { return Work{Head: "a"} }}
	s.State, s.Facts.Pull = readiness.Ready, &readiness.Pull{}
	for _, cause := range causes {
		s.Reasons = append(s.Reasons, readiness.Reason{Cause: cause, Count: 2})
		s.State = causes[0].State
	}
	return s
}

func verdicts(f *model.Following, s Stop, times int) (all []Verdict) {
	for range times {
		verdict, _ := JudgeStop(f, s)
		all = append(all, verdict)
	}
	return all
}

func TestTheHooksVerdict(t *testing.T) {
	f, setback := &model.Following{}, stopFor(readiness.Unreadable)
	setback.HadSetback = true
	assert.Equal(t, []Verdict{WaitOutSetback}, verdicts(f, setback, 1))
	assert.Equal(t, []Verdict{End}, verdicts(f, stopFor(readiness.Unreadable), 1))
	assert.Equal(t, []Verdict{Wait, Wait, Wait}, verdicts(f, stopFor(readiness.ChecksRunning), 3))
	assert.Equal(t, []Verdict{End}, verdicts(f, stopFor(readiness.Draft), 1))
	assert.Equal(t, []Verdict{End}, verdicts(f, stopFor(), 1))
}

func TestAnAgentIsSentBackTwiceToWorkThatDoesNotMove(t *testing.T) {
	f, s := &model.Following{}, stopFor(readiness.Comments, readiness.ChecksRunning)
	twice := []Verdict{SendBack, SendBack, GiveUp}
	assert.Equal(t, twice, verdicts(f, s, 3))
	s.Reasons[1].Count--
	assert.Equal(t, []Verdict{GiveUp}, verdicts(f, s, 1), "a check that passes is no progress")
	s.Reasons[0].Count--
	assert.Equal(t, twice, verdicts(f, s, 3))
	s.Work = func() Work { return Work{Head: "a", ChangedFiles: []string{"a.js"}} }
	assert.Equal(t, twice, verdicts(f, s, 3))
}

func TestAStopIsNotCountedWhileATaskRuns(t *testing.T) {
	f, s, draft := &model.Following{}, stopFor(readiness.Comments), stopFor(readiness.Draft)
	s.IsBusy, draft.IsBusy = true, true
	assert.Equal(t, []Verdict{SendBack, LetGo, LetGo, LetGo}, verdicts(f, s, 4))
	assert.Equal(t, []Verdict{LetGo}, verdicts(f, draft, 1))
	s.IsBusy = false
	assert.Equal(t, []Verdict{SendBack, SendBack, GiveUp}, verdicts(f, s, 3))
}

func TestAnAgentIsSentBackOnceForEachWaiverThatItCanMend(t *testing.T) {
	f := &model.Following{}
	with := func(w model.Waiver, causes ...readiness.Cause) []Verdict {
		s := stopFor(append(causes, readiness.SignOff)...)
		s.Facts.Pull.Waivers.Value = []model.Waiver{w}
		return verdicts(f, s, 2)
	}
	assert.Equal(t, []Verdict{SendBack, End}, with(model.Waiver{ID: "1", Kind: model.ClosedUnchanged}))
	assert.Equal(t, []Verdict{SendBack, Wait}, with(model.Waiver{ID: "2", Kind: model.TestsWeakened}, readiness.ChecksRunning))
	assert.Equal(t, []Verdict{End, End}, with(model.Waiver{ID: "3", Kind: model.TestsWeakened}, readiness.RoundLimit))
	assert.Equal(t, []Verdict{End, End}, with(model.Waiver{ID: "4", Kind: model.TestsWeakened, Weakening: model.Weakening{Kind: model.NotCompared}}))
	assert.Equal(t, []Verdict{End, End}, with(model.Waiver{ID: "5", Kind: model.Inherited}))
}
