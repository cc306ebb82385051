package patch

import (
	"slices"

	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

// Target is a file as it is now, and the lines in it that a comment is about.
type Target struct {
	Path      string // from the repository's root
	Lines     []string
	Commented text.Range
}

// Locate gives the edit that p makes in t. Its context is left out, so that patches of neighbouring lines do not overlap.
// White space must match. Bots often indent the old and the new lines differently, so a guess could break the file.
func (p Patch) Locate(t Target) (text.Replacement, error) {
	found := placesOf(p.Old, t.Lines)
	switch {
	case !p.isFor(t.Path):
		return text.Replacement{}, fault.PatchOfOtherFile
	case len(found) == 0 && p.MayLeaveOutCode():
		return text.Replacement{}, fault.PatchLeavesOutCode
	case len(found) == 0:
		return text.Replacement{}, fault.PatchNotInFile
	case len(found) > 1:
		return text.Replacement{}, fault.PatchFitsTwice
	case !found[0].Overlaps(t.Commented):
		return text.Replacement{}, fault.PatchElsewhere
	}
	above, below := p.context()
	return text.Replacement{Lines: text.Range{Start: found[0].Start + above, End: found[0].End - below}, With: p.Written()}, nil
}

// Written is the lines that the edit puts into the file.
func (p Patch) Written() []string {
	above, below := p.context()
	return p.New[above : len(p.New)-below]
}

// context counts the lines at each end that stay. An edit replaces at least one line, so an insertion takes in a neighbour.
func (p Patch) context() (above, below int) {
	most := min(len(p.Old)-1, len(p.New))
	for above < most && p.Old[above] == p.New[above] {
		above++
	}
	for above+below < most && p.Old[len(p.Old)-1-below] == p.New[len(p.New)-1-below] {
		below++
	}
	return above, below
}

// StandsIn reports whether the new side stands at the commented lines. The old side may be part of it, as when a
// patch adds a line below its context, but must not stand there apart from it.
func (p Patch) StandsIn(t Target) bool {
	if p.isTrim() || !p.isFor(t.Path) {
		return false
	}
	for _, at := range placesOf(p.New, t.Lines) {
		isApart := func(old text.Range) bool {
			return old.Overlaps(t.Commented) && (old.Start < at.Start || old.End > at.End)
		}
		if at.Overlaps(t.Commented) && !slices.ContainsFunc(placesOf(p.Old, t.Lines), isApart) {
			return true
		}
	}
	return false
}

// quotes reports whether p leads to the text that was reviewed, and not away from it, as a copy of the pull request's diff does.
func (p Patch) quotes(reviewed Target) bool {
	made := placesOf(p.New, reviewed.Lines)
	startsThere := func(old text.Range) bool {
		isInside := func(at text.Range) bool { return at.Start <= old.Start && old.End <= at.End }
		return old.Overlaps(reviewed.Commented) && !slices.ContainsFunc(made, isInside)
	}
	return (len(made) > 0 || len(p.New) == 0) && !slices.ContainsFunc(placesOf(p.Old, reviewed.Lines), startsThere)
}

// isTrim reports whether p only removes lines at its ends. Its new side then stands in the file whatever became of them.
func (p Patch) isTrim() bool { return len(p.New) == 0 || len(placesOf(p.New, p.Old)) > 0 }

func placesOf(run, lines []string) (places []text.Range) {
	for start := 0; len(run) > 0 && start+len(run) <= len(lines); start++ {
		if slices.Equal(run, lines[start:start+len(run)]) {
			places = append(places, text.Range{Start: start + 1, End: start + len(run)})
		}
	}
	return places
}
