package ci

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/model"
)

var stateNames = map[model.CheckState]string{
	model.CheckFailed: "failed", model.CheckPassed: "passed", model.CheckRunning: "running", model.CheckExpected: "expected", model.CheckNeedsApproval: "held",
}

func minute(n int) string { return time.Date(2026, 1, 1, 0, n, 0, 0, time.UTC).Format(time.RFC3339) }

// outcome takes a conclusion, or the status of what has not ended.
func outcome(word string) (status, conclusion string) {
	if slices.Contains([]string{"QUEUED", "IN_PROGRESS", "WAITING", ""}, word) {
		return word, ""
	}
	return "COMPLETED", word
}

// scene is a commit's reports. Its runs are ten minutes apart, and their jobs start a minute in and take another.
type scene []testRun

type testRun struct {
	model.CheckSuite
	jobs []model.CheckRun
}

func run(word string, jobs ...model.CheckRun) testRun {
	r := testRun{model.CheckSuite{Workflow: "CI", File: "ci.yml", Event: "push", Attempt: 1, HasJobs: len(jobs) > 0}, jobs}
	r.Status, r.Conclusion = outcome(word)
	return r
}

func (r testRun) on(event string) testRun { r.Event = event; return r }
func (r testRun) of(file string) testRun  { r.File = file; return r }
func (r testRun) attempt(n int) testRun   { r.Attempt = n; return r }
func (r testRun) unlisted() testRun       { r.HasJobs = true; return r }

func is(name, word string, changes ...func(*model.CheckRun)) model.CheckRun {
	j := model.CheckRun{Check: model.Check{Name: name, App: model.ActionsApp, Link: "runs/1/job/1"}}
	j.Status, j.Conclusion = outcome(word)
	for _, change := range changes {
		change(&j)
	}
	return j
}

func late(j *model.CheckRun)       { j.StartedAt, j.CompletedAt = minute(90), minute(91) }
func neverBegun(j *model.CheckRun) { j.CompletedAt = minute(0) }
func reporter(j *model.CheckRun)   { j.Link = "runs/77" }

func (s scene) reports() (r model.CheckReports) {
	for i, one := range s {
		one.ID, one.CreatedAt = fmt.Sprint(i+1), minute(10*i)
		r.Suites = append(r.Suites, one.CheckSuite)
		for _, j := range one.jobs {
			j.Suite, j.Workflow, j.Event, j.JobID = one.CheckSuite, one.Workflow, one.Event, fmt.Sprint(len(r.Runs)+1)
			if j.StartedAt == "" && j.Status != "QUEUED" {
				j.StartedAt = minute(10*i + 1)
			}
			if j.CompletedAt == "" && j.Status == "COMPLETED" {
				j.CompletedAt = minute(10*i + 2)
			}
			r.Runs = append(r.Runs, j)
		}
	}
	return r
}

func standing(r model.CheckReports) string {
	var all []string
	for _, c := range Current(r) {
		all = append(all, c.Name+" "+stateNames[c.State])
	}
	return strings.Join(all, ", ")
}

// expect holds in whatever order GitHub lists things.
func expect(t *testing.T, want string, runs ...testRun) {
	t.Helper()
	r := scene(runs).reports()
	assert.Equal(t, want, standing(r))
	slices.Reverse(r.Runs)
	slices.Reverse(r.Suites)
	assert.Equal(t, want, standing(r), "reversed")
}

const pass, fail, skip, cancel = "SUCCESS", "FAILURE", "SKIPPED", "CANCELLED"

func TestStates(t *testing.T) {
	expect(t, "")
	expect(t, "a passed, b passed, c passed, d failed, e failed", run(fail, is("a", pass), is("b", "NEUTRAL"), is("c", skip), is("d", cancel), is("e", "NEW")))
	expect(t, "a running, b held, c held, d running", run("QUEUED", is("a", "QUEUED"), is("b", "WAITING"), is("c", "ACTION_REQUIRED"), is("d", "")))
	assert.Equal(t, "a passed, b running, c expected, d failed, e failed", standing(model.CheckReports{Statuses: []model.Check{
		{Name: "a", Conclusion: pass}, {Name: "b", Conclusion: "PENDING"}, {Name: "c", Conclusion: "EXPECTED"}, {Name: "d", Conclusion: "ERROR"}, {Name: "e"},
	}}))
}

