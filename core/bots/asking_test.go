package bots

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWhichCommentsAsk(t *testing.T) {
	for said, want := range map[string]string{
		"@codex review":                       "Codex",
		"Done. @codex, I mean @codex review!": "Codex",
		"Bugbot run":                          "Bugbot",
		"bugbot run verbose=true":             "Bugbot",
		"```\ncode\n```\n\n@codex review":     "Codex",
		"@coderabbitai full review, and @greptileai please review.": "CodeRabbit Greptile",

		"@greptileai\n": "Greptile",

		"@greptileai why?":            "",
		"greptile":                    "",
		"@codex":                      "",
		"":                            "",
		"@codex please":               "",
		"@codex fix this":             "",
		"@maya review":                "",
		"@copilot review":             "",
		"codex review":                "",
		"The codex review was wrong.": "",
		"The bugbot run":              "",
		"Bugbot run was wrong.":       "",
		"> @codex review":             "",
		"```\n@codex review\n```":     "",
		"~~~\n@codex review\n~~~":     "",
	} {
		var names []string
		for _, b := range AskedIn(said) {
			names = append(names, b.Name)
		}
		assert.Equal(t, want, strings.Join(names, " "), said)
	}
}

func TestWhoseCheck(t *testing.T) {
	type check struct{ Name, App string }
	for c, want := range map[check]string{
		{Name: "CodeRabbit"}:                                            "CodeRabbit",
		{Name: "Cursor Bugbot", App: "cursor"}:                          "Bugbot",
		{Name: "Cursor Bugbot Autofix", App: "cursor"}:                  "",
		{Name: "Devin Review"}:                                          "Devin",
		{Name: "Claude Code Review", App: "github-actions"}:             "",
		{Name: "Codacy Static Code Analysis", App: "codacy-production"}: "",
		{Name: "Greptile Review", App: "greptile-apps"}:                 "Greptile",
		{Name: "copilot-pull-request-reviewer", App: "github-actions"}:  "Copilot",
		{Name: "coderabbit config", App: "github-actions"}:              "",
		{Name: "Review", App: "chatgpt-codex-connector"}:                "",
		{Name: "test", App: "other"}:                                    "",
	} {
		b, isBots := WithCheck(c.Name, c.App == "github-actions")
		assert.Equal(t, want, b.Name, c)
		assert.Equal(t, want != "", isBots, c)
	}
}

func TestWhatReviewersAreCalled(t *testing.T) {
	b, _ := ReviewerNamed("Codex")
	assert.Equal(t, "chatgpt-codex-connector", b.Login())
	assert.Contains(t, ReviewerNames(), "codex")
}
