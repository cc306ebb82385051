// Package testhost plays the host's part for Go tests, with small stand-ins for git and GitHub. It starts no process, so
// that mutation testing can run a package's tests hundreds of times. The tests in extension/test use the real programs.
package testhost

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/text/rawjson"
)

// Root is the folder of the usual clone.
const Root = "/repo"

// Now is the time of every call.
var Now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

// Host keeps what one process would: its files, its tables and the core's memory.
type Host struct {
	Clones []*Clone
	GitHub GitHub
	// Files has the sources and the stores, by their absolute paths.
	Files map[string]string
	// Tables are keyed by their names alone, as if all clones shared them.
	Tables map[string]map[string]json.RawMessage
	// Intercept may answer a request in place of the usual. Its answer is a value, a Failure, or nil to let the request pass.
	Intercept func(kind string, params gjson.Result) any

	// Asked has the kind of each request so far, and Log what the core has logged.
	Asked, Log []string

	memory map[string]json.RawMessage
}

// Failure is an answer without a value.
type Failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// New has a clone of acme/widgets at Root, on the branch "topic", and these pull requests on GitHub.
func New(pulls ...*Pull) *Host {
	return &Host{
		Clones: []*Clone{NewClone(Root, "acme/widgets")}, GitHub: GitHub{Pulls: pulls},
		Files: map[string]string{}, Tables: map[string]map[string]json.RawMessage{}, memory: map[string]json.RawMessage{},
	}
}

// Environment has a folder for each clone.
func (h *Host) Environment() workspace.Environment {
	env := workspace.Environment{Now: Now.UnixMilli()}
	for _, c := range h.Clones {
		env.Folders = append(env.Folders, workspace.Folder{Name: path.Base(c.Root), Path: c.Root, RealPath: c.Root})
	}
	return env
}

// Run answers the requests of one operation until it ends. The operation is a coroutine, so it cannot use t.Fatal.
func (h *Host) Run(operation func(*host.Host)) {
	core := host.Start(host.NewMemory(parsed(h.memory)), error.Error, operation)
	for {
		requests, log := core.Advance()
		h.Log = append(h.Log, log...)
		if len(requests) == 0 {
			maps.Copy(h.memory, core.Memory.Changed)
			return
		}
		for _, request := range requests {
			var value, failure gjson.Result
			if answer := h.Answer(request.Kind, parsed(request.Params)); isFailure(answer) {
				failure = parsed(answer)
			} else {
				value = parsed(answer)
			}
			if err := core.Deliver(request.ID, value, failure); err != nil {
				panic(err)
			}
		}
	}
}

// Restart forgets what lasts only as long as a process.
func (h *Host) Restart() { clear(h.memory) }

// Put stores an entry of a table.
func (h *Host) Put(table, key string, value any) {
	if h.Tables[table] == nil {
		h.Tables[table] = map[string]json.RawMessage{}
	}
	if h.Tables[table][key] = rawjson.Compact(value); string(h.Tables[table][key]) == "null" {
		delete(h.Tables[table], key)
	}
}

func isFailure(answer any) bool {
	_, is := answer.(Failure)
	return is
}

func parsed(value any) gjson.Result { return gjson.ParseBytes(rawjson.Compact(value)) }

// Answer gives the value or the Failure for one request.
func (h *Host) Answer(kind string, params gjson.Result) any {
	h.Asked = append(h.Asked, kind)
	if h.Intercept != nil {
		if answer := h.Intercept(kind, params); answer != nil {
			return answer
		}
	}
	file, table := params.Get("path").Str, params.Get("table").Str
	switch kind {
	case "gh", "ghWrite":
		return h.GitHub.answer(params)
	case "git":
		i := slices.IndexFunc(h.Clones, func(c *Clone) bool { return c.Root == params.Get("dir").Str })
		return h.Clones[i].answer(params)
	case "readSource", "readStore":
		if content, exists := h.Files[file]; exists {
			return Object{"content": content, "realPath": file}
		}
		return Failure{Code: string(host.Missing)}
	case "writeStore":
		h.Files[file] = params.Get("content").Str
		return true
	case "recall":
		return string(rawjson.Compact(h.Tables[table]))
	case "remember":
		for key, value := range params.Get("entries").Map() {
			h.Put(table, key, json.RawMessage(value.Raw))
		}
		return true
	}
	return Failure{Code: string(host.Unsupported)}
}

// Output is the answer for a program that has ended well.
func Output(stdout string) Object { return Object{"exitCode": 0, "stdout": stdout} }

// Exit is the answer for one that has not.
func Exit(stderr string) Object { return Object{"exitCode": 1, "stderr": stderr} }

func argsOf(command gjson.Result) string {
	var args []string
	for _, arg := range command.Get("args").Array() {
		args = append(args, arg.Str)
	}
	return strings.Join(args, " ")
}
