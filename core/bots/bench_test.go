package bots_test

import (
	"testing"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

func BenchmarkShortComment(b *testing.B) {
	const short = "This breaks the `thumbnail` grid when the list is empty, so guard it first.\r\n\r\n" +
		"```suggestion\r\n  display: 'inline-block',\r\n```\r\n"
	for name, in := range map[string]bots.Body{
		"person":      {Markdown: short},
		"bot":         {Markdown: short, Author: "copilot", IsBot: true},
		"with a list": {Markdown: "1. one\n2. two\n\n" + short},
	} {
		in.Kind, in.TakeSuggestion = model.ThreadKind, true
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				bots.Read(in)
			}
		})
	}
}
