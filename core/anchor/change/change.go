package change

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const (
	// LinesAround are as good as the commented ones, on either side.
	LinesAround = 3
	// A Change tells of at most so many files and edits.
	mostFixFiles = 20
	mostFixParts = 50
	// A diff is for a glance, and a minified file must not fill a page.
	mostDiffLines = 12
	longestLine   = 160
)

// Changes says for each subject, all of the span's first commit, what has happened to it.
func (s *Span) Changes(subjects []model.Subject) (changes []model.Change) {
	byName := map[string]*file{}
	var doubtful, commented []*file
	for _, f := range s.files {
		byName[cmp.Or(f.before.New, f.before.Old)] = f
		if !f.isSure && len(doubtful) < mostComparedFiles {
			doubtful = append(doubtful, f)
		}
	}
	delete(byName, "")
	for _, subject := range subjects {
		if f := byName[subject.Path]; f != nil && !slices.Contains(commented, f) && !slices.Contains(doubtful, f) {
			commented = append(commented, f)
		}
	}
	s.compare(slices.Concat(commented, doubtful))

	var elsewhere *model.Change
	for _, subject := range subjects {
		var c model.Change
		switch f := byName[subject.Path]; {
		case f != nil && !f.isRead && (!f.isSure || !subject.Lines.IsZero()):
		case f != nil && (len(f.edits) > 0 || f.isSure && (subject.Lines.IsZero() || f.name() == subject.Path)):
			c = f.changeAt(subject.Lines)
		default:
			if elsewhere == nil {
				elsewhere = s.changeElsewhere()
			}
			c = *elsewhere
		}
		if f := byName[subject.Path]; f == nil {
			c.Path, c.Line = subject.Path, subject.Lines.Start
		} else if f.isRead {
			c.Path, c.Line = f.name(), f.lineNow(subject.Lines)
		}
		if subject.IsLater && c.Where == model.Unchanged {
			c = model.Change{}
		}
		changes = append(changes, c)
	}
	return changes
}

func (f *file) changeAt(lines text.Range) model.Change {
	c, counting := model.Change{Where: model.InFile}, f.edits
	var own []linemap.Edit
	if !lines.IsZero() {
		start, end := f.placeOf(lines)
		if near := f.editsAt(start, end, LinesAround); len(near) > 0 {
			c.Where, counting, own = model.AtLines, near, f.editsAt(start, end, 0)
		}
	}
	for _, e := range f.edits {
		c.Edits = append(c.Edits, text.Range{Start: e.NewStart + 1, End: max(e.NewEnd, e.NewStart+1)})
	}
	if len(own) == 0 {
		f.describe(&c, counting)
		return c
	}
	if c.IsDeleted = f.hasLost(lines, own); c.IsDeleted {
		c.Diff = f.diffOfLoss(lines)
	}
	f.describe(&c, own)
	for i, part := range c.Fix { // the rest of such an edit may be the fix of the comment on the next line
		if start, end := max(part.Start, lines.Start-1), min(part.End, lines.End); start < end {
			c.Fix[i].Start, c.Fix[i].End = start, end
		}
	}
	return c
}

func (s *Span) changeElsewhere() *model.Change {
	changed := slices.DeleteFunc(slices.Clone(s.files), func(f *file) bool { return !f.isChanged() })
	if len(changed) == 0 && slices.ContainsFunc(s.files, func(f *file) bool { return !f.isKnown() }) {
		return &model.Change{}
	} else if len(changed) == 0 {
		return &model.Change{Where: model.Unchanged}
	}

	c := &model.Change{Where: model.Elsewhere}
	for _, f := range changed {
		c.Files = append(c.Files, f.name())
	}
	// What is committed is likelier to be the fix than the user's own edits are, or a file of notes.
	best := slices.MinFunc(changed, func(a, b *file) int { return a.looseness() - b.looseness() }).looseness()
	changed = slices.DeleteFunc(changed, func(f *file) bool { return f.looseness() > best })
	changed = changed[:min(len(changed), mostFixFiles)]
	s.compare(changed)
	for _, f := range changed {
		f.describe(c, f.edits)
	}
	return c
}

func (f *file) looseness() int {
	switch {
	case f.after.IsUntracked:
		return 2
	case f.after.IsDirty:
		return 1
	}
	return 0
}

// describe adds some of f's edits to c.
func (f *file) describe(c *model.Change, edits []linemap.Edit) {
	switch {
	case len(edits) > 0 && f.before.New != "":
		for _, e := range edits[:min(len(edits), max(mostFixParts-len(c.Fix), 1))] {
			c.Fix = append(c.Fix, model.FixPart{Path: f.before.New, Start: f.sources[e.Start], End: f.sources[e.End]})
		}
	case f.isRead && f.before.New != f.after.New || f.isRead && len(f.now) == 0:
		c.Fix = append(c.Fix, model.FixPart{Path: f.name(), IsWhole: true})
	}

	if len(edits) == 0 {
		c.Digest = text.Digest(c.Digest, f.name(), f.digest)
	}
	for _, e := range edits {
		c.Digest = text.Digest(c.Digest, text.Join(f.carried[e.Start:e.End]), text.Join(f.now[e.NewStart:e.NewEnd]))
	}
	if c.Diff == "" && !f.after.IsUntracked { // which may hold what was never meant to leave the machine
		c.Diff = f.diffOf(edits)
	}
}

// diffOfLoss leaves out what has taken the place of some lines, as that would read as their new form.
func (f *file) diffOfLoss(lines text.Range) string {
	start, end := f.placeOf(lines)
	own := f.editsAt(start, end, 0)
	return f.diffOf([]linemap.Edit{{Start: max(min(start, own[0].Start), start-LinesAround), End: max(end, own[len(own)-1].End)}})
}

// diffOf starts each line with "- " or "+ ", and puts "…" for what lies between them or is left out.
func (f *file) diffOf(edits []linemap.Edit) string {
	var lines []string
	add := func(sign string, some []string) {
		for _, line := range some[:min(len(some), mostDiffLines/2)] {
			lines = append(lines, sign+text.CutEnd(line, longestLine))
		}
		if len(some) > mostDiffLines/2 {
			lines = append(lines, "…")
		}
	}
	for i, e := range edits {
		if i > 0 {
			lines = append(lines, "…")
		}
		if len(lines) >= mostDiffLines {
			break
		}
		add("- ", f.carried[e.Start:e.End])
		add("+ ", f.now[e.NewStart:e.NewEnd])
	}
	return text.Join(slices.CompactFunc(lines, func(a, b string) bool { return a == "…" && b == "…" }))
}
