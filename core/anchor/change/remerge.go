package change

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
)

// remerge makes the edits from base to laterBase in own, as a merge would. Where the two collide, it puts the new lines of
// both between conflict markers, in the order that they have in resolved. So what a resolution keeps of either side is no
// change, and what it drops or adds is one.
func remerge(base, own, laterBase, resolved []string) (merged []string, hasConflict bool) {
	if slices.Equal(base, laterBase) {
		return own, false
	}
	ours, theirs := &side{own, linemap.Edits(base, own)}, &side{laterBase, linemap.Edits(base, laterBase)}
	places, done := placesIn(resolved), 0
	for len(ours.edits)+len(theirs.edits) > 0 {
		region, ourCount, theirCount := nextRegion(ours.edits, theirs.edits)
		merged, done = append(merged, base[done:region.Start]...), region.End
		lines, isConflict := combine(ours.take(ourCount), theirs.take(theirCount), ourCount > 0 && theirCount > 0, places)
		merged, hasConflict = append(merged, lines...), hasConflict || isConflict
	}
	return append(merged, base[done:]...), hasConflict
}

// side is a text, and those of its edits to the base that are still to be made.
type side struct {
	lines []string
	edits []linemap.Edit
}

// take uses up the next edits, and gives their new lines.
func (s *side) take(count int) (lines []string) {
	for _, e := range s.edits[:count] {
		lines = append(lines, s.lines[e.NewStart:e.NewEnd]...)
	}
	s.edits = s.edits[count:]
	return lines
}

// nextRegion gives the base's lines under the first edit and all that collide with it, and how many of each side those are.
func nextRegion(ours, theirs []linemap.Edit) (region linemap.Edit, ourCount, theirCount int) {
	if len(theirs) == 0 || len(ours) > 0 && cmp.Or(ours[0].Start-theirs[0].Start, ours[0].End-theirs[0].End) <= 0 {
		region, ourCount = ours[0], 1
	} else {
		region, theirCount = theirs[0], 1
	}
	for {
		switch {
		case ourCount < len(ours) && collide(region, ours[ourCount]):
			region.End, ourCount = max(region.End, ours[ourCount].End), ourCount+1
		case theirCount < len(theirs) && collide(region, theirs[theirCount]):
			region.End, theirCount = max(region.End, theirs[theirCount].End), theirCount+1
		default:
			return region, ourCount, theirCount
		}
	}
}

// combine finds no conflict where one side has all of the other's lines, as after the base has taken a part of the pull request.
func combine(ours, theirs []string, hasCollided bool, places map[string]int) (lines []string, isConflict bool) {
	start, end, shortest := 0, 0, min(len(ours), len(theirs))
	for start < shortest && ours[start] == theirs[start] {
		start++
	}
	for start+end < shortest && ours[len(ours)-1-end] == theirs[len(theirs)-1-end] {
		end++
	}
	if isWithin := start+end == shortest && (shortest > 0 || len(ours) == len(theirs)); isWithin || !hasCollided {
		return slices.MaxFunc([][]string{ours, theirs}, func(a, b []string) int { return len(a) - len(b) }), false
	}

	first, second := ours[start:len(ours)-end], theirs[start:len(theirs)-end]
	markers := model.ReviewedFirst
	if at := firstPlace(second, places); at > 0 && at < firstPlace(first, places) {
		first, second, markers = second, first, model.BaseFirst
	}
	return slices.Concat(ours[:start], markers[:1], first, markers[1:2], second, markers[2:], ours[len(ours)-end:]), true
}

// placesIn gives the number of each line that a text has only once, and 0 for the others.
func placesIn(lines []string) map[string]int {
	places := map[string]int{}
	for i, line := range lines {
		if _, isRepeat := places[line]; isRepeat {
			places[line] = 0
		} else {
			places[line] = i + 1
		}
	}
	return places
}

func firstPlace(lines []string, places map[string]int) int {
	for _, line := range lines {
		if places[line] > 0 {
			return places[line]
		}
	}
	return 0
}
