package markdown

import "strings"

// Cost estimates the work of reading source, in steps of about one block or tag. The work is linear in the length,
// but 65,536 characters of "- - - - a" lines, or of blank lines in a deep list, cost many times as much as prose.
func Cost(source string) int {
	const bytesPerStep, levelsPerStep = 32, 4
	cost := len(source) / bytesPerStep
	for _, mark := range []string{"<", "[", "&", "\r", "]("} {
		cost += strings.Count(source, mark)
	}
	depth := 0 // of the containers that may be open, each of which looks at every line
	for line := range strings.Lines(source) {
		markers := line[:markersLength(line)]
		opened := min(len(markers)-strings.Count(markers, " "), maxDepth)
		if opened > 0 {
			depth = min(max(opened, len(markers)/2), maxDepth)
		}
		cost += 1 + opened + depth/levelsPerStep
	}
	return cost
}
