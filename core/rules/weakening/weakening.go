// Package weakening finds the changes by which less is tested: tests or steps of CI that are removed on balance, and marks
// that skip one, focus on one or let one fail. It goes by the lines' looks, as table.go lists them, and parses no language.
package weakening

import (
	"slices"
	"strconv"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// MayTest reports whether Find looks at a file of this name.
func MayTest(path string) bool {
	return slices.ContainsFunc(table, func(r row) bool { return find(r.files, path) != nil })
}

// file is a changed one, as one row of the table sees it.
type file struct {
	change.Edited
	edits                    []linemap.Edit
	unitsBefore, unitsAfter  []entry
	removedMarks, addedMarks []entry
}

// Find takes all the files of a change together, so that what has only moved is not found.
func Find(edited []change.Edited) (found []model.Weakening) {
	pools := map[pool][]file{}
	for _, e := range edited {
		for _, r := range table {
			if before, after := r.read(e.OldPath, e.Before), r.read(e.Path, e.After); len(before.lines)+len(after.lines) > 0 {
				pools[r.pool] = append(pools[r.pool], compare(e, before, after))
			}
		}
	}
	for _, p := range []pool{tests, steps, commands} {
		kind := model.StepsRemoved
		if p == tests {
			kind = model.TestsRemoved
		}
		for _, w := range slices.Concat(removals(pools[p], kind), newMarks(pools[p])) {
			if !slices.ContainsFunc(found, func(other model.Weakening) bool { return other.ID == w.ID }) { // a step and its command
				found = append(found, w)
			}
		}
	}
	return found
}

func compare(e change.Edited, before, after reading) file {
	f := file{Edited: e, edits: linemap.Edits(before.lines, after.lines), unitsBefore: before.units(), unitsAfter: after.units()}
	for _, edit := range f.edits {
		f.removedMarks = append(f.removedMarks, before.marksIn(edit.Start, edit.End)...)
		f.addedMarks = append(f.addedMarks, after.marksIn(edit.NewStart, edit.NewEnd)...)
	}
	return f
}

// counts says how often each name stands.
type counts map[string]int

func (c counts) add(entries []entry) counts {
	for _, e := range entries {
		c[e.name]++
	}
	return c
}

// lacking returns those of entries that c has no count left for, and uses up the counts of the others.
func (c counts) lacking(entries []entry) []entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		c[e.name]--
		return c[e.name] >= 0
	})
}

// removals gives one for each file that has lost more than it has gained, if all of them together have.
func removals(files []file, kind model.WeakeningKind) (found []model.Weakening) {
	left, came := make([][]entry, len(files)), make([][]entry, len(files))
	allLeft, allCame, balance := counts{}, counts{}, 0
	for i, f := range files {
		left[i], came[i] = counts{}.add(f.unitsAfter).lacking(f.unitsBefore), counts{}.add(f.unitsBefore).lacking(f.unitsAfter)
		allLeft.add(left[i])
		allCame.add(came[i])
		balance += len(came[i]) - len(left[i])
	}
	if balance >= 0 {
		return nil
	}
	for i, f := range files {
		if gone := allCame.lacking(left[i]); len(gone) > len(allLeft.lacking(came[i])) {
			w := model.Weakening{ID: text.Digest(string(kind), f.OldPath), Kind: kind, Path: f.Path, Line: f.lineNow(gone[0].line)}
			for _, e := range gone {
				w.Names = append(w.Names, e.name)
			}
			found = append(found, w)
		}
	}
	return found
}

// lineNow is where an earlier line was, counted from 1 in today's text. In a file that is gone, it keeps its number.
func (f file) lineNow(line int) int {
	now := line
	for _, e := range f.edits {
		if e.Start <= line && len(f.After) > 0 {
			now = min(e.NewEnd+line-e.End, len(f.After)-1)
			if line < e.End {
				now = min(e.NewStart+line-e.Start, max(e.NewEnd-1, e.NewStart), len(f.After)-1)
			}
		}
	}
	return now + 1
}

// newMarks leaves out a mark that has moved, one whose test was renamed, and a condition that a new test comes with.
func newMarks(files []file) (found []model.Weakening) {
	before, after, seen := counts{}, counts{}, counts{}
	var removed []entry
	for _, f := range files {
		before.add(f.unitsBefore)
		after.add(f.unitsAfter)
		removed = append(removed, f.removedMarks...)
	}
	takes := func(is func(entry) bool) bool {
		i := slices.IndexFunc(removed, is)
		if i >= 0 {
			removed = slices.Delete(removed, i, i+1)
		}
		return i >= 0
	}
	for _, f := range files {
		for _, m := range f.addedMarks {
			isMoved := func(old entry) bool { return old.mark == m.mark && old.name == m.name }
			isRenamed := func(old entry) bool { return old.mark == m.mark && after[old.name] == 0 && before[m.name] == 0 }
			isOfNewTest := before[m.name] == 0 && after[m.name] > 0 && len(f.unitsAfter) > len(f.unitsBefore)
			if takes(isMoved) || takes(isRenamed) || isOfNewTest && m.hasCondition {
				continue
			}
			seen[m.name]++
			id := text.Digest(string(m.kind), m.name, strconv.Itoa(seen[m.name]))
			found = append(found, model.Weakening{ID: id, Kind: m.kind, Path: f.Path, Line: m.line + 1, Names: []string{m.name}})
		}
	}
	return found
}
