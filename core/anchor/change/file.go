package change

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// file is one that may have changed over a Span.
type file struct {
	// before and after say how it differed from the base at each end.
	before, after model.FileDiff
	// isSure is set once the pull request is known to have changed it, if only by its name or its mode.
	isSure bool

	isCompared, isRead bool
	// carried is its earlier text with the base's edits since. sources has, for each of those lines and for the end, the
	// number of the earlier text's lines that stand before it.
	carried, now []string
	sources      []int
	edits        []linemap.Edit
	mapper       *linemap.Mapper
	// digest is of today's content.
	digest string
}

// name is today's, or the last that it had.
func (f *file) name() string { return cmp.Or(f.after.New, f.before.New, f.before.Old) }

func (f *file) isChanged() bool { return f.isSure || len(f.edits) > 0 }

func (f *file) isKnown() bool { return f.isSure || f.isRead }

// versions are a file at each end of a Span, and its base's.
type versions struct{ then, now, baseThen, baseNow model.Content }

func (v versions) areKnown() bool {
	return v.then.IsKnown && v.now.IsKnown && v.baseThen.IsKnown && v.baseNow.IsKnown
}

func (f *file) compare(v versions) {
	f.isCompared = true
	if f.isRead = v.areKnown(); !f.isRead {
		return
	}
	f.now, f.digest = linesOf(v.now), text.Digest(f.after.New, text.ToLF(v.now.Text))
	f.carried, f.sources = carry(linesOf(v.baseThen), linesOf(v.then), linesOf(v.baseNow))
	f.edits = linemap.Edits(f.carried, f.now)
	f.isSure = f.isSure || f.differsBesidesLines(v)
}

// differsBesidesLines finds the changes that show in no line. A checkout may have other line ends than what git holds.
func (f *file) differsBesidesLines(v versions) bool {
	isOwnContent := v.baseThen == v.baseNow && v.then != v.now && (!f.after.IsDirty || v.then.IsAbsent != v.now.IsAbsent)
	isOwnBinary := (v.then.IsBinary || v.now.IsBinary) && v.then != v.now && v.now != v.baseNow
	return f.isRenamed() || isOwnContent || isOwnBinary
}

// isRenamed is false if it was the base that renamed f.
func (f *file) isRenamed() bool {
	return f.before.New != f.after.New && f.before.New != "" && f.after.New != "" && f.before.Old == f.after.Old
}

func linesOf(c model.Content) []string {
	if c.IsBinary {
		return nil
	}
	lines := text.Lines(c.Text)
	if len(lines) > 0 && !strings.HasSuffix(c.Text, "\n") && !strings.HasSuffix(c.Text, "\r") {
		lines = append(lines, model.NoLineEnd)
	}
	return lines
}

// carry makes the edits from base to laterBase in own, which also comes from base. Where the two collide, own stays as it
// is, so that the resolution of a conflict counts as a change.
func carry(base, own, laterBase []string) (carried []string, sources []int) {
	done := 0
	keepUntil := func(end int) {
		for ; done < end; done++ {
			carried, sources = append(carried, own[done]), append(sources, done)
		}
	}
	if !slices.Equal(base, laterBase) {
		ours, shift := linemap.Edits(base, own), 0
		for _, theirs := range linemap.Edits(base, laterBase) {
			for len(ours) > 0 && ours[0].End <= theirs.Start && !collide(ours[0], theirs) {
				shift, ours = ours[0].NewEnd-ours[0].End, ours[1:]
			}
			if len(ours) > 0 && collide(ours[0], theirs) {
				continue
			}
			keepUntil(theirs.Start + shift)
			for _, line := range laterBase[theirs.NewStart:theirs.NewEnd] {
				carried, sources = append(carried, line), append(sources, done)
			}
			done = theirs.End + shift
		}
	}
	keepUntil(len(own))
	return carried, append(sources, len(own))
}

// collide reports whether two edits replace the same line, or insert at the same place, or one inserts inside the other.
func collide(a, b linemap.Edit) bool {
	return a.Start < b.End && b.Start < a.End || a.Start == b.Start && a.End == b.End
}

// placeOf gives the lines of carried that stand for some of the earlier text's. They count from 0, and end is after them.
func (f *file) placeOf(lines text.Range) (start, end int) {
	start, _ = slices.BinarySearch(f.sources, lines.Start)
	end, _ = slices.BinarySearch(f.sources, lines.End)
	return max(start-1, 0), min(end, len(f.carried))
}

// editsAt returns the edits that touch the lines from start to before end, or lie at most reach lines further off.
func (f *file) editsAt(start, end, reach int) []linemap.Edit {
	return slices.DeleteFunc(slices.Clone(f.edits), func(e linemap.Edit) bool { return !touches(e, start-reach, end+reach) })
}

// touches counts an insertion right before or after the lines too.
func touches(e linemap.Edit, start, end int) bool {
	if e.Start == e.End {
		return start <= e.Start && e.Start <= end
	}
	return start < e.End && e.Start < end
}

// placement follows some of the earlier text's lines to today's.
func (f *file) placement(start, end int) linemap.Placement {
	if f.mapper == nil {
		f.mapper = linemap.NewTarget(f.now).From(f.carried)
	}
	return f.mapper.Map(text.Range{Start: start + 1, End: end})
}

// lineNow is 0 for a comment on the whole file.
func (f *file) lineNow(lines text.Range) int {
	if lines.IsZero() {
		return 0
	}
	start, end := f.placeOf(lines)
	if len(f.editsAt(start, end, 0)) > 0 {
		return f.placement(start, end).Lines.Start
	}
	shift := 0
	for _, e := range f.edits {
		if e.End <= start {
			shift = e.NewEnd - e.End
		}
	}
	return start + shift + 1
}

// hasLost reports whether lines were deleted by own, the edits at them. A line that gives way to another within its
// function was rewritten, however unlike the two are.
func (f *file) hasLost(lines text.Range, own []linemap.Edit) bool {
	start, end := f.placeOf(lines)
	if f.placement(start, end).Anchor != model.Deleted {
		return false
	}
	isReplaced := slices.ContainsFunc(own, func(e linemap.Edit) bool { return e.NewEnd > e.NewStart })
	return !isReplaced || f.mapper.HasLostFunction(start+1)
}
