package tools

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/source/github"
	"copilot-review-reader/internal/testhost"
)

func TestAPullRequestIsReadAndJudgedWithoutAClone(t *testing.T) {
	ref := model.Ref{Repo: model.Repo{Host: model.DotCom, Owner: "acme", Name: "widgets"}, Number: 7}
	for want, pull := range map[readiness.State]*testhost.Pull{
		readiness.Ready:       {},
		readiness.NeedsWork:   {Threads: []*testhost.Thread{testhost.NewThread(1, "This leaks.")}},
		readiness.NeedsPerson: {Fields: testhost.Object{"reviewDecision": "REVIEW_REQUIRED", "mergeStateStatus": "BLOCKED"}},
	} {
		h := testhost.New(pull)
		h.Clones = nil
		h.Run(func(core *host.Host) {
			s := Open(core, Call{Environment: h.Environment()})
			v := s.surveyOf(func() Reading { return s.takeIn(s.reader(github.WithStanding, github.NoPages).At(ref, nil)) })
			j := v.JudgeEach(time.Time{})[0]
			assert.Equal(t, want, j.State, "%v %v", j.Reasons, j.Facts.Failures)
		})
		assert.NotContains(t, h.Asked, "git")
		assert.NotContains(t, h.Asked, "readSource")
		assert.Equal(t, []string{"Pull"}, h.GitHub.TakeRequests())
	}
}
