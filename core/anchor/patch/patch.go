// Package patch finds the edit that a comment asks for, and says how it stands to the file. That is a suggestion, or else a
// `diff` block. Such a block is written for people: its line numbers are missing or wrong, so only its text can place it.
package patch

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/markdown"
)

// mostCost is far above that of any real comment, as markdown.Cost counts.
const mostCost = 5000

// Patch turns the lines Old into New. Both have the block's lines of context.
type Patch struct {
	Old, New []string
	// files are the names in the block's headers.
	files []string
}

// Of returns the one patch in a comment's body.
func Of(body string) (Patch, error) {
	blocks, err := Blocks(body)
	switch {
	case err != nil:
		return Patch{}, err
	case len(blocks) == 0:
		return Patch{}, fault.NoPatch
	case len(blocks) > 1:
		return Patch{}, fault.PatchAmongSeveral
	}
	return Parse(blocks[0])
}

// Blocks returns a body's `diff` blocks, without those that it only quotes.
func Blocks(body string) (blocks []markdown.Fence, err error) {
	if !strings.Contains(body, "diff") || !strings.Contains(body, "```") && !strings.Contains(body, "~~~") {
		return nil, nil
	}
	if markdown.Cost(body) > mostCost {
		return nil, fault.PatchTooDense
	}
	for _, fence := range markdown.Parse(markdown.MendDiffs(body)).Fences {
		if !fence.Quoted && fence.Language() == "diff" {
			blocks = append(blocks, fence)
		}
	}
	return blocks, nil
}

// Parse reads one of Blocks.
func Parse(block markdown.Fence) (p Patch, err error) {
	if !block.Closed {
		return p, fault.PatchUnclosed
	}
	var lines, removed, added []string
	p.files, lines = cutHeader(withoutEmptyEnds(block.Code()))
	p.files = append(p.files, filesInTitle(block.Info())...)
	for _, line := range lines {
		switch {
		case strings.HasPrefix(line, "@@"), strings.HasPrefix(line, "+++ "):
			return p, fault.PatchInParts
		case strings.HasPrefix(line, `\ No newline`):
		case strings.HasPrefix(line, "-"):
			p.Old, removed = append(p.Old, line[1:]), append(removed, line[1:])
		case strings.HasPrefix(line, "+"):
			p.New, added = append(p.New, line[1:]), append(added, line[1:])
		default: // an empty line of context has often lost its space
			context := strings.TrimPrefix(line, " ")
			p.Old, p.New = append(p.Old, context), append(p.New, context)
		}
	}
	switch {
	case slices.Equal(p.Old, p.New):
		return p, fault.PatchChangesNothing
	case hasStandIn(removed, added):
		return p, fault.PatchLeavesOutCode
	case strings.TrimSpace(strings.Join(p.Old, "")) == "":
		return p, fault.PatchOnlyAdds
	}
	return p, nil
}

func withoutEmptyEnds(lines []string) []string {
	for len(lines) > 0 && lines[0] == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}
