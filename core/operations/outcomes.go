package operations

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/resolve"
)

// gist is what decides whether the outcome of a write's item is worth its room.
type gist struct {
	status     string
	success    bool
	hasMessage bool
}

// rank puts first what a caller must read to act on.
func (g gist) rank() int {
	switch {
	case g.status == resolve.NotAttempted:
		return 2
	case !g.success:
		return 0
	case g.hasMessage:
		return 1
	}
	return 3
}

// fitOutcomes returns the outcomes that one answer has room for, in their order, and names the others' items in its
// notes. It leaves ch only the room that remains for comments.
func fitOutcomes[T any](outcomes []T, gistOf func(T) gist, options Options, ch *changes) (kept []T, n notes.Notes) {
	const (
		adviceBytes   = 60   // what changes.explain adds to a message
		usualNotes    = 400  // with the items that were not attempted as one range
		longestRanges = 2600 // 500 items, of which no two neighbours ended alike
	)
	if options.MostBytes == 0 {
		return outcomes, n
	}
	gists, sizes, order, total := make([]gist, len(outcomes)), make([]int, len(outcomes)), make([]int, len(outcomes)), 0
	var unattempted []int
	for i, o := range outcomes {
		gists[i], sizes[i], order[i] = gistOf(o), page.QuotedSize(o), i
		if gists[i].status == resolve.NotAttempted {
			unattempted = append(unattempted, i)
		} else if !gists[i].success {
			sizes[i], n.Failed = sizes[i]+adviceBytes, true
		}
		total += sizes[i]
	}
	n.Failed = n.Failed && !slices.ContainsFunc(gists, func(g gist) bool { return g.success })
	if len(unattempted) > 0 {
		n.Say("The time for one call ran out. These items, counted from 1, were not attempted: %s. Call again with the same input to finish them: nothing is done twice.", ranges(unattempted))
	}

	room := options.MostBytes - usualNotes - noteSize(n.Sentences)
	if total > room {
		room -= longestRanges
	}
	slices.SortStableFunc(order, func(a, b int) int { return gists[a].rank() - gists[b].rank() })
	isKept := make([]bool, len(outcomes))
	for _, i := range order {
		if isKept[i] = sizes[i] <= room; isKept[i] {
			room -= sizes[i]
		}
	}
	ch.room, ch.size = room, page.QuotedSize

	kept = []T{}
	leftOut, hidesReason := map[string][]int{}, false
	for i, g := range gists {
		if isKept[i] {
			kept = append(kept, outcomes[i])
		} else if g.status != resolve.NotAttempted {
			leftOut[g.status], hidesReason = append(leftOut[g.status], i), hidesReason || !g.success
		}
	}
	if len(kept) < len(outcomes) {
		n.Say("There is room for only %d of the %d outcomes.", len(kept), len(outcomes))
	}
	for _, status := range slices.Sorted(maps.Keys(leftOut)) {
		n.Say("Also %s, counting items from 1: %s.", status, ranges(leftOut[status]))
	}
	if hidesReason {
		n.Say("To see why one of these did not succeed, call again with fewer items.")
	}
	return kept, n
}

// ranges writes the indexes 0, 1, 2 and 6 as "1-3,7".
func ranges(indexes []int) string {
	var parts []string
	for start, end := 0, 0; start < len(indexes); start = end {
		for end = start + 1; end < len(indexes) && indexes[end] == indexes[end-1]+1; end++ {
		}
		part := fmt.Sprint(indexes[start] + 1)
		if end-start > 1 {
			part += fmt.Sprint("-", indexes[end-1]+1)
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}
