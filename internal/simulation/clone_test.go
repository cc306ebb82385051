package simulation

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/protocol"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/internal/testhost"
)

type object = testhost.Object

// clone is the core's host: a checkout that is always at the head, with one file that never changes, and a journal.
// A real repository can take the checkout's place.
type clone struct {
	*world
	host    *testhost.Host
	options object
}

func newClone(w *world) *clone {
	var file string
	for line := range 100 {
		file += fmt.Sprintf("step(%d);\n", line)
	}
	h := testhost.New()
	h.Files["/repo/a.js"], h.Clones[0].Committed["a.js"] = file, file
	return &clone{world: w, host: h}
}

// run returns the operation's result. Others act in the middle of a write, as between calls they do anyway.
func (c *clone) run(operation string, input object) gjson.Result {
	c.nextID()
	root := testhost.Root
	if c.code != nil {
		root = c.code.root
	}
	environment := object{"folders": []object{{"name": "repo", "path": root, "realPath": root}}, "now": c.now.UnixMilli(), "client": object{"name": "mcp"}}
	message := object{"start": object{"protocol": 1, "operation": operation, "input": input, "options": c.options, "environment": environment}}
	var session protocol.Session
	for {
		reply := gjson.ParseBytes(session.Handle(string(rawjson.Compact(message))))
		if reply.Get("error").Exists() {
			c.t.Fatalf("%s was refused: %s", operation, reply.Raw)
		}
		if session.IsIdle() {
			return reply.Get("result")
		}
		var answers []object
		for _, request := range reply.Get("requests").Array() {
			kind := request.Get("kind").Str
			if operation == "resolve" && strings.HasPrefix(kind, "gh") && !c.isSilent && pick(c.world, "is interrupted", false, false, false, true) {
				c.someoneWritesBack()
			}
			answer := c.serve(kind, request.Get("params"))
			answer["id"] = request.Get("id").Int()
			answers = append(answers, answer)
		}
		message = object{"answers": answers}
	}
}

func (c *clone) serve(kind string, params gjson.Result) object {
	switch kind {
	case "gh", "ghWrite":
		return object{"value": c.serveGitHub(params)}
	case "ghPiece":
		return object{"value": testhost.Output(c.serveLog(params))}
	case "edit":
		for _, p := range c.posts {
			if p.token != "" && !p.isShown && strings.Contains(params.Raw, p.token) {
				c.t.Fatalf("a suggestion was applied that its caller was not shown: %q", p.body)
			}
		}
		return object{"value": []string{"saved"}}
	}
	c.host.Clones[0].Head = c.head().id
	answer := c.host.Answer(kind, params)
	if failure, isFailure := answer.(testhost.Failure); isFailure {
		return object{"failure": failure}
	}
	return object{"value": answer}
}
