package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/bots"
)

// What a body should yield is worked out here by simpler means than core/bots uses, so that it checks that package.
var (
	findingsHeading = regexp.MustCompile(`(?im)(?:<summary>|^[> ]*(?:\*\*|#+ ))[^(\n]*` +
		`(?:(?:nitpick|outside diff range|duplicate|minor|major|critical|suppressed) comments|` +
		`comments (?:suppressed due to low confidence|failed to post|outside diff)) \((\d+)\)`)
	fenceLine = regexp.MustCompile("^(`{3,}|~{3,})\\s*(\\S*)")
)

type tally struct {
	bodies, leftOut, severities           int
	bytes, bytesKept                      int
	suggestions, suggestionsKept          int
	findingsCounted, found, findingsShort int
}

func (t *tally) add(original string, result bots.Reading) {
	t.bodies++
	t.bytes += len(original)
	if result.LeftOut != "" {
		t.leftOut++
	}
	var texts, suggestions []string
	whole := bots.Finding{Text: result.Text, Suggestion: result.Suggestion, Severity: result.Severity}
	for _, part := range append([]bots.Finding{whole}, result.Findings...) {
		texts = append(texts, part.Text)
		t.bytesKept += len(part.Text) + len(part.Path)
		if part.Suggestion != nil {
			suggestions = append(suggestions, *part.Suggestion)
			t.bytesKept += len(*part.Suggestion)
		}
		if part.Severity != "" {
			t.severities++
		}
	}
	suggestions = append(suggestions, suggestionBlocks(strings.Join(texts, "\n"))...)
	for _, code := range suggestionBlocks(original) {
		t.suggestions++
		if slices.Contains(suggestions, code) {
			t.suggestionsKept++
		}
	}
	counted := 0
	for _, heading := range findingsHeading.FindAllStringSubmatch(original, -1) {
		count, _ := strconv.Atoi(heading[1])
		counted += count
	}
	t.findingsCounted += counted
	t.found += len(result.Findings)
	t.findingsShort += max(counted-len(result.Findings), 0)
}

// suggestionBlocks returns the code of the suggestion fences at the margin that are not within another fence.
func suggestionBlocks(markdown string) (blocks []string) {
	var opener, code []string
	for line := range strings.SplitSeq(strings.ReplaceAll(markdown, "\r\n", "\n"), "\n") {
		switch fence := fenceLine.FindStringSubmatch(line); {
		case opener == nil:
			opener, code = fence, nil
		case fence != nil && fence[2] == "" && strings.HasPrefix(fence[1], opener[1]):
			if opener[2] == "suggestion" {
				blocks = append(blocks, strings.Join(code, "\n"))
			}
			opener = nil
		default:
			code = append(code, line)
		}
	}
	return blocks
}

func (t *tally) print(w io.Writer, name string) {
	removed := 100 * float64(t.bytes-t.bytesKept) / float64(max(t.bytes, 1))
	fmt.Fprintf(w, "%s\t%d\t%d\t%d\t%d\t%.1f%%\t%d/%d\t%d/%d\t%d\t\n", name, t.bodies, t.leftOut, t.bytes, t.bytesKept,
		removed, t.suggestionsKept, t.suggestions, t.found, t.findingsCounted, t.severities)
}