func TestOtherApps(t *testing.T) {
	after := func(words ...string) string {
		r := model.CheckReports{Suites: []model.CheckSuite{{Status: "QUEUED"}}}
		for _, word := range words {
			r.Runs = append(r.Runs, is("dco", word, func(j *model.CheckRun) { j.App = "dco" }))
		}
		return standing(r)
	}
	assert.Equal(t, "", after())
	assert.Equal(t, "dco failed", after("ACTION_REQUIRED"))
	assert.Equal(t, "dco passed", after("ACTION_REQUIRED", pass))
	assert.Equal(t, "dco failed", after(fail, skip))
	assert.Equal(t, "dco passed", after("IN_PROGRESS", skip))
}

func TestANewerRunReplacesTheOlder(t *testing.T) {
	failed, passed := run(fail, is("a", fail)), run(pass, is("a", pass))
	expect(t, "a passed", failed, passed)
	expect(t, "a failed", passed, failed)
	expect(t, "b passed", failed, run(pass, is("b", pass)))
	expect(t, "CI running", failed, run("QUEUED"))
	expect(t, "a passed", run("STARTUP_FAILURE"), passed)
	expect(t, "", run(fail), run(pass).unlisted())
	expect(t, "a passed", run("IN_PROGRESS", is("a", "IN_PROGRESS"), is("b", "QUEUED")), passed)
	expect(t, "a (x) passed, b passed", run(cancel, is("a (${{ matrix.os }})", cancel)), run(pass, is("a (x)", pass), is("b", skip)))

	// The older run was slower.
	expect(t, "a passed", run(fail, is("a", fail, late)), passed)
	expect(t, "a failed", run(pass, is("a", pass, late)), failed)
	expect(t, "a passed", run(pass, is("a", pass, late)), run(cancel, is("a", cancel)))
	expect(t, "a failed", run(cancel, is("a", cancel, late)), run(cancel, is("a", cancel)))
}

func TestWhatANewerRunDoesNotReplace(t *testing.T) {
	failed, passed, other := run(fail, is("a", fail)), run(pass, is("a", pass)), run(pass, is("b", pass))
	expect(t, "a failed, a passed", failed, passed.of("nightly.yml"))
	expect(t, "a passed, a failed", failed, passed.on("pull_request"))
	expect(t, "a failed, b passed", failed.of(""), other.of(""))
	expect(t, "a passed", failed.of(""), passed.of(""))
	expect(t, "a failed, b passed", failed.on("dynamic"), other.on("dynamic"))
	expect(t, "b passed, report failed", run(pass, is("a", pass), is("report", fail, reporter)), other)
	expect(t, "a failed", failed, run(pass).unlisted().on("workflow_dispatch"))
}

func TestAnotherEventReplacesOnlyACancelledRun(t *testing.T) {
	cancelled := run(cancel, is("a", cancel))
	expect(t, "a passed", cancelled, run(pass, is("a", pass)).on("pull_request"))
	expect(t, "a passed, a failed", cancelled, run(pass, is("a", pass)).on("pull_request_review"))
	expect(t, "a passed, a failed, b passed", cancelled, run(pass, is("a", skip), is("b", pass)).on("pull_request"))
}

func TestASkippedJobUndoesNothing(t *testing.T) {
	failed, idle, partial := run(fail, is("a", fail)), run(skip, is("a", skip)), run(pass, is("a", skip), is("b", pass))
	expect(t, "a failed", failed, idle)
	expect(t, "a failed", run(skip, is("a", fail), is("a", skip, late)).attempt(2))
	expect(t, "a failed, b passed", failed, partial)
	expect(t, "a failed, b passed", failed, run(skip, is("b", skip)))
	expect(t, "a failed", failed, run(pass))
	expect(t, "a failed, b passed", failed, run(cancel), partial)
	expect(t, "a passed", failed, run(pass, is("a", pass)), idle)
	expect(t, "a failed", idle, failed)
	expect(t, "a running", run("IN_PROGRESS", is("a", "IN_PROGRESS")), idle)
	expect(t, "a passed, CI running", run("QUEUED"), idle)
	expect(t, "a passed, b passed, CI running", run("IN_PROGRESS", is("b", pass)), partial)
	expect(t, "a passed, CI failed", run("STARTUP_FAILURE"), idle)
	expect(t, "a passed, b passed, CI failed", run(fail, is("a", pass)), partial)

	for skipped, name := range map[string]string{"a": "a (x)", "b": "b / unit", "on ${{ matrix.os }}": "on x", "matrix.name": "x"} {
		assert.Contains(t, standing(scene{run(fail, is(name, fail)), run(pass, is(skipped, skip), is("z", pass))}.reports()), name+" failed")
	}
	expect(t, "a passed, b passed", run(fail, is("ab", fail)), partial)
}

