package linemap

import "slices"

// shiftByEqualLines finds the place where most of the excerpt stands unchanged.
// Of equally good places it takes the nearest to where the excerpt was.
func (s locator) shiftByEqualLines() (shift int, found bool) {
	keys := s.target.doc.keys
	places := make([][]int32, s.excerpt.len())
	weights := make([]float64, s.excerpt.len())
	var byRarity []int
	telling, stock := false, true
	for i, key := range s.excerpt.keys {
		places[i] = s.target.byKey.find(key)
		weights[i] = s.weight(i, len(places[i]))
		if !telling {
			has := substance(s.excerpt.lines[i], 1) > 0
			telling, stock = has && len(places[i]) > 0, stock && !has
		}
		if len(places[i]) > 0 {
			byRarity = append(byRarity, i)
		}
	}
	if !telling && !stock {
		return 0, false // only lines like "}" are left, and they could be anyone's
	}
	slices.SortFunc(byRarity, func(x, y int) int {
		if len(places[x]) != len(places[y]) {
			return len(places[x]) - len(places[y])
		}
		return s.focus.distance(x) - s.focus.distance(y)
	})
	var shifts []int
	for _, i := range byRarity {
		if len(shifts) > 0 && len(places[i]) > maxShifts/4 {
			break
		}
		for _, line := range nearest(places[i], s.oldShift+i, maxShifts-len(shifts)) {
			if shift := int(line) - i; !slices.Contains(shifts, shift) {
				shifts = append(shifts, shift)
			}
		}
	}
	bestScore := 0.0
	for _, candidate := range shifts {
		score := 0.0
		for i := max(-candidate, 0); i < min(s.excerpt.len(), len(keys)-candidate); i++ {
			if keys[candidate+i] != s.excerpt.keys[i] {
				continue
			}
			score += weights[i]
			if s.target.doc.shapes[candidate+i].indent == s.excerpt.shapes[i].indent {
				score += weights[i] * indentTieBreak
			}
		}
		if abs(candidate-s.oldShift) <= smallEdit {
			score *= 1 + 2*indentTieBreak // staying in place outweighs keeping the depth
		}
		if score > bestScore || score == bestScore && abs(candidate-s.oldShift) < abs(shift-s.oldShift) {
			shift, bestScore = candidate, score
		}
	}
	return shift, bestScore > 0
}

// weight is what line i, which the target has count times, says about a place. Rare lines near the focus say most.
func (s locator) weight(i, count int) float64 {
	const halfAtDistance, commonLine = 6, 10
	if s.repeated[i] {
		count++
	}
	return 1 / float64(min(max(count, 1), commonLine)*(halfAtDistance+s.focus.distance(i)))
}

// shiftOfFocus finds the lines that are asked for without their context, by one that the target has once.
func (s locator) shiftOfFocus() (shift int, found bool) {
	for i := s.focus.start; i < s.focus.end; i++ {
		key := s.excerpt.keys[i]
		lines := s.target.byKey.find(key)
		if len(lines) == 1 && !s.repeated[i] && substance(s.excerpt.lines[i], substanceInOrder) >= substanceInOrder &&
			slices.Index(s.excerpt.keys, key) == i && !slices.Contains(s.excerpt.keys[i+1:], key) {
			return int(lines[0]) - i, true
		}
	}
	return 0, false
}

// shiftBySimilarLines finds the place of an excerpt whose every telling line was edited.
func (s locator) shiftBySimilarLines() (shift int, found bool) {
	const probes = 4 // lines of the excerpt that are looked up
	t := s.target
	if t.byToken == nil {
		t.byToken = tokenIndex(t.doc, func(int) bool { return true })
	}
	bestScore := 0.0
	var lines []int32
	start := max(s.focus.start-probes/2, 0)
	for i := start; i < min(start+probes, s.excerpt.len()); i++ {
		lines = linesSharingWords(lines[:0], t.byToken, s.excerpt.bag(i), s.oldShift+i, maxCandidates)
		for _, line := range lines {
			candidate := int(line) - i
			likeness := s.excerpt.bag(i).likeness(t.doc.bag(int(line)))
			if likeness < leftoverLikeness {
				continue
			}
			score := likeness + nearnessShare*halfNearAt/float64(halfNearAt+abs(candidate-s.oldShift))
			if score < clearLikeness+clearLead {
				continue
			}
			for _, step := range [...]int{-1, 1} {
				if x, y := s.excerpt.neighbour(i, step), t.doc.neighbour(int(line), step); x != none && y != none {
					score += contextShare * s.excerpt.bag(x).likeness(t.doc.bag(y))
				}
			}
			if score > bestScore {
				shift, bestScore = candidate, score
			}
		}
	}
	return shift, bestScore > 0
}
