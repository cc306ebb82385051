package tools

import (
	"slices"
	"strings"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/merge"
)

// Selection says which comments a list holds. Its zero value is all that are open, merged, at their best lines.
type Selection struct {
	// Omits is asked before merging, or an old comment could absorb a new one and take it along.
	Omits        func(*model.Comment) bool
	WithResolved bool
	// NeedsLines, if set, tells the comments whose lines are worth a request. Rough ones are enough to merge the others.
	NeedsLines func(*model.Comment) bool
	IsUnmerged bool
	// Singled are the ids that are shown even if they were absorbed or left out.
	Singled []string
	// AnsweredIn holds the pull requests whose answered comments are looked through for those that a finding repeats.
	AnsweredIn []*Pull
}

// IsLeftOut is for Selection.Omits.
func IsLeftOut(c *model.Comment) bool { return c.LeftOut != "" }

// List is comments at today's lines.
type List struct {
	// Shown is in order. Placed also has the twins that were merged into those.
	Shown, Placed []*model.Placed
	Notes         note.List
}

// List is the one way from what sources gave to what anyone is shown: select, place, merge and filter.
// It reads the files last, so that an edit made while GitHub was answering counts.
func (s *Session) List(comments []*model.Comment, want Selection) (l List) {
	isShown := func(c *model.Comment) bool { return c.IsOpen() || want.WithResolved }
	selected := slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool {
		if !isShown(c) {
			return c.ReviewID == "" // a finding that was marked done stays for now, so that merging recognises a repeat of it
		}
		return want.Omits != nil && want.Omits(c)
	})
	if !slices.ContainsFunc(selected, isShown) {
		return List{}
	}

	needsLines := map[*model.Comment]bool{}
	for _, c := range selected {
		needsLines[c] = isShown(c) && (want.NeedsLines == nil || want.NeedsLines(c))
	}
	all := slices.Concat(selected, s.answeredBeside(selected, want.AnsweredIn))
	var placed []*model.Placed
	s.Host.Parallel(
		func() {
			placed, l.Notes = anchor.Place(s.Files(), all, func(c *model.Comment) bool { return needsLines[c] })
		},
		func() { s.rememberReviewedTexts(all) },
	)
	l.Placed = placed[:len(selected)]
	merge.LinkEarlier(l.Placed, placed[len(selected):])
	l.Notes.Add(s.doubtDeletions(l.Placed)...)

	if want.IsUnmerged {
		l.Shown = slices.SortedFunc(slices.Values(l.Placed), model.Compare)
	} else {
		l.Shown = merge.Merge(slices.DeleteFunc(slices.Clone(l.Placed), func(c *model.Placed) bool { return IsLeftOut(c.Comment) }))
		for _, c := range l.Placed {
			if slices.Contains(want.Singled, c.ID) && !slices.Contains(l.Shown, c) {
				l.Shown = append(l.Shown, c)
			}
		}
	}
	l.Shown = slices.DeleteFunc(l.Shown, func(c *model.Placed) bool { return !isShown(c.Comment) })
	return l
}

// answeredBeside gives the answered comments on the files in which a finding may repeat one, newest first.
func (s *Session) answeredBeside(comments []*model.Comment, pulls []*Pull) (answered []*model.Comment) {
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
		answered = append(answered, p.Discussion.AnsweredOn(files, s.marksOf(p))...)
	}
	slices.Reverse(answered)
	slices.SortStableFunc(answered, func(a, b *model.Comment) int { return strings.Compare(b.CreatedAt, a.CreatedAt) })
	return answered
}

// doubtDeletions takes back the anchor "deleted" where a pull request was named while the checkout is elsewhere, and so
// may never have had the code.
func (s *Session) doubtDeletions(comments []*model.Placed) (n note.List) {
	var pulls []*Pull
	files := map[*Pull][]string{}
	for _, c := range comments {
		p := s.PullOf(c.Comment)
		if c.Anchor != model.Deleted || p == nil || p.Clone == nil || !p.Match.LacksChanges() {
			continue
		}
		c.Anchor = model.UnknownAnchor
		if files[p] == nil {
			pulls = append(pulls, p)
		}
		if !slices.Contains(files[p], c.File) {
			files[p] = append(files[p], c.File)
		}
	}
	for _, p := range pulls {
		n.Add(note.CheckoutLacksCode{Pull: p.Ref, Files: files[p]})
	}
	return n
}

// MarkFit says of each comment whether its suggestion or patch stands in the file, and whether its patch fits there.
func (s *Session) MarkFit(comments []*model.Placed) {
	for _, c := range comments {
		patch.MarkFit(c, s.File(c.Path), s.LeftTheFileSo)
	}
}

// LeftTheFileSo reports whether the journal says that applying p has made its file what it is now.
func (s *Session) LeftTheFileSo(p patch.Proposal) bool {
	earlier, isKnown := store.Applied(s.Workspace, p.File.RealPath).Get(p.Comment.ID)
	return isKnown && earlier.After == p.DigestAfter(p.File.Text)
}
