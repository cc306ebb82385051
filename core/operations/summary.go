package operations

import (
	"fmt"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/status"
)

// This file says in one short line what a call found, for a row in chat. It holds no word of a stranger's.

func summariseRead(sources []source, p page.Page, hasFailed bool) string {
	counts := map[comment.Source]int{}
	for _, c := range p.Comments {
		counts[c.Source]++
	}
	where := ""
	for _, from := range sources {
		if from, isPull := from.(*pullSource); isPull && len(from.pulls) > 0 {
			where = " on " + numbers(from.pulls)
		}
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

func summariseStatus(pulls []*github.Pull, state status.State) string {
	if state == status.Unknown {
		return "Could not tell the pull request's state"
	} else if len(pulls) == 0 {
		return "Found no pull request"
	}
	words := strings.NewReplacer("needsWork", "needs work", "needsPerson", "needs a person").Replace(string(state))
	return fmt.Sprintf("Checked %s: %s", numbers(pulls), words)
}

func numbers(pulls []*github.Pull) string {
	var all []string
	for _, p := range pulls {
		all = append(all, fmt.Sprintf("#%d", p.Number))
	}
	return strings.Join(all, ", ")
}
