package change

import (
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
)

// Fate is what has become of a fix.
type Fate int

const (
	NotKnown Fate = iota
	Kept
	Lost
)

// Fates says of each closing's Fix whether the commit to has it. A fix that was worked over is kept. It is lost once the
// reviewed text is back at any of its places. That needs no history, so it holds through rebases and in a shallow clone.
func Fates(closings []model.Closing, to string, texts Texts) (fates []Fate) {
	var wanted []model.Blob
	files := map[model.Blob]*later{}
	for _, c := range closings {
		for _, part := range c.Fix {
			if then := (model.Blob{Commit: c.Subject.Commit, Path: part.Path}); files[then] == nil {
				files[then] = &later{}
				wanted = append(wanted, then, model.Blob{Commit: to, Path: part.Path})
			}
		}
	}
	texts.Load(wanted)

	for _, c := range closings {
		fate := Kept
		for _, part := range c.Fix {
			then := model.Blob{Commit: c.Subject.Commit, Path: part.Path}
			switch f := files[then].read(then, to, texts); {
			case !f.then.IsKnown || !f.now.IsKnown || f.then.IsAbsent && !part.IsWhole: // GitHub says so of a commit that it has lost
				fate = NotKnown
			case !f.has(part):
				fate = Lost
			}
			if fate == Lost {
				break
			}
		}
		fates = append(fates, fate)
	}
	return fates
}

// later is a file as it was reviewed, and as it is in a later commit.
type later struct {
	isRead    bool
	then, now model.Content
	edits     []linemap.Edit
}

func (f *later) read(then model.Blob, to string, texts Texts) *later {
	if f.isRead {
		return f
	}
	now := model.Blob{Commit: to, Path: then.Path}
	if texts.Get(now).IsAbsent {
		now.Path = texts.Renamed(then.Path, then.Commit, to)
		texts.Load([]model.Blob{now})
	}
	f.isRead, f.then, f.now = true, texts.Get(then), texts.Get(now)
	f.edits = linemap.Edits(linesOf(f.then), linesOf(f.now))
	return f
}

func (f *later) has(part model.FixPart) bool {
	if part.IsWhole {
		return f.then != f.now
	}
	return slices.ContainsFunc(f.edits, func(e linemap.Edit) bool {
		if part.Start == part.End { // an edit of the line beside an insertion does not stand in for it
			return e.Start <= part.Start && part.Start <= e.End && (e.NewEnd-e.NewStart > e.End-e.Start || e.Start < part.Start && part.Start < e.End)
		}
		return e.Start < part.End && part.Start < e.End
	})
}
