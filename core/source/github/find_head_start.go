package github

import (
	"slices"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text/rawjson"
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

// leaveHeadStart adds the request of the running call, and reports whether last has changed.
func (s *Source) leaveHeadStart(last *lastRead, r *git.Repository, parts gh.Variables) bool {
	if s.HeadStart == "" || last.Branch == "" {
		return false
	}
	again := s.checkoutWith(r, last.Setup).search(0) // with a new client, as the next call will have
	request := again.client.Compose(searchQuery, again.with(parts, last.Pull))
	next := headStart{s.HeadStart, again.client.Hostname, string(rawjson.Compact(request))}
	if slices.Contains(last.HeadStarts, next) {
		return false
	}
	others := slices.DeleteFunc(last.HeadStarts, func(other headStart) bool { return other.Call == next.Call })
	last.HeadStarts = append([]headStart{next}, others[:min(len(others), mostHeadStarts-1)]...)
	return true
}
