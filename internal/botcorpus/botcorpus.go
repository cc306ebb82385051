// Package botcorpus reads recorded comments by review bots, for the programs that measure on them.
package botcorpus

import (
	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/internal/jsonl"
)

// Record is a line of the corpus. Its kind is "inline", "review" or "conversation".
type Record struct{ Author, Kind, Body string }

// Read takes the path of gzipped JSON lines.
func Read(path string) ([]Record, error) { return jsonl.Read[Record](path) }

// Input is the record as a read would give it to package bots.
func (r Record) Input() bots.Body {
	in := bots.Body{Markdown: r.Body, Author: r.Author, IsBot: true, Kind: model.Kind(r.Kind)}
	if r.Kind == "inline" {
		in.Kind, in.TakeSuggestion = model.ThreadKind, true
	}
	return in
}
