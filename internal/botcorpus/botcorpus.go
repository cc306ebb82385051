// Package botcorpus reads recorded comments by review bots, for the programs that measure on them.
package botcorpus

import (
	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/internal/jsonl"
)

// Record is a line of the corpus. Its kind is "inline", "review" or "conversation".
type Record struct{ Author, Kind, Body string }

// Read takes the path of gzipped JSON lines.
func Read(path string) ([]Record, error) { return jsonl.Read[Record](path) }

// Input is the record as a read would give it to package body.
func (r Record) Input() body.Input {
	in := body.Input{Markdown: r.Body, Author: r.Author, IsBot: true, Kind: comment.Kind(r.Kind)}
	if r.Kind == "inline" {
		in.Kind, in.TakeSuggestion = comment.Thread, true
	}
	return in
}
