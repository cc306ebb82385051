package main

import (
	"strings"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/internal/seededits"
)

const (
	linesPerEdit = 3 // a heavy rewrite
	hunkLines    = 4 // the commented line and the three above it: a short diffHunk
)

// measureGenerated maps every line with content of each rewritten sample.
func measureGenerated(seeds int) ([]*tally, error) {
	var rows []*tally
	all := &tally{name: "generated, all"}
	touched := &tally{name: "generated, edited or deleted lines"}
	hunkOnly := &tally{name: "generated, hunk only"}
	for _, language := range seededits.Languages {
		row := &tally{name: "generated, " + language}
		rows = append(rows, row)
		old := seededits.Sample(language)
		for seed := range seeds {
			change := seededits.Rewrite(old, uint64(seed), len(old)/linesPerEdit)
			byGit, err := mapByGit(old, change.New)
			if err != nil {
				return nil, err
			}
			target := linemap.NewTarget(change.New)
			mapper := target.From(old)
			for i, want := range change.Want {
				if strings.TrimSpace(old[i]) == "" {
					continue
				}
				r := text.Range{Start: i + 1, End: i + 1}
				tallies := []*tally{row, all}
				if want.IsZero() || change.New[want.Start-1] != old[i] {
					tallies = append(tallies, touched)
				}
				p := mapper.Map(r)
				for _, t := range tallies {
					t.count(p, isRight(p, want))
					t.countGit(byGit[i] == want.Start)
				}
				first := max(r.End-hunkLines, 0)
				p = target.Locate(linemap.Excerpt{FirstLine: first + 1, Lines: old[first:r.End]}, r)
				hunkOnly.count(p, isRight(p, want))
			}
		}
	}
	return append(rows, all, touched, hunkOnly), nil
}

// isRight asks of a split line that the placement starts at its first piece.
func isRight(p linemap.Placement, want text.Range) bool {
	if want.IsZero() {
		return p.Anchor == model.Deleted
	}
	return isPlaced(p) && p.Lines.Start == want.Start
}
