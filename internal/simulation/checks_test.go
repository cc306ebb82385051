package simulation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"
)

// This file is the checks of the head and of the base.

// Both workflows have the name CI, and a job named test. Only the first is required.
var workflowFiles = []string{"ci.yml", "nightly.yml"}

// run is one attempt at a workflow's only job. A rerun has the workflowRun of the attempt before it.
type run struct {
	id, workflowRun, attempt int
	file, conclusion         string
	startedAt, runCreatedAt  time.Time
	// failedTests may be empty in a failure, whose log then says only that the process exited.
	failedTests []string
	// isStuck is set for one that never ends.
	isStuck bool
}

func (r *run) isRequired() bool { return r.file == workflowFiles[0] }

func (w *world) newRun(file string) *run {
	r := &run{id: w.nextID(), workflowRun: w.nextID(), attempt: 1, file: file, startedAt: w.now, runCreatedAt: w.now}
	r.conclusion = pick(w, "conclusion", "FAILURE", "FAILURE", "SUCCESS", "SKIPPED", "CANCELLED", "")
	r.failedTests = pick(w, "failed tests", []string{"Cart"}, []string{"Cart"}, []string{"Grid", "Cart"}, []string{"Cart", "Grid"}, nil)
	r.isStuck = r.conclusion == "" && rapid.Bool().Draw(w.t, "is stuck")
	w.allRuns = append(w.allRuns, r)
	return r
}

// log differs from that of any other run in its times.
func (r *run) log() string {
	lines := []string{"##[group]Run go test ./...", "go test ./...", "##[endgroup]"}
	for _, name := range r.failedTests {
		lines = append(lines, fmt.Sprintf("--- FAIL: Test%s (0.%ds)", name, r.id), "    "+strings.ToLower(name)+"_test.go:14: got 3, want 4")
	}
	stamp := r.startedAt.Format("2006-01-02T15:04:05.0000000Z ")
	return stamp + strings.Join(append(lines, "##[error]Process completed with exit code 1."), "\n"+stamp) + "\n"
}

func (w *world) runWithID(id string) *run {
	return w.allRuns[slices.IndexFunc(w.allRuns, func(r *run) bool { return fmt.Sprint(r.id) == id })]
}

// latestRun passes over a skipped job, which says nothing.
func (w *world) latestRun(file string) *run {
	for _, r := range slices.Backward(w.head().runs) {
		if r.file == file && r.conclusion != "SKIPPED" {
			return r
		}
	}
	return nil
}

func (w *world) checkMoves() {
	next := w.newRun(pick(w, "workflow", workflowFiles...))
	latest := w.latestRun(next.file)
	if latest != nil && next.conclusion != "SKIPPED" {
		if latest.conclusion == "" {
			latest.conclusion, latest.failedTests = next.conclusion, next.failedTests
			return
		}
		if pick(w, "is a rerun", false, true) {
			next.workflowRun, next.attempt, next.runCreatedAt = latest.workflowRun, latest.attempt+1, latest.runCreatedAt
		}
	}
	w.head().runs = append(w.head().runs, next)
	w.t.Logf("%s on the head: %q %v", next.file, next.conclusion, next.failedTests)
}

func (w *world) baseMoves() {
	tip := w.newCommit()
	for _, file := range workflowFiles {
		if pick(w, "runs on the base", true, true, false) {
			r := w.newRun(file)
			tip.runs = append(tip.runs, r)
			w.t.Logf("%s on the base: %q %v", file, r.conclusion, r.failedTests)
		}
	}
	w.base = append(w.base, tip)
}

// isExcused reports whether r is optional, and failed only in tests that fail where its job last ended on the base.
func (w *world) isExcused(r *run) bool {
	for _, c := range slices.Backward(w.base) {
		for _, onBase := range c.runs {
			if onBase.file == r.file && (onBase.conclusion == "SUCCESS" || onBase.conclusion == "FAILURE") {
				isNew := func(name string) bool { return !slices.Contains(onBase.failedTests, name) }
				bothFailed := r.conclusion == "FAILURE" && onBase.conclusion == "FAILURE"
				return !r.isRequired() && bothFailed && len(r.failedTests) > 0 && !slices.ContainsFunc(r.failedTests, isNew)
			}
		}
	}
	return false
}

func (w *world) passAllChecks() {
	for _, r := range w.head().runs {
		if r.conclusion == "" && !r.isStuck {
			r.conclusion = "SUCCESS"
		}
	}
}
