package view

import (
	"fmt"
	"regexp"
	"strings"

	"copilot-review-reader/core/status"
)

// Bar is the item in the status bar. All of it is plain text.
type Bar struct {
	Icon    string `json:"icon"`
	Text    string `json:"text"`
	Tooltip string `json:"tooltip"`
	// Title names the pull request, and Link leads to it. Both are empty if there is none.
	Title     string `json:"title"`
	Link      string `json:"link"`
	IsFailure bool   `json:"isFailure"`
}

var looks = map[status.State]struct{ icon, words string }{
	"needsWork":     {"comment-discussion", "needs work"},
	"waiting":       {"watch", "waiting"},
	"needsPerson":   {"person", "needs a person"},
	"ready":         {"check", "ready"},
	"merged":        {"git-merge", "merged"},
	"closed":        {"git-pull-request-closed", "closed"},
	"noPullRequest": {"git-pull-request", "no pull request"},
}

// adviceOnInput is for the caller of a tool: "…; pass `pr` to read another."
var adviceOnInput = regexp.MustCompile("(?:;|, or) pass `pr`[^.,\n]*([.,])")

// BarOf shows no number after a failure, as it may be too low.
func BarOf(r status.Report, remarks []string) Bar {
	look, isKnown := looks[r.State]
	bar := Bar{Icon: look.icon, Text: fmt.Sprintf("%d unanswered · %s", r.Comments.Unanswered, look.words)}
	if !isKnown {
		bar = Bar{Icon: "warning", Text: "Review could not be read", IsFailure: true}
	}
	var lines []string
	if r.Pull != nil {
		bar.Title, bar.Link = fmt.Sprintf("#%d %s", r.Pull.Number, r.Pull.Title), r.Pull.Link
		lines = append(lines, bar.Title)
	}
	for _, reason := range r.Reasons {
		lines = append(lines, "• "+reason.Fact())
	}
	if len(r.Reasons) == 0 {
		lines = append(lines, "Nothing stands in the way of merging.")
	}
	bar.Tooltip = adviceOnInput.ReplaceAllString(strings.Join(append(lines, remarks...), "\n"), "$1")
	return bar
}
