package simulation

import (
	"testing"
	"time"

	"pgregory.net/rapid"
)

// TestTheBudget has an agent push for whatever the hook sends it back for, while bots and checks find work without end.
func TestTheBudget(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWorld(t)
		w.isSilent = true
		a := newAgent(w)
		maxRounds := rapid.IntRange(1, 3).Draw(t, "maxRounds")
		ticket := a.call("status", object{"follow": true, "maxRounds": maxRounds}).Get("following.ticket").Str
		answers := pick(w, "answers", true, true, false)
		for pushes := 0; ; pushes++ {
			w.machineFindsWork()
			w.passAllChecks()
			w.pass(3 * time.Minute)
			verdict := a.call("stop", object{"pr": "https://github.com/acme/widgets/pull/7", "ticket": ticket})
			if verdict.Get("reason").Exists() == (pushes == 2*maxRounds) {
				t.Fatalf("after %d pushes with a budget of %d, the hook says %s", pushes, maxRounds, verdict.Raw)
			}
			if pushes == 2*maxRounds {
				return
			}
			w.push()
			if answers {
				a.answerAll(answer{"Fixed it all.", true})
			}
		}
	})
}

func (w *world) machineFindsWork() {
	bot := pick(w, "bot", bots...)
	newThread := func(author string) *thread {
		t := &thread{line: 1 + 2*len(w.threads)}
		w.threads = append(w.threads, t)
		w.add(w.ask(&post{author: author, thread: t, commit: w.head().id}))
		return t
	}
	pick(w, "work",
		w.advise,
		w.botReviews,
		func() { w.add(w.ask(&post{author: bot})) },
		func() { newThread(bot) },
		func() { w.add(w.ask(&post{author: bot, thread: newThread(reviewer)})) },
		func() {
			r := w.newRun(pick(w, "workflow", workflowFiles...))
			r.conclusion, r.failedTests, r.isStuck = "FAILURE", []string{"Own"}, false
			w.head().runs = append(w.head().runs, r)
		},
	)()
}
