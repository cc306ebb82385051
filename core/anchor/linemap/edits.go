package linemap

import "github.com/aymanbagabas/go-udiff/lcs"

// Edit replaces the old lines from Start to before End with the new ones from NewStart to before NewEnd.
// Unlike the package's other exported numbers, these count from 0.
type Edit struct{ Start, End, NewStart, NewEnd int }

// Edits turns old into now, in order. Where Map forgives white space and guesses at what a line became, this compares exactly.
func Edits(old, now []string) (edits []Edit) {
	from := pair{}
	for _, p := range append(uniqueInOrder(old, now), pair{len(old), len(now)}) {
		if p != from {
			for _, d := range lcs.DiffLines(old[from.i:p.i], now[from.j:p.j]) {
				edits = append(edits, Edit{from.i + d.Start, from.i + d.End, from.j + d.ReplStart, from.j + d.ReplEnd})
			}
		}
		from = pair{p.i + 1, p.j + 1}
	}
	return edits
}

// uniqueInOrder pairs the lines that each text has once. go-udiff gives up after about 100 edits, so it gets only the gaps.
func uniqueInOrder(old, now []string) []pair {
	type places struct{ inOld, inNew, j int }
	seen := make(map[string]places, len(old))
	for _, line := range old {
		seen[line] = places{inOld: seen[line].inOld + 1}
	}
	for j, line := range now {
		if at, isOld := seen[line]; isOld {
			seen[line] = places{at.inOld, at.inNew + 1, j}
		}
	}
	var pairs []pair
	for i, line := range old {
		if at := seen[line]; at.inOld == 1 && at.inNew == 1 {
			pairs = append(pairs, pair{i, at.j})
		}
	}
	return longestChain(pairs)
}
