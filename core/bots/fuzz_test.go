package bots_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

func FuzzRead(f *testing.F) {
	for _, path := range scenarios(f) {
		for _, c := range readCases(f, path) {
			f.Add(c.markdown(), c.who, c.kind)
		}
	}
	f.Fuzz(func(t *testing.T, source, who, kind string) {
		in := testCase{who: who, kind: kind}.input(source)
		got := bots.Read(in)

		require.NotContains(t, got.Text, "\r")
		require.True(t, utf8.ValidString(got.Text) || !utf8.ValidString(source))
		require.False(t, got.LeftOut != "" && (in.Kind == model.ThreadKind || got.Text != ""))
		require.False(t, got.Suggestion != nil && !in.TakeSuggestion)
		for _, finding := range got.Findings {
			require.True(t, finding.Lines.IsZero() || 1 <= finding.Lines.Start && finding.Lines.Start <= finding.Lines.End)
		}
		if !in.IsBot && got.LeftOut == "" && got.Suggestion == nil {
			require.Empty(t, got.Findings)
			require.Equal(t, strings.Fields(markdown.Visible(source)), strings.Fields(got.Text), "a person's text is kept whole")
		}
	})
}

func FuzzSuggestionSurvives(f *testing.F) {
	for _, code := range []string{"a", "\tb  ", "<!-- c -->\n\n\u200B", "```go\n```", "[//]: # (d)", "Useful? React with", "```diff\n ```\n```"} {
		f.Add(code, true)
		f.Add(code, false)
	}
	f.Fuzz(func(t *testing.T, code string, isBot bool) {
		if code = text.ToLF(code); code == "" {
			t.Skip("one blank line is left in the text")
		}
		fence := strings.Repeat("`", strings.Count(code, "`")+3)
		got := bots.Read(bots.Body{
			Markdown: "Try this:\n" + fence + "suggestion\n" + code + "\n" + fence,
			Author:   "coderabbitai", IsBot: isBot, Kind: model.ThreadKind, TakeSuggestion: true,
		})
		require.Equal(t, bots.Reading{Text: "Try this:", Suggestion: &code}, got)
	})
}

// Each body is as long as GitHub allows, and repeats something that could nest or be searched again and again.
func TestLongBodiesStillLoseHiddenText(t *testing.T) {
	for _, unit := range []string{
		">", "> ", "- ", "1. ", "[", "![", "[a](", "[a]: b\n", "[^a]: b\n", "<", "<a b='", "<details>", "<details><summary>",
		"<blockquote>", "` ``", "\\", "&#", "\u200B", "|-\n", "# Nitpick comments (1)\n", "**a.go:1**\n", "> <summary>\n", "<br>", "tip: copilot, ",
	} {
		source := strings.Repeat(unit, 65_000/len(unit)) + "\n\nShown <!-- unseen --> te\u202Ext."
		require.True(t, strings.HasSuffix(markdown.Visible(source), "Shown  text."), unit)
		for _, author := range []string{"coderabbitai", "copilot", "other"} {
			got := bots.Read(bots.Body{Markdown: source, Author: author, IsBot: true, Kind: model.ReviewKind})
			require.True(t, strings.HasSuffix(got.Text, "Shown  text."), "%s: %q", author, unit)
		}
	}
}
