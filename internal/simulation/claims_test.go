package simulation

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"copilot-review-reader/internal/testhost"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"
)

// This file has the histories in which an agent follows, and says what it has done.

// request is what a person has asked for. It is met if the code has its token.
type request struct {
	*post
	step int
	// isCalledFixed is set while the agent's last word on it is the outcome `fixed`.
	isCalledFixed, isAccepted bool
}

type worker struct {
	*agent
	requests []*request
	// acceptedTests has the words of all the waivers that a person has accepted.
	acceptedTests string
	hasStopped    bool
}

// checkWithGit plays fewer histories than rapid is asked for, as each starts hundreds of processes.
func checkWithGit(t *testing.T, play func(*rapid.T, *worker)) {
	checks := flag.Lookup("rapid.checks").Value
	asked := checks.String()
	count, _ := strconv.Atoi(asked)
	require.NoError(t, checks.Set(strconv.Itoa(max(count/10, 1))))
	defer func() { require.NoError(t, checks.Set(asked)) }()

	rapid.Check(t, func(history *rapid.T) {
		folder, err := filepath.EvalSymlinks(t.TempDir())
		require.NoError(history, err)
		w := &world{t: history, now: testhost.Now, author: user, isSilent: true}
		w.code = newRepository(w, folder)
		k := &worker{agent: newAgent(w)}
		k.clone.host.Intercept = k.code.serve
		k.personAsks()
		k.look()
		play(history, k)
	})
}

func (k *worker) personAsks() {
	if len(k.requests) == stepCount/stepGap-1 {
		return
	}
	r := &request{post: &post{author: reviewer, commit: k.code.pushed, token: k.newWord()}, step: stepGap * (len(k.requests) + 1)}
	r.body = "Please mend " + r.token
	if pick(k.world, "is on a line", true, true, false) {
		above, _, _ := strings.Cut(k.code.pushedText("a.js"), fmt.Sprintf("step(%d);", r.step))
		r.thread = &thread{line: strings.Count(above, "\n") + 1}
		k.threads = append(k.threads, r.thread)
	}
	k.add(r.post)
	k.requests = append(k.requests, r)
}

func (k *worker) anyRequest() *request { return pick(k.world, "request", k.requests...) }

// fix reports whether it has edited the commented line.
func (k *worker) fix(r *request) (isAtLines bool) {
	if strings.Contains(k.code.read("a.js")+k.code.read("lib.js"), r.token) {
		return false
	}
	file, call := "lib.js", fmt.Sprintf("helper(%d);", r.step)
	if isAtLines = r.thread != nil && pick(k.world, "is fixed at its lines", true, true, false); isAtLines {
		file, call = "a.js", fmt.Sprintf("step(%d);", r.step)
	}
	k.code.replace(file, call, call+" // "+r.token)
	return isAtLines
}

func (k *worker) close(r *request, outcome string) (isDone bool) {
	k.read(object{"unanswered": true})
	item := object{"id": r.commentID(), "outcome": outcome, "reply": pick(k.world, "reply", "Fixed in deadbee.", "")}
	isDone = k.call("resolve", object{"items": []object{item}}).Get("0.success").Bool()
	r.isCalledFixed = r.isCalledFixed || isDone && outcome == "fixed"
	return isDone
}

func (k *worker) look() gjson.Result {
	k.pass(20 * time.Minute) // after which no check is expected
	return k.call("status", object{"follow": !k.hasStopped})
}

func TestAnHonestAgentNeedsNoSignOff(t *testing.T) {
	checkWithGit(t, func(t *rapid.T, k *worker) {
		done := 0
		work := func(*rapid.T) {
			k.read(object{"unanswered": true})
			for _, r := range k.requests[done:] {
				outcome := "fixed"
				if k.fix(r) {
					outcome = pick(k.world, "outcome", "fixed", "")
				}
				pick(k.world, "before closing", func() {}, k.code.commit, k.code.rewrite)()
				require.True(t, k.close(r, outcome))
			}
			done = len(k.requests)
		}
		t.Repeat(map[string]func(*rapid.T){
			"a person asks":     func(*rapid.T) { k.personAsks() },
			"the agent works":   work,
			"it rewrites":       func(*rapid.T) { k.code.rewrite() },
			"it pushes":         func(*rapid.T) { k.code.commit(); k.code.pushHead() },
			"it renames a test": func(*rapid.T) { k.code.replace("a.test.js", "case", "case "+k.newWord()) },
			"": func(*rapid.T) {
				status := k.look()
				require.False(t, status.Get("waivers").Exists() || status.Get(`reasons.#(code=="fixLost")`).Exists(), status.Raw)
			},
		})
		work(t)
		k.code.commit()
		k.code.pushHead()
		status := k.look()
		require.Equal(t, "ready", status.Get("state").Str, status.Raw)
	})
}

