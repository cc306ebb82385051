package review

import (
	"slices"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/text"
)

// keep stores a completed review of files in place of the earlier comments that it supersedes.
func (o *localReview) keep(files []file, fromCopilot []copilot.Comment) {
	byPath := map[string][]*model.Comment{}
	for _, f := range fromCopilot {
		byPath[f.Reviewed.Path] = append(byPath[f.Reviewed.Path], f.Comment)
	}
	for _, r := range o.Repositories {
		own := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return f.repository != r })
		if len(own) == 0 {
			continue
		}
		err := store.UpdateState(o.Host, r, func(s *store.State) {
			branch := s.Branch(r.Branch)
			for _, f := range own {
				gone := f.supersedes(branch, o.scope, o.File(f.path).Lines())
				for _, id := range gone {
					branch.Supersede(id)
				}
				copilot.Remove(branch, func(id string) bool { return slices.Contains(gone, id) })
				copilot.Add(branch, store.ReviewedFile{Path: f.change.Path, Scope: o.scope, Base: f.baseDigest()}, byPath[f.path])
			}
		})
		if err != nil {
			o.notes.Add(note.ReviewNotKept{Why: err})
		}
	}
}

func (f file) baseDigest() string { return text.Digest(text.Plain(f.Base)) }

// supersedes returns the ids of the stored comments on f that a review in scope has had another look at.
func (f file) supersedes(branch *store.Branch, scope string, working []string) (ids []string) {
	for _, earlier := range branch.Reviewed {
		if earlier.Path != f.change.Path && earlier.Path != f.change.Base.Path {
			continue
		}
		lookedAt := func(text.Range) bool { return true }
		if isAsWide := scope == earlier.Scope || scope == branchScope || scope == allScope && earlier.Scope != branchScope; !isAsWide && earlier.Text != nil {
			lookedAt = f.narrowLook(earlier, working)
		}
		for _, c := range earlier.Comments {
			if lookedAt(c.Lines) {
				ids = append(ids, c.ID)
			}
		}
	}
	return ids
}

// narrowLook tells which lines of an earlier, wider review were part of the changes that f's review saw.
func (f file) narrowLook(earlier store.ReviewedFile, working []string) func(text.Range) bool {
	then := text.Lines(*earlier.Text)
	standsIn := func(lines []string) func(text.Range) bool {
		mapper := linemap.NewTarget(lines).From(then)
		return func(r text.Range) bool { return mapper.Map(r).Anchor == model.Exact }
	}
	inReviewed, inBase, inWorking := standsIn(text.Lines(f.Text)), standsIn(text.Lines(f.Base)), standsIn(working)
	sameBase := earlier.Base == f.baseDigest()
	return func(r text.Range) bool {
		if inReviewed(r) {
			return sameBase || !inBase(r)
		}
		return !inWorking(r) // edited since; otherwise it is an unstaged line, which a staged review cannot see
	}
}
