package main

import (
	"slices"
	"strings"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/internal/seededits"
)

const (
	linesPerLightEdit = 12
	movedLines        = 12
)

// measureForcePushes maps each line by its hunk, and by the whole text only if the hunk does not settle it.
func measureForcePushes(seeds int) []*tally {
	settled := &tally{name: "force push, settled by the hunk"}
	all := &tally{name: "force push, all"}
	for _, language := range seededits.Languages {
		old := seededits.Sample(language)
		for seed := range seeds {
			change := seededits.Rewrite(old, uint64(seed), len(old)/linesPerEdit)
			target := linemap.NewTarget(change.New)
			mapper := target.From(old)
			for i, want := range change.Want {
				if strings.TrimSpace(old[i]) == "" {
					continue
				}
				r, first := text.Range{Start: i + 1, End: i + 1}, max(i+1-hunkLines, 0)
				hunk := linemap.Excerpt{FirstLine: first + 1, Lines: old[first:r.End]}
				p := target.Locate(hunk, r)
				if anchor.Settles(hunk, r, p, change.New) {
					settled.count(p, isRight(p, want))
				} else {
					p = mapper.Map(r)
				}
				all.count(p, isRight(p, want))
			}
		}
	}
	return []*tally{settled, all}
}

// measureMoves cuts lines out of each sample, and puts them, lightly edited, into another file. As a control, it
// deletes them, while the other file has the rest of the sample heavily rewritten: code of the same style and names.
func measureMoves(seeds int) []*tally {
	moved := &tally{name: "moved to another file"}
	deleted := &tally{name: "deleted, beside a similar file"}
	for n, language := range seededits.Languages {
		old := seededits.Sample(language)
		snapshot := &model.Snapshot{Lines: old}
		stranger := seededits.Sample(seededits.Languages[(n+1)%len(seededits.Languages)])
		for seed := range seeds {
			start := seed * (len(old) - movedLines) / seeds
			rest := slices.Concat(old[:start], old[start+movedLines:])
			block := seededits.Rewrite(old[start:start+movedLines], uint64(seed), movedLines/linesPerLightEdit)
			mapper := linemap.NewTarget(rest).From(old)
			home := anchor.NewDestination(slices.Concat(stranger, block.New))
			similar := anchor.NewDestination(seededits.Rewrite(rest, uint64(seed), len(rest)/linesPerEdit).New)
			for i, want := range block.Want {
				r := text.Range{Start: start + i + 1, End: start + i + 1}
				if strings.TrimSpace(old[start+i]) == "" || want.IsZero() {
					continue
				}
				var found, mistaken linemap.Placement
				if trail := anchor.TrailOf(model.ReviewedCode{Lines: r, Snapshot: snapshot}, rest, mapper.Map(r)); trail != nil {
					found, mistaken = trail.In(home).Placement, trail.In(similar).Placement
				}
				moved.count(found, found.Lines.Start == len(stranger)+want.Start)
				deleted.count(mistaken, !isPlaced(mistaken))
			}
		}
	}
	return []*tally{moved, deleted}
}
