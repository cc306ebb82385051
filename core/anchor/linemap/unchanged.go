package linemap

import "github.com/aymanbagabas/go-udiff/lcs"

const (
	// The substance that the equal lines around a unique line need, for the pair to be more than chance.
	substanceInOrder = 8
	substanceMoved   = 20

	// fringe is how many equal lines before an edit are left for the gap search:
	// a "return nil" there may belong to the edited code and not to the unchanged code beside it.
	fringe = 6

	maxDiffRounds   = 40  // go-udiff gives up after about 100 edits, and is then run on what is left
	minDiffProgress = 100 // lines that a round must pair to earn another
	maxSplitDepth   = 6
)

// pairUniqueLines pairs the lines that each text has once, wherever they are, and the equal lines around them.
func (a *alignment) pairUniqueLines() {
	uniquePairs := make([]pair, 0, len(a.to))
	for i, key := range a.old.keys {
		lines := a.target.byKey.find(key)
		if key == blankKey || len(lines) != 1 || len(a.oldByKey.find(key)) != 1 || a.excerpt && a.repeated[i] {
			continue
		}
		if j := int(lines[0]) - a.offset; a.inside(i, j) {
			a.unique[i] = j
			uniquePairs = append(uniquePairs, pair{i, j})
		}
	}
	chain := longestChain(uniquePairs)
	last := pair{none, none}
	for _, p := range uniquePairs {
		needed := substanceMoved
		if len(chain) > 0 && chain[0] == p {
			chain, needed = chain[1:], substanceInOrder
		}
		continues := last.i != none && p.i-last.i == p.j-last.j && p.i-last.i <= fringe
		if !continues && a.substanceAround(p, needed) < needed {
			continue
		}
		if j := a.editedInPlace(p, last); j != none && (a.excerpt || needed == substanceMoved) {
			p.j = j
		}
		a.link(p.i, p.j)
		last = p
	}
	a.growPairs()
}

// substanceAround adds up the equal lines around p, as far as enough.
func (a *alignment) substanceAround(p pair, enough int) int {
	total := substance(a.old.lines[p.i], enough)
	for _, step := range [...]int{-1, 1} {
		for d := step; total < enough && abs(d) <= fringe && a.equal(p.i+d, p.j+d); d += step {
			total += substance(a.old.lines[p.i+d], enough)
		}
	}
	return total
}

// editedInPlace returns the new line that is an edited form of p's old line and stands where that line stood, or none.
// If "open(path)" became "open(path, mode)" and a new "open(path)" was written far below, the edit is the partner.
func (a *alignment) editedInPlace(p, before pair) int {
	j := before.j + p.i - before.i
	if before.i == none || p.i-before.i > fringe || abs(j-p.j) <= smallEdit || !a.inside(p.i, j) {
		return none
	}
	lone := !a.equal(p.i+1, p.j+1) || a.unique[p.i+1] == none
	isNew := a.from[j] == none && len(a.oldByKey.find(a.new.keys[j])) == 0
	if lone && isNew && a.equal(p.i-1, j-1) && a.likeness(p.i, j) >= closeLikeness {
		return j
	}
	return none
}

// growPairs extends each pair, and the edges of whole texts, over the equal lines next to it.
func (a *alignment) growPairs() {
	for _, step := range [...]int{1, -1} {
		if !a.excerpt && step > 0 {
			a.grow(0, 0, step)
		}
		for i, j := range a.to {
			if j != none && a.unique[i] == j {
				a.grow(i+step, j+step, step)
			}
		}
	}
	if !a.excerpt {
		a.grow(len(a.to)-1, len(a.from)-1, -1)
	}
}

// grow pairs the free, equal lines from i and j on. Unless they lead up to another pair, it stops a fringe short.
func (a *alignment) grow(i, j, step int) {
	count := 0
	for a.equal(i+count*step, j+count*step) && a.free(i+count*step, j+count*step) {
		count++
	}
	if !a.paired(i+count*step, j+count*step) {
		count -= fringe
	}
	for n := range count {
		a.link(i+n*step, j+n*step)
	}
}

