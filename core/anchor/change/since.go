package change

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
)

// This file gives all of a pull request's own changes over a Span, for a reviewer's second look.

const (
	// filesAtOnce have a hundred versions, which is what one request to GitHub gives.
	filesAtOnce = 25
	// Past these bounds a file is listed without its lines.
	mostFilesSince = 300
	mostLinesSince = 1_000_000
)

// OwnChanges lists the files that the pull request has changed, and those of which that could not be told.
func (s *Span) OwnChanges() (changes []model.OwnChange) {
	files := slices.Concat(s.files, s.keptAgainstBase())
	slices.SortStableFunc(files, func(a, b *file) int { return cmp.Compare(a.name(), b.name()) })
	count, lines := 0, 0
	for some := range slices.Chunk(files, filesAtOnce) {
		all := make([]versions, len(some))
		if count += len(some); count <= mostFilesSince && lines <= mostLinesSince {
			all = s.read(some)
		}
		for i, f := range some {
			c, isChanged := f.ownChange(all[i])
			if lines += len(c.Before) + len(c.After); isChanged {
				changes = append(changes, c)
			}
		}
	}
	return changes
}

// keptAgainstBase gives the files that are as they were although the base has edited them, as when a conflict was resolved
// by dropping the base's side.
func (s *Span) keptAgainstBase() (files []*file) {
	if s.then.Base == s.now.Base {
		return nil
	}
	inBase := slices.DeleteFunc(slices.Clone(s.same), func(f *file) bool { return f.before.Old == "" && f.after.Old == "" })
	for some := range slices.Chunk(inBase, 2*filesAtOnce) {
		var wanted []model.Blob
		for _, f := range some {
			wanted = append(wanted, s.versionsOf(f)[2:]...)
		}
		contents := s.contentsOf(wanted)
		for i, f := range some {
			if then, now := contents[2*i], contents[2*i+1]; then != now || !then.IsKnown {
				files = append(files, f)
			}
		}
	}
	return files
}

func (f *file) ownChange(v versions) (c model.OwnChange, isChanged bool) {
	c = model.OwnChange{Path: f.name(), IsDeleted: f.after.New == "" || v.now.IsAbsent}
	if f.isRenamed() {
		c.OldPath = f.before.New
	}
	if !v.areKnown() {
		c.IsUnread = true
		return c, true
	}
	c.Before, c.HasConflict = remerge(linesOf(v.baseThen), linesOf(v.then), linesOf(v.baseNow))
	c.After = linesOf(v.now)
	for _, e := range linemap.Edits(c.Before, c.After) {
		c.Edits = append(c.Edits, model.Edit(e))
	}
	isOtherObject := f.before.ID != f.after.ID && f.before.ID != "" && f.after.ID != "" && v.baseThen == v.baseNow // such as a submodule
	return c, len(c.Edits) > 0 || isOtherObject || f.isSure || f.differsBesidesLines(v)
}

// remerge makes the edits from base to laterBase in own, as a merge would. Where the two collide, it puts both between
// conflict markers. So whatever the resolution keeps of either side is no change, and what it drops or adds is one.
func remerge(base, own, laterBase []string) (merged []string, hasConflict bool) {
	if slices.Equal(base, laterBase) {
		return own, false
	}
	ours, theirs := &side{own, linemap.Edits(base, own)}, &side{laterBase, linemap.Edits(base, laterBase)}
	done := 0
	for len(ours.edits)+len(theirs.edits) > 0 {
		region, ourCount, theirCount := nextRegion(ours.edits, theirs.edits)
		merged, done = append(merged, base[done:region.Start]...), region.End
		ourLines, theirLines := ours.take(ourCount, region), theirs.take(theirCount, region)
		switch {
		case theirCount == 0:
			merged = append(merged, ourLines...)
		case ourCount == 0:
			merged = append(merged, theirLines...)
		default:
			both, isConflict := withMarkers(ourLines, theirLines)
			merged, hasConflict = append(merged, both...), hasConflict || isConflict
		}
	}
	return append(merged, base[done:]...), hasConflict
}

// side is a text, and those of its edits to the base that are still to be made.
type side struct {
	lines []string
	edits []linemap.Edit
}

// take uses up the next edits, and gives what they make of a region of the base.
func (e *side) take(count int, region linemap.Edit) []string {
	if count == 0 {
		return nil
	}
	first, last := e.edits[0], e.edits[count-1]
	e.edits = e.edits[count:]
	return e.lines[first.NewStart-(first.Start-region.Start) : last.NewEnd+(region.End-last.End)]
}

// nextRegion gives the base's lines under the first edit and all that collide with it, and how many of each side those are.
func nextRegion(ours, theirs []linemap.Edit) (region linemap.Edit, ourCount, theirCount int) {
	if len(theirs) == 0 || len(ours) > 0 && cmp.Or(ours[0].Start-theirs[0].Start, ours[0].End-theirs[0].End) <= 0 {
		region, ourCount = ours[0], 1
	} else {
		region, theirCount = theirs[0], 1
	}
	grows := func(edits []linemap.Edit, count *int) bool {
		if *count == len(edits) || !collide(region, edits[*count]) {
			return false
		}
		region.End = max(region.End, edits[*count].End)
		*count++
		return true
	}
	for grows(ours, &ourCount) || grows(theirs, &theirCount) {
	}
	return region, ourCount, theirCount
}

// withMarkers finds no conflict where one side has all of the other's new lines, as after the base has taken a part of
// the pull request.
func withMarkers(ours, theirs []string) (lines []string, isConflict bool) {
	start, end := 0, 0
	for start < min(len(ours), len(theirs)) && ours[start] == theirs[start] {
		start++
	}
	for start+end < min(len(ours), len(theirs)) && ours[len(ours)-1-end] == theirs[len(theirs)-1-end] {
		end++
	}
	switch shared := start + end; {
	case shared == len(theirs) && (shared > 0 || len(ours) == 0):
		return ours, false
	case shared == len(ours) && shared > 0:
		return theirs, false
	}
	return slices.Concat(
		ours[:start], []string{model.ConflictStart}, ours[start:len(ours)-end], []string{model.ConflictMiddle},
		theirs[start:len(theirs)-end], []string{model.ConflictEnd}, ours[len(ours)-end:],
	), true
}
