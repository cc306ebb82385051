package operations

import (
	"slices"
	"strings"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/merge"
)

// selection says which comments a list holds. Its zero value is all that are open, merged, at their best lines.
type selection struct {
	// omits is asked before merging, or an old comment could absorb a new one and take it along.
	omits        func(*model.Comment) bool
	withResolved bool
	// needsLines, if set, tells the comments whose lines are worth a request. Rough ones are enough to merge the others.
	needsLines func(*model.Comment) bool
	isUnmerged bool
	// singled are the ids that are shown even if they were absorbed or left out.
	singled []string
	// answeredIn holds the pull requests whose answered comments are looked through for those that a finding repeats.
	answeredIn []*pull.Pull
}

func noComment(*model.Comment) bool { return false }

func isLeftOut(c *model.Comment) bool { return c.LeftOut != "" }

// list is comments at today's lines.
type list struct {
	// shown is in order. placed also has the twins that were merged into those.
	shown, placed []*model.Comment
	notes         notes.Notes
}

// list is the one way from what sources gave to what anyone is shown: select, place, merge and filter.
// It reads the files last, so that an edit made while GitHub was answering counts.
func (s *session) list(comments []*model.Comment, want selection) (l list) {
	isShown := func(c *model.Comment) bool { return c.IsOpen() || want.withResolved }

	l.placed = slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool {
		if !isShown(c) {
			return c.ReviewID == "" // a finding that was marked done stays for now, so that merging recognises a repeat of it
		}
		return want.omits != nil && want.omits(c)
	})
	if !slices.ContainsFunc(l.placed, isShown) {
		return list{}
	}

	answered, isListed := s.answeredBeside(l.placed, want.answeredIn), indexByID(l.placed)
	l.notes = anchor.Place(s.Workspace, slices.Concat(l.placed, answered), func(c *model.Comment) bool {
		return isListed[c.ID] == c && isShown(c) && (want.needsLines == nil || want.needsLines(c))
	})
	merge.LinkEarlier(l.placed, answered)
	l.notes.Include(doubtDeletions(l.placed))

	if want.isUnmerged {
		l.shown = slices.SortedFunc(slices.Values(l.placed), model.Compare)
	} else {
		l.shown = merge.Merge(slices.DeleteFunc(slices.Clone(l.placed), isLeftOut))
		for _, c := range l.placed {
			if slices.Contains(want.singled, c.ID) && !slices.Contains(l.shown, c) {
				l.shown = append(l.shown, c)
			}
		}
	}

	l.shown = slices.DeleteFunc(l.shown, func(c *model.Comment) bool { return !isShown(c) })
	return l
}

// answeredBeside gives the answered comments on the files in which a finding may repeat one, newest first.
func (s *session) answeredBeside(comments []*model.Comment, pulls []*pull.Pull) (answered []*model.Comment) {
	files := map[string]bool{}
	for _, c := range comments {
		if merge.MayRepeat(c) {
			files[c.Reviewed.Path] = true
		}
	}
	if len(files) == 0 {
		return nil
	}
	for _, p := range pulls {
		answered = append(answered, p.Discussion.AnsweredOn(files, p.Marks(s.states().States[p.Repository]))...)
	}
	slices.Reverse(answered)
	slices.SortStableFunc(answered, func(a, b *model.Comment) int { return strings.Compare(b.CreatedAt, a.CreatedAt) })
	return answered
}
