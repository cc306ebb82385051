package simulation

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/protocol"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/internal/testhost"
)

type object = testhost.Object

// clone is the core's host: a checkout that is always at the head, with one file that never changes, and a journal.
type clone struct {
	*world
	file   string
	tables map[string]map[string]json.RawMessage
}

func newClone(w *world) *clone {
	c := &clone{world: w, tables: map[string]map[string]json.RawMessage{}}
	for line := range 100 {
		c.file += fmt.Sprintf("step(%d);\n", line)
	}
	return c
}

// run returns the operation's result. Others act in the middle of a write, as between calls they do anyway.
func (c *clone) run(operation string, input object) gjson.Result {
	c.nextID()
	environment := object{"folders": []object{{"name": "repo", "path": "/repo", "realPath": "/repo"}}, "now": c.now.UnixMilli(), "client": object{"name": "mcp"}}
	message := object{"start": object{"protocol": 1, "operation": operation, "input": input, "environment": environment}}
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
	case "git":
		return object{"value": testhost.Output(c.git(params))}
	case "readSource":
		return object{"value": object{"content": c.file, "realPath": params.Get("path").Str}}
	case "recall":
		return object{"value": string(rawjson.Compact(c.table(params)))}
	case "remember":
		for key, value := range params.Get("entries").Map() {
			c.table(params)[key] = json.RawMessage(value.Raw)
		}
		return object{"value": true}
	case "edit":
		for _, p := range c.posts {
			if p.token != "" && !p.isShown && strings.Contains(params.Raw, p.token) {
				c.t.Fatalf("a suggestion was applied that its caller was not shown: %q", p.body)
			}
		}
		return object{"value": []string{"saved"}}
	case "readStore":
		return object{"failure": object{"code": "missing"}}
	}
	return object{"failure": object{"code": "unsupported"}}
}

func (c *clone) table(params gjson.Result) map[string]json.RawMessage {
	name := params.Get("table").Str
	if c.tables[name] == nil {
		c.tables[name] = map[string]json.RawMessage{}
	}
	return c.tables[name]
}

// git has nothing to say about changes, renames or its reflog.
func (c *clone) git(params gjson.Result) string {
	const remote = "https://github.com/acme/widgets.git"
	switch params.Get("args.0").Str {
	case "rev-parse":
		return "/repo\n/repo/.git\n" + c.head().id + "\nrefs/heads/topic\n--\n"
	case "remote":
		return "origin\t" + remote + " (fetch)\n"
	case "config":
		return "remote.origin.url\n" + remote + "\x00"
	case "cat-file":
		blob := fmt.Sprintf("%040d blob %d\n%s\n", 1, len(c.file), c.file)
		return strings.Repeat(blob, strings.Count(params.Get("stdin").Str, "\n"))
	}
	return ""
}
