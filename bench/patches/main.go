// Command patches counts the `diff` blocks in recorded bot comments whose form could be applied. The comments come without
// their files, so whether a block's old side stands there is not known. It lies here because it needs an internal package.
//
//	go run ./bench/patches -corpus bot-comments.jsonl.gz
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"slices"

	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/internal/botcorpus"
)

func main() {
	corpus := flag.String("corpus", "", "gzipped JSON lines of {author, kind, body}")
	flag.Parse()
	records, err := botcorpus.Read(*corpus)
	if err != nil {
		log.Fatal(err)
	}
	counts := map[string]int{}
	for _, r := range records {
		in := r.Input()
		read := bots.Read(in)
		count(counts, read.Text, read.Suggestion != nil, in.Kind == model.ThreadKind)
		for _, finding := range read.Findings {
			count(counts, finding.Text, finding.Suggestion != nil, !finding.Lines.IsZero())
		}
	}
	fmt.Println("\n`diff` blocks in bots' comments")
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Printf("%5d %s\n", counts[name], name)
	}
}

func count(counts map[string]int, text string, hasSuggestion, hasLines bool) {
	blocks, _ := patch.Blocks(text)
	for _, block := range blocks {
		counts["all"]++
		p, err := patch.Parse(block)
		switch {
		case err != nil:
			counts["not: "+err.Error()]++
		case p.MayLeaveOutCode():
			counts["not: its old side has an ellipsis, which the file is unlikely to have"]++
		case hasSuggestion:
			counts["fit, but the comment has a suggestion, which is applied in its place"]++
		case len(blocks) > 1:
			counts["fit, but the comment has several"]++
		case !hasLines:
			counts["fit, but the comment has no lines"]++
		default:
			counts["fit, and are their comment's patch"]++
		}
	}
}