func TestAJobThatWasCancelledBeforeItsTurn(t *testing.T) {
	early, partial := run(cancel, is("b", cancel), is("a", cancel, neverBegun)), run(pass, is("a", skip), is("b", pass))
	expect(t, "a passed, b passed", early, partial)
	expect(t, "a failed, b passed", run(fail, is("a", fail)), early, partial)
	expect(t, "a failed, b passed", run(cancel, is("b", cancel), is("a", cancel)), partial)
	expect(t, "a failed, b passed", run(cancel, is("b", pass), is("a", cancel, neverBegun)), partial)
}

func TestReruns(t *testing.T) {
	expect(t, "a passed, b passed", run(pass, is("a", fail), is("b", pass), is("a", pass, late)).attempt(2))
	expect(t, "a passed, b failed", run(fail, is("a", fail), is("b", fail), is("a", pass, late)).attempt(2))
	expect(t, "a running", run("QUEUED", is("a", fail), is("a", "QUEUED")).attempt(2))
	expect(t, "a (x) passed", run(pass, is("a (${{ matrix.os }})", cancel), is("a (x)", pass, late)).attempt(2))

	// An older run is run again.
	again := func(word string) testRun { return run(word, is("a", word, late), is("b", pass)).attempt(2) }
	expect(t, "a failed, b passed", again(fail), run(pass, is("a", pass), is("b", pass)))
	expect(t, "a passed, b failed", again(pass), run(fail, is("a", fail), is("b", fail)))
	expect(t, "a failed, c passed", again(fail), run(pass, is("c", pass)))
	expect(t, "a passed, c passed", again(pass), run(cancel, is("c", pass)))
	expect(t, "a passed, CI failed", again(pass), run("STARTUP_FAILURE"))
	expect(t, "a running, c passed", run("QUEUED", is("a", "QUEUED")).attempt(2), run(pass, is("c", pass)))
	expect(t, "c passed, CI running", run("QUEUED", is("a", fail)).attempt(2), run(pass, is("c", pass)))
}

func TestAWorkflowWhoseJobsDoNotTell(t *testing.T) {
	expect(t, "", run(pass))
	expect(t, "CI held", run("ACTION_REQUIRED"))
	expect(t, "CI running", run("IN_PROGRESS").unlisted())
	expect(t, "a passed, CI running", run("IN_PROGRESS", is("a", pass)))
	expect(t, "a passed, CI failed", run(fail, is("a", pass)))
	expect(t, "a passed, b failed, CI failed", run(fail, is("a", pass)), run(fail, is("b", fail)).on("pull_request"))
	expect(t, "CI failed, CI failed", run(fail), run(fail).of("nightly.yml"))
	for _, event := range []string{"push", "pull_request", "pull_request_target", "merge_group", ""} {
		expect(t, "CI failed", run("STARTUP_FAILURE").on(event))
	}
	for _, word := range []string{fail, "ACTION_REQUIRED", "IN_PROGRESS"} {
		expect(t, "", run(word).on("pull_request_review"), run(word).unlisted().on("schedule"), run(word).unlisted().on(""))
	}
	expect(t, "a failed", run(fail, is("a", fail)).on("pull_request_review"))
}

func TestOnlyNamesakesKeepTheirFile(t *testing.T) {
	var files []string
	for _, c := range Current((scene{run(fail, is("a", fail), is("b", fail)), run(fail, is("a", fail)).of("nightly.yml")}).reports()) {
		files = append(files, c.Name+":"+c.WorkflowFile)
	}
	assert.Equal(t, []string{"a:ci.yml", "a:nightly.yml", "b:"}, files)
}

func TestFailuresAndChecksWithErrorsAreExplained(t *testing.T) {
	checks := []model.Check{{State: model.CheckFailed}, {State: model.CheckPassed, Errors: model.HasErrors}, {State: model.CheckPassed}}
	assert.Equal(t, checks[:2], ToExplain(checks))
}

func TestEachEarlierCommitGetsItsOwnCurrentChecks(t *testing.T) {
	reports := model.CheckReports{Statuses: []model.Check{{Name: "lint", Conclusion: model.Success}}}
	current := CurrentOnEach([]model.CommitReports{{ID: "a", CheckReports: reports, IsInHead: true}, {ID: "b"}})
	require.Len(t, current, 2)
	assert.Equal(t, model.CommitChecks{ID: "a", Checks: Current(reports), IsInHead: true}, current[0])
	assert.Empty(t, current[1].Checks)
}
