package ci

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

func leg(name, conclusion, baseLink string) model.Check {
	c := failedTest
	c.Name, c.Conclusion, c.BaseLink, c.NodeID = name, conclusion, baseLink, name
	return c
}

func TestWhoseFailureHasCancelledAJob(t *testing.T) {
	const failFast, timeLimit = `The strategy configuration was canceled because "test._18" failed`, "The job has exceeded the maximum execution time"
	ofBase, own := leg("test (18)", model.Failure, "link"), leg("test (22)", model.Failure, "")
	elsewhere := ofBase
	elsewhere.Workflow = "Other"
	for name, c := range map[string]struct {
		job, says string
		others    []model.Check
		isBases   bool
	}{
		"it says so":                      {"test (20)", failFast, []model.Check{ofBase}, true},
		"it says nothing":                 {"test (20)", "", []model.Check{ofBase}, true},
		"an own failure in another job":   {"test (20)", "", []model.Check{ofBase, leg("lint", model.Failure, "")}, true},
		"a matrix with names of its own":  {"Node 20", failFast, []model.Check{ofBase}, true},
		"such a job that says nothing":    {"Node 20", "", []model.Check{ofBase}, false},
		"such a job, and an own failure":  {"Node 20", failFast, []model.Check{ofBase, own}, false},
		"an own failure in the matrix":    {"test (20)", failFast, []model.Check{ofBase, own}, false},
		"its time limit":                  {"test (20)", timeLimit, []model.Check{ofBase}, false},
		"the failure of another workflow": {"test (20)", failFast, []model.Check{elsewhere}, false},
	} {
		f := &model.FailedCheck{Check: leg(c.job, model.Cancelled, "")}
		if c.says != "" {
			f.Annotations = []model.Annotation{{Path: ".github", Level: model.FailureLevel, Message: c.says}}
		}
		checks := append(c.others, f.Check)
		assert.Equal(t, c.isBases, MayBeCancelledByBase(f.Check, checks) && CancellerOf(f, checks) == 0, name)
	}
	cancelled := leg("test (20)", model.Cancelled, "")
	assert.False(t, MayBeCancelledByBase(own, []model.Check{ofBase, own}))
	assert.False(t, MayBeCancelledByBase(cancelled, []model.Check{own, elsewhere, cancelled}))
}

func TestOnTheBaseAnotherJobOfTheMatrixMayHaveFailedFirst(t *testing.T) {
	first := leg("test (18)", model.Failure, "")
	suspects := func(conclusion string) []model.Check {
		onBase := []model.Check{leg("lint", model.Failure, ""), first, leg("test (20)", conclusion, "")}
		return Suspect(leg("test (20)", model.Failure, ""), []model.CommitChecks{{Checks: onBase}}).Runs
	}
	assert.Equal(t, []model.Check{first}, suspects(model.Cancelled))
	assert.Empty(t, suspects(model.Skipped))
	cancelled := leg("test (20)", model.Cancelled, "")
	assert.Equal(t, []model.Check{first}, failuresInPlaceOf(cancelled, []model.Check{cancelled, first}))
}

func TestWhichFilesALogMayMean(t *testing.T) {
	files := NewFiles([]string{"a/grid.go", "b/grid.go", "main.go"})
	for name, want := range map[string][]string{
		"grid.go": {"a/grid.go", "b/grid.go"}, "/home/runner/work/r/r/a/grid.go": {"a/grid.go"}, `\a\r\r\main.go`: {"main.go"}, "./other.go": nil, "": nil,
	} {
		assert.Equal(t, want, files.MeantBy(name), name)
	}
}
