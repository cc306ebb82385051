package operations

import (
	"fmt"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/readiness"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
)

// withDoor serves a program that names its door only in the environment, or checks input without a host.
func withDoor(h *host.Host, call Call) *host.Host {
	if h == nil {
		h = &host.Host{}
	}
	if named := call.Environment.Door; h.Door.Name == "" {
		h.Door = door.Door{Name: named.Name, Tools: named.Tools}
	}
	return h
}

// summaryOfRead and summaryOfStatus serve Options.Summarise.
func (o Options) summaryOfRead(pulls []*pull.Pull, p page.Page, hasFailed bool) string {
	if !o.Summarise {
		return ""
	}
	counts := map[comment.Source]int{}
	for _, c := range p.Comments {
		counts[c.Source]++
	}
	where := ""
	if len(pulls) > 0 {
		where = " on " + numbers(pulls)
	}
	var parts []string
	if n := counts[comment.PullRequest]; n > 0 {
		parts = append(parts, notes.Count(n, "comment")+where)
	}
	if n := counts[comment.Local]; n > 0 {
		parts = append(parts, notes.Count(n, "local comment"))
	}
	if n := counts[comment.Checks]; n > 0 {
		parts = append(parts, notes.Count(n, "check failure"))
	}
	switch {
	case len(parts) == 0 && hasFailed:
		return "Could not read the review comments"
	case len(parts) == 0:
		return "Found no comments to read" + where
	}
	summary := "Read " + strings.Join(parts, " and ")
	if p.Remaining > 0 {
		summary += fmt.Sprintf(", with %d more to read", p.Remaining)
	}
	if hasFailed {
		summary += ", but a source failed"
	}
	return summary
}

func (o Options) summaryOfStatus(pulls []*pull.Pull, state readiness.State) string {
	switch {
	case !o.Summarise:
		return ""
	case state == readiness.Unknown:
		return "Could not tell the pull request's state"
	case len(pulls) == 0:
		return "Found no pull request"
	}
	return fmt.Sprintf("Checked %s: %s", numbers(pulls), wording.State(state))
}

func numbers(pulls []*pull.Pull) string {
	var all []string
	for _, p := range pulls {
		all = append(all, fmt.Sprintf("#%d", p.Number))
	}
	return strings.Join(all, ", ")
}
