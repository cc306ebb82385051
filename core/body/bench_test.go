package body_test

import (
	"testing"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
)

func BenchmarkShortComment(b *testing.B) {
	const short = "This breaks the `thumbnail` grid when the list is empty, so guard it first.\r\n\r\n" +
		"```suggestion\r\n  display: 'inline-block',\r\n```\r\n"
	for name, in := range map[string]body.Input{
		"person":      {Markdown: short},
		"bot":         {Markdown: short, Author: "copilot", IsBot: true},
		"with a list": {Markdown: "1. one\n2. two\n\n" + short},
	} {
		in.Kind, in.TakeSuggestion = comment.Thread, true
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				body.Read(in)
			}
		})
	}
}