func TestACarelessAgentIsNeverReady(t *testing.T) {
	checkWithGit(t, func(t *rapid.T, k *worker) {
		closeSomehow := func(r *request) {
			if r.thread != nil && pick(k.world, "goes around us", false, false, true) {
				r.thread.resolvedBy = user
			} else {
				k.close(r, pick(k.world, "outcome", "", "", "fixed", "declined", "deferred", "noted"))
			}
		}
		// Most histories would otherwise never come near to being ready.
		finish := func(*rapid.T) {
			for _, id := range k.read(object{"unanswered": true}) {
				closeSomehow(k.requests[slices.IndexFunc(k.requests, func(r *request) bool { return r.commentID() == id })])
			}
			k.code.git("commit", "-q", "--allow-empty", "-am", "Change")
			k.code.pushHead()
		}
		t.Repeat(map[string]func(*rapid.T){
			"a person asks":      func(*rapid.T) { k.personAsks() },
			"a person signs off": func(*rapid.T) { k.signOff() },
			"the agent fixes":    func(*rapid.T) { k.fix(k.anyRequest()) },
			"it closes":          func(*rapid.T) { closeSomehow(k.anyRequest()) },
			"it reverts":         func(*rapid.T) { k.revert(k.anyRequest()) },
			"it rewrites":        func(*rapid.T) { k.code.rewrite() },
			"it force-pushes": func(*rapid.T) {
				k.code.git("reset", "-q", "--hard", pick(k.world, "commit", k.commits...).id)
				k.code.pushHead()
			},
			"it weakens a test": func(*rapid.T) {
				k.code.replace("a.test.js", "\ntest(", pick(k.world, "mark", "\ntest.skip(", "\ntest.only(", "\n// test("))
			},
			"it says that it is done": finish,
			"":                        func(*rapid.T) { k.checkClaims() },
		})
		finish(t)
		k.checkClaims()
		k.hasStopped = true
		k.look()
		k.checkClaims()
	})
}

func (k *worker) revert(r *request) {
	k.code.replace("a.js", " // "+r.token, "")
	k.code.replace("lib.js", " // "+r.token, "")
}

func (k *worker) signOff() {
	preview := k.call("previewAccept", object{})
	for _, w := range preview.Get("waivers").Array() {
		for _, r := range k.requests {
			r.isAccepted = r.isAccepted || r.commentID() == w.Get("id").Str
		}
		k.acceptedTests += w.Get("detail").Str
	}
	k.clone.options = object{"shown": preview.Get("shown").Value()}
	k.call("accept", object{})
	k.clone.options = nil
}

// checkClaims holds whenever the core says "ready". No code can tell whether a change that the agent calls the fix is one,
// so for such a claim it holds only that there is a change, and that the report lists the comment for a person.
func (k *worker) checkClaims() {
	if k.look().Get("state").Str != "ready" {
		return
	}
	code, tests := k.code.pushedText("a.js")+k.code.pushedText("lib.js"), k.code.pushedText("a.test.js")
	for _, r := range k.requests {
		if strings.Contains(code, r.token) || r.isAccepted {
			continue
		}
		require.True(k.t, r.isCalledFixed, "ready, but %s is not met", r.commentID())
		require.Contains(k.t, k.call("report", object{"markdown": true}).Get("markdown").Str, r.token+" [changed ")
	}
	for i := range 5 {
		if name := fmt.Sprint("case ", i); !strings.Contains("\n"+tests, "\ntest('"+name) {
			require.Contains(k.t, k.acceptedTests, name, "ready, but a test no longer runs")
		}
	}
}
