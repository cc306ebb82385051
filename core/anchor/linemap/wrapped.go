package linemap

import "slices"

const (
	maxPieces       = 12   // lines that one line may be split into or joined from
	wrappedLikeness = 0.85 // of the whole and its pieces, to pair them before anything else
	minPieceShare   = 0.6  // of a piece's weight that must be in the whole
	minPiecesLead   = 0.05 // by which the pieces must be more like the whole than the first one alone
)

// pieces finds how many lines of d, from first on, together are most like whole. It takes only unpaired lines after the first.
func (a *alignment) pieces(whole bag, d *document, partner []int, first int) (count int, likeness float64) {
	if next := first + 1; next >= d.len() || partner[next] != none || d.bag(first).weight >= whole.weight {
		return 1, 0
	}
	var buffer [64]token
	rest := append(buffer[:0], whole.tokens...)
	count = 1
	shared, weight, alone := 0, 0, 0.0
	for n := 0; n < maxPieces && first+n < d.len() && (n == 0 || partner[first+n] == none); n++ {
		piece := d.bag(first + n)
		a.budget -= len(rest) + len(piece.tokens)
		inWhole, _ := sharedWeight(rest, piece.tokens)
		// Formatters add a comma or a bracket to the pieces, so one mark is let off.
		if inWhole == 0 || float64(inWhole) < minPieceShare*float64(piece.weight-punctuationWeight) {
			break
		}
		rest = subtract(rest, piece.tokens)
		shared, weight = shared+inWhole, weight+piece.weight
		together := 2 * float64(shared) / float64(weight+whole.weight)
		if n == 0 {
			alone = together
		} else if together >= likeness && together >= alone+minPiecesLead {
			count, likeness = n+1, together
		}
	}
	return count, likeness
}

// subtract removes the sorted tokens b from the sorted tokens a, in place.
func subtract(a, b []token) []token {
	return slices.DeleteFunc(a, func(t token) bool {
		for len(b) > 0 && b[0] < t {
			b = b[1:]
		}
		if len(b) == 0 || b[0] != t {
			return false
		}
		b = b[1:]
		return true
	})
}

// linkPieces pairs old line i with the new lines from j on that it was split into,
// or new line j with the old lines from i on that it was joined from, if they are alike enough.
func (a *alignment) linkPieces(i, j int, enough float64) bool {
	if count, likeness := a.pieces(a.old.bag(i), a.new, a.from, j); count > 1 && likeness >= enough {
		for piece := j + count - 1; piece >= j; piece-- {
			a.link(i, piece)
		}
		return true
	}
	if count, likeness := a.pieces(a.new.bag(j), a.old, a.to, i); count > 1 && likeness >= enough {
		for piece := i + count - 1; piece >= i; piece-- {
			a.link(piece, j)
		}
		return true
	}
	return false
}

// pairWrapped pairs the free lines i and j as a split or a join, if one of them is any piece of the other.
func (a *alignment) pairWrapped(i, j int, enough float64) bool {
	if a.equal(i, j) {
		return false
	}
	for up := freeRun(a.from, j, -1, maxPieces) - 1; up >= 0; up-- {
		if a.startAlike(i, j-up) && a.linkPieces(i, j-up, enough) {
			return true
		}
	}
	for up := freeRun(a.to, i, -1, maxPieces) - 1; up > 0; up-- {
		if a.startAlike(i-up, j) && a.linkPieces(i-up, j, enough) {
			return true
		}
	}
	return false
}

// pairWrappedAmong pairs the lines that were only wrapped or unwrapped. A first piece such as "call(" is too
// unlike its whole for the search to find.
func (a *alignment) pairWrappedAmong(olds, news []int) {
	for _, i := range olds {
		if a.budget <= 0 {
			return
		}
		for _, j := range news {
			if a.free(i, j) && a.startAlike(i, j) && !a.equal(i, j) {
				a.linkPieces(i, j, wrappedLikeness)
			}
		}
	}
}

// startAlike is a quick test of whether one line could be the first piece of the other.
func (a *alignment) startAlike(i, j int) bool {
	const comparedBytes = 5
	x, y := a.old.content(i), a.new.content(j)
	n := min(len(x), len(y), comparedBytes)
	return n > 0 && x[:n] == y[:n]
}

// gatherPieces adds to each edited pair the free lines beside it that hold the rest of the longer line.
func (a *alignment) gatherPieces() {
	for i, j := range a.to {
		if j == none || a.equal(i, j) || a.from[j] != i || a.paired(i+1, j) || a.paired(i, j+1) {
			continue
		}
		a.unlink(i)
		if !a.pairWrapped(i, j, max(clearLikeness, a.likeness(i, j))) && !a.linkPieces(i, j, clearLikeness) {
			a.link(i, j)
		}
	}
}
