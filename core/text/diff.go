package text

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// diffContext is how many unchanged lines are shown on each side of a change.
const diffContext = 2

// Diff shows a person where two runs of lines differ.
// It starts each line with "- ", "+ " or two spaces, and puts "…" for unchanged lines that are far from any change.
func Diff(old, now []string) string {
	var shown []string
	add := func(sign string, lines []string) {
		for _, line := range lines {
			shown = append(shown, sign+line)
		}
	}
	addUnchanged := func(lines []string, atStart, atEnd int) {
		if len(lines) > atStart+atEnd+1 {
			lines = slices.Concat(lines[:atStart], []string{"…"}, lines[len(lines)-atEnd:])
		}
		add("  ", lines)
	}

	done, afterChange := 0, 0
	for _, change := range lcs.DiffLines(old, now) {
		addUnchanged(old[done:change.Start], afterChange, diffContext)
		add("- ", old[change.Start:change.End])
		add("+ ", now[change.ReplStart:change.ReplEnd])
		done, afterChange = change.End, diffContext
	}
	addUnchanged(old[done:], diffContext, 0)
	return Join(shown)
}
