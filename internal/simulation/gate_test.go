package simulation

import (
	"slices"
	"time"

	"copilot-review-reader/internal/testhost"
)

// This file is the merge queue, the stack, and how far the branch is behind its base.

type gate struct {
	// isQueued lasts for ever once nobody acts. removedAt is when the queue last threw the head removedHead out.
	isQueued    bool
	queuedAt    time.Time
	removedAt   time.Time
	removedHead *commit
	// lower is the merge state of the pull request under this one in a stack, if there is one.
	lower    string
	isBehind bool
}

func (w *world) gateMoves() {
	switch pick(w, "gate", "queue", "queue", "stack", "behind") {
	case "queue":
		if !slices.ContainsFunc(w.head().runs, (*run).isRequired) {
			return // GitHub admits no head before its required check
		}
		w.nextID()
		if w.isQueued {
			w.removedAt, w.removedHead = w.now, w.head()
		}
		w.isQueued, w.queuedAt = !w.isQueued, w.now
	case "stack":
		w.lower = pick(w, "lower", "CLEAN", "BLOCKED", "")
	case "behind":
		w.isBehind = true
	}
	w.t.Logf("the gate is %+v", w.gate)
}

// isGateShut is the truth, whatever GitHub's merge state says.
func (w *world) isGateShut() bool {
	return w.isQueued || w.removedHead == w.head() || w.lower == "BLOCKED" || w.isBehind
}

func (w *world) mergeBase() {
	if w.lower != "" {
		w.t.Fatal("the agent was told to merge the base into a pull request of a stack")
	}
	w.isBehind, w.merged = false, len(w.base)
	w.push()
}

func (w *world) addGate(pull object) {
	if w.isBehind {
		pull["mergeStateStatus"] = "BEHIND"
	}
	if w.isQueued {
		pull["mergeQueueEntry"] = object{"position": 1, "enqueuedAt": timestamp(w.queuedAt)}
	}
	if w.removedHead != nil {
		pull["timelineItems"] = testhost.ListOf(object{"__typename": "RemovedFromMergeQueueEvent", "createdAt": timestamp(w.removedAt), "reason": "failed_checks"})
	}
	if w.lower != "" {
		pull["stack"] = object{"entries": testhost.ListOf(object{"position": 1, "pullRequest": w.lowerNode()})}
	}
}

const lowerNumber = 6

func (w *world) lowerNode() object {
	head := &commit{id: w.base[0].id}
	return object{
		"number": lowerNumber, "state": "OPEN", "mergeable": "MERGEABLE", "mergeStateStatus": w.lower, "headRefOid": head.id,
		"commits": testhost.ListOf(object{"commit": head.node()}),
	}
}
