package github

import (
	"slices"

	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/workspace"
)

// mostHeadStarts covers the few commands that a person or a script repeats.
const mostHeadStarts = 4

// headStart is the request with which a call will begin when it is made again. A new process sends it while the
// module is still starting; extension/system/head-start.ts reads it from lastRead, so it goes when that is replaced.
type headStart struct {
	Call     string `json:"call"`
	Hostname string `json:"hostname"`
	Body     string `json:"body"`
}

// repeatQuery names the one request of a repeat read.
const repeatQuery = "FindPull"

// repeat selects all that a repeat read needs.
func (s search) repeat(pull Ref, more rider) func(*document) string {
	return func(d *document) string { return s.selection(d) + " " + more.with(d, pull) }
}

// leaveHeadStart adds the request of the running call, and reports whether last has changed.
func (last *lastRead) leaveHeadStart(w *workspace.Workspace, c *checkout, more rider) bool {
	if w.HeadStart == "" || last.Branch == "" {
		return false
	}
	s := last.Setup.of(w, c.Repository).search(0) // with a new client, as the next call will have
	_, _, payload := s.client.compose("query "+repeatQuery, s.repeat(last.Pull, more))
	next := headStart{w.HeadStart, s.client.hostname, string(rawjson.Compact(payload))}
	if slices.Contains(last.HeadStarts, next) {
		return false
	}
	others := slices.DeleteFunc(last.HeadStarts, func(other headStart) bool { return other.Call == next.Call })
	last.HeadStarts = append([]headStart{next}, others[:min(len(others), mostHeadStarts-1)]...)
	return true
}