// pairRepeatedLines breaks up the gaps that are too large to search, as in a file with few unique lines.
func (a *alignment) pairRepeatedLines() {
	diffRounds := 0
	for range maxSplitDepth {
		progress := false
		for _, g := range a.gaps() {
			if g.old.len()*g.new.len() <= maxGapCells || freeRun(a.from, g.new.start, 1, g.new.len()) < g.new.len() {
				continue
			}
			if a.pairUniqueRuns(g) {
				progress = true
				continue
			}
			for more := true; more && diffRounds < maxDiffRounds; diffRounds++ {
				g, more = a.pairByDiff(g)
			}
		}
		if !progress {
			return
		}
	}
}

// pairUniqueRuns pairs, in order, runs of lines that come once on each side of g.
func (a *alignment) pairUniqueRuns(g gap) (found bool) {
	for _, width := range [...]int{4, 16} {
		oldRuns, newRuns := runKeys(a.old.keys[g.old.start:g.old.end], width), runKeys(a.new.keys[g.new.start:g.new.end], width)
		oldByRun, newByRun := newIndex(oldRuns, nil), newIndex(newRuns, nil)
		var pairs []pair
		for n, key := range oldRuns {
			if at := newByRun.find(key); len(at) == 1 && len(oldByRun.find(key)) == 1 {
				// The middle of a run is less likely than its ends to be equal by chance.
				pairs = append(pairs, pair{g.old.start + n + width/2, g.new.start + int(at[0]) + width/2})
			}
		}
		chain := longestChain(pairs)
		for _, p := range chain {
			a.link(p.i, p.j)
		}
		for _, step := range [...]int{1, -1} {
			for _, p := range chain {
				a.grow(p.i+step, p.j+step, step)
			}
		}
		if len(chain) > 0 {
			return true
		}
	}
	return false
}

// runKeys is a rolling hash of every width lines in a row.
func runKeys(keys []uint64, width int) []uint64 {
	runs := make([]uint64, 0, len(keys))
	var hash, power uint64 = 0, 1
	for n, key := range keys {
		hash = hash*hashPrime + key
		if n < width {
			power *= hashPrime
		} else {
			hash -= keys[n-width] * power
		}
		if n >= width-1 {
			runs = append(runs, hash)
		}
	}
	return runs
}

// pairByDiff pairs the longer runs that a plain diff of g keeps. It returns the largest
// gap that is left, and whether another diff of that is worth its time.
func (a *alignment) pairByDiff(g gap) (rest gap, more bool) {
	const minRun = 3
	diffs := lcs.DiffRunes(asRunes(a.old.keys[g.old.start:g.old.end]), asRunes(a.new.keys[g.new.start:g.new.end]))
	diffs = append(diffs, lcs.Diff{Start: g.old.len(), End: g.old.len(), ReplStart: g.new.len(), ReplEnd: g.new.len()})
	i, j, paired := 0, 0, 0
	for _, d := range diffs {
		if run := d.Start - i; run >= minRun {
			for n := range run {
				a.link(g.old.start+i+n, g.new.start+j+n)
			}
			paired += run
		}
		i, j = d.End, d.ReplEnd
		if (d.End-d.Start)*(d.ReplEnd-d.ReplStart) > rest.old.len()*rest.new.len() {
			rest = gap{span{d.Start, d.End}.shift(g.old.start), span{d.ReplStart, d.ReplEnd}.shift(g.new.start)}
		}
	}
	return rest, paired >= minDiffProgress && rest.old.len()*rest.new.len() > maxGapCells
}

func asRunes(keys []uint64) []rune {
	runes := make([]rune, len(keys))
	for n, key := range keys {
		runes[n] = rune(key ^ key>>32)
	}
	return runes
}
