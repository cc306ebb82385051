package ci

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
)

// inside has the caller in the job "agent" of the last run.
func inside(runs ...testRun) (model.CheckReports, string) {
	runs[len(runs)-1].Link = "https://github.com/acme/widgets/actions/runs/42"
	r := scene(runs).reports()
	for i := range r.Runs {
		r.Runs[i].Suite.Status, r.Runs[i].Suite.Conclusion = "", "" // a job does not tell how its suite stands
	}
	return WithoutOwnJob(r, model.OwnJob{Run: "42", Key: "agent"})
}

func TestOnlyTheCallersJobIsLeftOut(t *testing.T) {
	const busy = "IN_PROGRESS"
	for name, c := range map[string]struct {
		runs      scene
		own, want string
	}{
		"alone":                  {scene{run(busy, is("agent", busy))}, "agent", ""},
		"not listed yet":         {scene{run(busy)}, "", ""},
		"beside others":          {scene{run(busy, is("agent", busy), is("lint", "FAILURE"), is("test", busy))}, "agent", "lint failed, test running"},
		"under another name":     {scene{run(busy, is("Fix it", busy), is("test", "QUEUED"))}, "Fix it", "test running"},
		"one of two unknown":     {scene{run(busy, is("Fix it", busy), is("test", busy))}, "", "Fix it running, test running"},
		"in a called workflow":   {scene{run(busy, is("ci / agent (a)", busy), is("agents", busy))}, "ci / agent (a)", "agents running"},
		"one of a matrix":        {scene{run(busy, is("agent (a)", busy), is("agent (b)", busy))}, "", "agent (a) running, agent (b) running"},
		"the last of a matrix":   {scene{run(busy, is("agent (a)", busy), is("agent (b)", "FAILURE"))}, "agent (a)", "agent (b) failed"},
		"beside its own report":  {scene{run(busy, is("Fix it", busy), is("report", busy, reporter))}, "Fix it", "report running"},
		"a namesake elsewhere":   {scene{run("FAILURE", is("agent", "FAILURE")).of("other.yml"), run(busy, is("agent", busy))}, "agent", "agent failed"},
		"its run has ended":      {scene{run("FAILURE", is("agent", "FAILURE"))}, "", "agent failed"},
		"a run that failed bare": {scene{run("STARTUP_FAILURE")}, "", "CI failed"},
		"its second attempt":     {scene{run(busy, is("agent", "FAILURE"), is("agent", busy, late)).attempt(2)}, "agent", ""},
		"after a cancelled run":  {scene{run("CANCELLED", is("agent", "CANCELLED")), run(busy, is("agent", busy))}, "agent", ""},
		"a failure that it skips": {
			scene{run("FAILURE", is("test", "FAILURE")), run(busy, is("agent", busy), is("test", "SKIPPED"))}, "agent", "test failed",
		},
	} {
		rest, own := inside(c.runs...)
		assert.Equal(t, c.want, standing(rest), name)
		assert.Equal(t, c.own, own, name)
	}
}

func TestAnotherRunLeavesAllAsItIs(t *testing.T) {
	running := run("IN_PROGRESS", is("agent", "IN_PROGRESS"))
	running.Link = "https://github.com/acme/widgets/actions/runs/142"
	for _, own := range []model.OwnJob{{}, {Run: "42", Key: "agent"}} {
		rest, _ := WithoutOwnJob(scene{running}.reports(), own)
		assert.Equal(t, "agent running", standing(rest))
	}
}

func TestWhatHasStalledIsNotAwaited(t *testing.T) {
	r := scene{
		run("IN_PROGRESS", is("a", "IN_PROGRESS"), is("b", "QUEUED"), is("c", "SUCCESS"), is("d", "WAITING"), is("e", "IN_PROGRESS", late)),
		run("IN_PROGRESS").on("workflow_dispatch"),
	}.reports()
	start, _ := time.Parse(time.RFC3339, minute(0))
	assert.Equal(t, 4, Awaited(r, start.Add(Patience)))
	assert.Equal(t, 1, Awaited(r, start.Add(Patience+time.Hour)))
}

func TestOnlyAStatusThatIsUnderWayIsAwaited(t *testing.T) {
	for state, want := range map[string]int{model.Pending: 1, model.Expected: 1, model.Success: 0, model.Failure: 0} {
		assert.Equal(t, want, Awaited(model.CheckReports{Statuses: []model.Check{{Conclusion: state}}}, time.Time{}), state)
	}
}
