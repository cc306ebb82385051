package text

import (
	"cmp"
	"slices"
	"strings"
)

// MaxLines is the length of the longest text whose lines are followed. Comparing two texts takes about 700 bytes
// for each line, so a 4 MB file of two million lines would not fit into the module's memory.
const MaxLines = 200_000

const lineWeight = 32

// IsTooLong reports whether s has more than MaxLines lines.
func IsTooLong(s string) bool { return len(s) > MaxLines && lineEnds(s) > MaxLines }

// Weight is roughly the bytes that s takes up once it is split into lines.
func Weight(s string) int { return len(s) + lineWeight*lineEnds(s) }

func lineEnds(s string) int {
	count := countLF(s)
	if strings.Contains(s, "\r") {
		count += strings.Count(s, "\r") - strings.Count(s, "\r\n")
	}
	return count
}

// countLF is strings.Count, which in WebAssembly takes several times as long as searching from line to line.
func countLF(s string) (count int) {
	for i := strings.IndexByte(s, '\n'); i >= 0; i = strings.IndexByte(s, '\n') {
		s, count = s[i+1:], count+1
	}
	return count
}

// Afford reports which of costs fit into budget. The cheapest go first, so a costly item never displaces an ordinary one.
func Afford(costs []int, budget int) []bool {
	order, fits := make([]int, len(costs)), make([]bool, len(costs))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
	for _, i := range order {
		if budget -= costs[i]; budget < 0 {
			break
		}
		fits[i] = true
	}
	return fits
}

// LinesWithin splits those of texts that are not too long, and whose weights fit into budget. fits tells which.
func LinesWithin(texts []string, budget int) (lines [][]string, fits []bool) {
	weights := make([]int, len(texts))
	for i, s := range texts {
		if weights[i] = Weight(s); IsTooLong(s) {
			weights[i] = budget + 1
		}
	}
	lines, fits = make([][]string, len(texts)), Afford(weights, budget)
	for i, s := range texts {
		if fits[i] {
			lines[i] = Lines(s)
		}
	}
	return lines, fits
}
