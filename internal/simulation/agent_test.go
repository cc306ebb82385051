package simulation

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// agent calls the tools, and acts only on ids that a read has given it.
type agent struct {
	*world
	clone *clone
	ids   []string
}

// answer is an item of #resolveReviewComments without its id.
type answer struct {
	reply    string
	resolves bool
}

func newAgent(w *world) *agent { return &agent{world: w, clone: newClone(w)} }

// call notes which posts its result shows.
func (a *agent) call(operation string, input object) gjson.Result {
	result := a.clone.run(operation, input)
	if operation != "status" {
		a.t.Logf("%s %v → %s", operation, input, result.Raw)
	}
	if result.Get("failed").Bool() {
		a.t.Fatalf("%s failed: %s", operation, result.Raw)
	}
	for _, p := range a.posts {
		p.isShown = p.isShown || p.token != "" && input["brief"] != true && strings.Contains(result.Raw, p.token)
	}
	return result.Get("value")
}

func (a *agent) status() (state string, reasons []string) {
	status := a.call("status", object{})
	for _, code := range status.Get("reasons.#.code").Array() {
		reasons = append(reasons, code.Str)
	}
	state = status.Get("state").Str
	if state == "ready" {
		a.checkReady(status.Get("comments.older").Exists())
	}
	a.checkInherited(len(status.Get("checks.inherited").Array()))
	return state, reasons
}

func (a *agent) read(input object) (ids []string) {
	a.hasReadUnanswered = a.hasReadUnanswered || input["unanswered"] == true
	for _, id := range a.call("read", input).Get("#.id").Array() {
		ids = append(ids, id.Str)
		if slices.Contains(a.ids, id.Str) {
			continue
		}
		a.ids = append(a.ids, id.Str)
		for _, p := range a.postsOf(id.Str) {
			p.isShown = true // even a brief read counts, if it is the first
		}
	}
	return ids
}

func (a *agent) readSomehow() {
	a.read(object{"unanswered": pick(a.world, "unanswered", false, true), "brief": pick(a.world, "brief", false, true)})
}

func (a *agent) drawAnswer() answer {
	return pick(a.world, "answer", answer{"Fixed it all.", true}, answer{"", true}, answer{"Which one then?", false})
}

func (a *agent) answerAll(with answer) { a.answer(a.read(object{"unanswered": true}), with) }

// writeSomehow acts on what was read at any time before.
func (a *agent) writeSomehow() {
	if len(a.ids) == 0 {
		return
	}
	id := pick(a.world, "id", a.ids...)
	switch pick(a.world, "write", "answer", "apply", "reopen") {
	case "answer":
		a.answer([]string{id}, a.drawAnswer())
	case "apply":
		a.call("apply", object{"ids": []string{id}})
	case "reopen":
		a.reopen(id)
	}
}

func (a *agent) answer(ids []string, with answer) {
	if len(ids) == 0 {
		return
	}
	var items []object
	for _, id := range ids {
		items = append(items, object{"id": id, "reply": with.reply, "resolve": with.resolves})
	}
	known := a.postsWhere(func(p *post) bool { return p.isShown })
	for _, outcome := range a.call("resolve", object{"items": items}).Array() {
		for _, p := range a.postsOf(outcome.Get("id").Str) {
			if outcome.Get("success").Bool() && p.isShown && slices.Contains(known, p) {
				p.isSettled = p.isSettled || with.resolves
				p.awaitsReply = !with.resolves
			}
		}
	}
}

func (a *agent) reopen(id string) {
	if !a.call("resolve", object{"items": []object{{"id": id, "reopen": true}}}).Get("0.success").Bool() {
		return
	}
	for _, p := range a.postsOf(id) {
		p.isSettled, p.awaitsReply = false, false
	}
}
