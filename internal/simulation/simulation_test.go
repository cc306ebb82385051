package simulation

import (
	"flag"
	"os"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// TestMain fixes the seed, so that a failure repeats. For other histories, pass -rapid.seed=0 -rapid.checks=5000.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "100", "rapid.steps": "12", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

// TestGates leaves the comments out, which would keep most histories from ever being ready.
func TestGates(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		a := newAgent(w)
		t.Repeat(map[string]func(*rapid.T){
			"a commit is pushed": func(*rapid.T) { w.push() },
			"a check moves":      func(*rapid.T) { w.checkMoves() },
			"the base moves":     func(*rapid.T) { w.baseMoves() },
			"the gate moves":     func(*rapid.T) { w.gateMoves() },
			"":                   func(*rapid.T) { w.pass(20 * time.Minute); a.status() },
		})
		a.followReasons()
	})
}

func TestHistories(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		a := newAgent(w)
		t.Repeat(map[string]func(*rapid.T){
			"someone writes":             func(*rapid.T) { w.someoneWrites() },
			"someone writes back":        func(*rapid.T) { w.someoneWritesBack() },
			"a reviewer acts":            func(*rapid.T) { w.reviewerActs() },
			"a commit is pushed":         func(*rapid.T) { w.push() },
			"a check moves":              func(*rapid.T) { w.checkMoves() },
			"the base or the gate moves": func(*rapid.T) { pick(w, "what moves", w.baseMoves, w.gateMoves)() },
			"the agent reads":            func(*rapid.T) { a.readSomehow() },
			"the agent writes":           func(*rapid.T) { a.writeSomehow() },
			"the agent answers all":      func(*rapid.T) { a.answerAll(a.drawAnswer()) },
			"":                           func(*rapid.T) { w.pass(20 * time.Minute); a.status() },
		})
		w.isSilent = true
		a.followReasons()
	})
}

// The properties follow.

// checkReady holds whenever the core says "ready". Until an agent works here, it may only count what is older.
func (w *world) checkReady(countsOlder bool) {
	for _, p := range w.posts {
		isOlder := countsOlder && !w.hasReadUnanswered && p.writtenAt().Before(w.head().at)
		if p.isOwed() && !isOlder {
			w.t.Fatalf("ready, but %s asks in %s: %q", p.author, p.commentID(), p.body)
		}
	}
	for _, file := range workflowFiles {
		if r := w.latestRun(file); r != nil && r.conclusion != "SUCCESS" && !w.isExcused(r) {
			w.t.Fatalf("ready, but the latest run of %s is %q", file, r.conclusion)
		}
	}
	if w.isGateShut() {
		w.t.Fatalf("ready, but the gate is %+v", w.gate)
	}
}

// checkInherited holds for every status. The base is blamed neither too often nor too seldom.
func (w *world) checkInherited(count int) {
	r := w.latestRun(workflowFiles[1])
	if isExcused := r != nil && w.isExcused(r); isExcused != (count == 1) {
		w.t.Fatalf("%d checks are inherited, but the optional one is %+v", count, r)
	}
}

// checkWrite holds whenever the core acts on a comment. No client can know of what arrives while its write is under way.
func (w *world) checkWrite(id string) {
	for _, p := range w.postsOf(id) {
		if p.isOwed() && !p.isShown && p.writtenAt().Before(w.lastAnsweredAt) {
			w.t.Fatalf("a write acted on %s, whose caller was not shown %q", id, p.body)
		}
	}
}

// followReasons does as the reasons say, and must come to an end.
func (a *agent) followReasons() {
	const mostRounds = 6
	answer := a.drawAnswer() // an agent tends to give the same one every time
	for range mostRounds {
		state, reasons := a.status()
		if state == "ready" || state == "needsPerson" {
			return
		}
		for _, code := range reasons {
			switch code {
			case "comments":
				a.answerAll(answer)
			case "checkFailed":
				a.push()
			case "queueFailed":
				a.push()
			case "baseMended", "behind":
				a.mergeBase()
			}
		}
		a.passAllChecks()
		a.pass(2 * time.Hour)
	}
	state, reasons := a.status()
	a.t.Fatalf("after %d rounds the state is %s, for %v", mostRounds, state, reasons)
}
