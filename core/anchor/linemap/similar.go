package linemap

import (
	"cmp"
	"slices"
)

const (
	// clearLikeness is enough to take one line for the edited form of another, if no third comes close.
	clearLikeness = 0.6
	clearLead     = 0.1

	// A candidate's score is its likeness and these shares of its neighbours' likeness and of its nearness.
	contextShare  = 0.3
	nearnessShare = 0.25
	halfNearAt    = 10 // lines from where the line is expected

	favouriteScore   = 1.0
	leftoverLikeness = 0.5
	leftoverScore    = 0.85

	// telltaleWeight is that of about three words. Lighter lines resemble too many others to be sought far off.
	telltaleWeight = 36

	maxLookups    = 3000
	maxCandidates = 24 // for one line
	rareWords     = 3  // of a line, through which candidates are found
)

// candidate is a new line that may be the edited form of an old one.
type candidate struct {
	pair
	score float64
}

// tokenIndex files the lines that keep accepts under each of their words.
func tokenIndex(d *document, keep func(line int) bool) *index {
	words := 0
	for line := range d.len() {
		if keep(line) {
			words += len(d.bag(line).tokens)
		}
	}
	keys, lines := make([]uint64, 0, words), make([]int32, 0, words)
	for line := range d.len() {
		if !keep(line) {
			continue
		}
		var previous token
		for _, t := range d.bag(line).tokens {
			if t.isWord() && t != previous {
				keys, lines = append(keys, uint64(t)), append(lines, int32(line))
			}
			previous = t
		}
	}
	return newIndex(keys, lines)
}

// linesSharingWords appends to found at most limit lines that have the rarest words of b, from around the line near.
func linesSharingWords(found []int32, byToken *index, b bag, near, limit int) []int32 {
	var rarest [rareWords][]int32
	var previous token
	for _, t := range b.tokens {
		if !t.isWord() || t == previous {
			continue
		}
		previous = t
		lines := byToken.find(uint64(t))
		for n := 0; n < rareWords && len(lines) > 0; n++ {
			if rarest[n] == nil || len(lines) < len(rarest[n]) {
				rarest[n], lines = lines, rarest[n]
			}
		}
	}
	for _, lines := range rarest {
		for _, line := range nearest(lines, near, min(limit-len(found), limit/2+1)) {
			if !slices.Contains(found, line) {
				found = append(found, line)
			}
		}
	}
	return found
}

// similarLines finds, anywhere in the file, the unpaired lines that resemble each other, best first.
func (a *alignment) similarLines() []candidate {
	const typicalComparison = 100 // tokens, with those of the neighbours
	gaps, unpaired := a.gaps(), 0
	for _, g := range gaps {
		unpaired += g.old.len()
	}
	if unpaired == 0 {
		return nil
	}
	reserve := a.budget / 3 // for the gap search
	// Of very many lines only some are looked up. Their pairs cut the rest into gaps small enough to search.
	stride := unpaired/maxLookups + 1
	limit := min(max(a.budget*stride/typicalComparison/unpaired, 1), maxCandidates)
	byToken := tokenIndex(a.new, func(j int) bool { return a.from[j] == none })
	var candidates []candidate
	var found []int32
	for _, g := range gaps {
		for i := g.old.start; i < g.old.end && a.budget > reserve; i += stride {
			if a.old.bag(i).weight < telltaleWeight/2 {
				continue
			}
			found = linesSharingWords(found[:0], byToken, a.old.bag(i), g.new.start+i-g.old.start, limit)
			for _, j := range found {
				if score := a.score(i, int(j), g); score > 0 {
					candidates = append(candidates, candidate{pair{i, int(j)}, score})
				}
			}
		}
	}
	slices.SortFunc(candidates, func(x, y candidate) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Or(x.i-y.i, x.j-y.j)
	})
	return candidates
}

// score rates new line j as the partner of old line i, which lies in g. It is 0 for unlike lines.
func (a *alignment) score(i, j int, g gap) float64 {
	likeness := a.likeness(i, j)
	if likeness < leftoverLikeness {
		return 0
	}
	weight := min(a.old.bag(i).weight, a.new.bag(j).weight, telltaleWeight)
	score := likeness * (1 + float64(weight)/telltaleWeight) / 2
	for _, step := range [...]int{-1, 1} {
		if x, y := a.old.neighbour(i, step), a.new.neighbour(j, step); x != none && y != none {
			score += contextShare / 2 * a.neighbourLikeness(x, y)
		}
	}
	distance := min(abs(j-(g.new.start+i-g.old.start)), abs(j-(g.new.end-(g.old.end-i))))
	if g.new.contains(j) {
		distance = min(distance/4, halfNearAt)
	}
	return score + nearnessShare*halfNearAt/float64(halfNearAt+distance)
}

// neighbourLikeness is what two lines say for the lines next to them. A "}" beside both says little.
func (a *alignment) neighbourLikeness(i, j int) float64 {
	if a.paired(i, j) {
		return 1
	}
	return a.likeness(i, j) * min(float64(a.old.bag(i).weight)/(telltaleWeight/2), 1)
}

// pairClearFavourites pairs the lines that are each other's best candidate by a clear lead.
// Closer calls are left to the gap search, which knows the order of the lines.
func (a *alignment) pairClearFavourites(candidates []candidate) {
	if len(candidates) == 0 {
		return
	}
	// The two best scores of each line.
	ofOld, ofNew := make([][2]float64, len(a.to)), make([][2]float64, len(a.from))
	for _, c := range candidates {
		for _, best := range [...]*[2]float64{&ofOld[c.i], &ofNew[c.j]} {
			best[0], best[1] = max(best[0], c.score), max(best[1], min(best[0], c.score))
		}
	}
	for _, c := range candidates {
		if c.score < favouriteScore {
			break
		}
		if c.score-max(ofOld[c.i][1], ofNew[c.j][1]) >= clearLead && a.free(c.i, c.j) && !a.pairWrapped(c.i, c.j, wrappedLikeness) {
			a.link(c.i, c.j)
		}
	}
	a.gatherPieces()
}

// pairLeftovers pairs, best first, similar lines that the gap search could not, because their order changed.
func (a *alignment) pairLeftovers(candidates []candidate) (found bool) {
	found = a.pairShuffledSiblings()
	for _, c := range candidates {
		if c.score >= leftoverScore && a.free(c.i, c.j) {
			a.link(c.i, c.j)
			found = true
		}
	}
	return found
}

// pairShuffledSiblings pairs equal lines, however short, that changed places inside their block.
func (a *alignment) pairShuffledSiblings() (found bool) {
	const tried = 4 // equal lines, around where this one is expected
	for i, key := range a.old.keys {
		if a.to[i] != none || key == blankKey || a.old.shapes[i].closes {
			continue
		}
		parent := a.old.parent(i)
		if j := a.unique[i]; parent == none && j != none && a.from[j] == none && a.sameParent(i, j) {
			a.link(i, j)
			found = true
		}
		if parent == none || a.to[parent] == none {
			continue
		}
		for _, line := range nearest(a.target.byKey.find(key), a.offset+a.to[parent]+i-parent, tried) {
			if j := int(line) - a.offset; a.inside(i, j) && a.free(i, j) && a.sameParent(i, j) {
				a.link(i, j)
				found = true
			}
		}
	}
	return found
}

// sameParent reports whether both lines are at the top level, or in blocks whose first lines are paired.
func (a *alignment) sameParent(i, j int) bool {
	x, y := a.old.parent(i), a.new.parent(j)
	return x == none && y == none || a.paired(x, y)
}
