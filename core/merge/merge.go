// Package merge puts comments in their one order and folds repeats of a finding into one comment.
package merge

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/comment"
)

// Merge returns placed comments in order, without those that another absorbed and now lists in Also.
func Merge(comments []*comment.Comment) []*comment.Comment {
	var kept []*comment.Comment
	keepers := index{}
	for _, c := range slices.SortedFunc(slices.Values(comments), precedence) {
		f := &finding{Comment: c}
		if keeper := keeperOf(f, keepers.near(c)); keeper != nil {
			absorb(keeper.Comment, c)
			continue
		}
		kept = append(kept, c)
		// An outsider could hide a bot's finding behind a copy of its words.
		if !c.Untrusted {
			keepers.add(f)
		}
	}
	slices.SortFunc(kept, comment.Compare)
	return kept
}

func canBeAbsorbed(c *comment.Comment) bool { return c.Automated && len(c.Replies) == 0 }

// precedence decides who absorbs whom. It must not depend on lines, or an edit could change a comment's id.
func precedence(a, b *comment.Comment) int {
	return cmp.Or(standing(a)-standing(b), comment.Key{ID: a.ID}.Compare(comment.Key{ID: b.ID}))
}

// standing is low for the comments that should be kept. A local one comes last, so that it never
// stands for a comment on GitHub and can be settled offline.
func standing(c *comment.Comment) int {
	switch {
	case !canBeAbsorbed(c):
		return 0
	case c.Source == comment.Local:
		return 3
	case c.Kind == comment.Thread:
		return 1
	}
	return 2
}

func keeperOf(f *finding, candidates []*finding) *finding {
	if !canBeAbsorbed(f.Comment) {
		return nil
	}
	for _, keeper := range candidates {
		if losesNoSuggestion(keeper.Comment, f.Comment) && f.repeats(keeper) {
			return keeper
		}
	}
	return nil
}

func (f *finding) repeats(keeper *finding) bool {
	near := samePlace(keeper.Comment, f.Comment)
	switch {
	case !near && !repeatedBlind(keeper.Comment, f.Comment):
		return false
	case keeper.Resolved != f.Resolved:
		// A buried finding that was marked done comes back only if its text changes.
		return keeper.Resolved && fromOtherReviews(keeper.Comment, f.Comment) && keeper.saysExactly(f)
	case !near || f.Line == 0:
		return keeper.saysExactly(f)
	}
	return keeper.saysExactly(f) || keeper.hasTheTitleOf(f) || keeper.saysTheSameAs(f)
}

func samePlace(a, b *comment.Comment) bool {
	switch {
	case a.Line == 0 || b.Line == 0:
		return a.Line == b.Line && (a.File != "" || a.Author == b.Author)
	case !a.Lines().Overlaps(b.Lines()):
		return false
	case isBlind(a) || isBlind(b):
		return true
	case a.Anchor == comment.Deleted || b.Anchor == comment.Deleted:
		// Deleting a block brings all of its comments to one line, where other code now stands.
		return a.Anchor == b.Anchor && *a.Code == *b.Code
	}
	return true
}

// isBlind reports whether c was placed without its reviewed text, as a buried finding is once its commit is gone.
func isBlind(c *comment.Comment) bool {
	return c.Anchor == comment.Unknown || c.Anchor == comment.Deleted && c.Code == nil
}

// repeatedBlind reports whether the buried finding f may repeat keeper although their lines cannot be compared.
func repeatedBlind(keeper, f *comment.Comment) bool {
	// A thread may be from the same review, where a stock remark can stand for two places.
	const longestStockRemark = 100
	mayRepeat := fromOtherReviews(keeper, f) || keeper.Review == "" && f.Review != "" && keeper.Author == f.Author && len(f.Body) > longestStockRemark
	tookOneFromThatReview := slices.ContainsFunc(keeper.Also, func(twin comment.Twin) bool { return twin.URL != nil && f.URL != nil && *twin.URL == *f.URL })
	return mayRepeat && (isBlind(keeper) || isBlind(f)) && !tookOneFromThatReview
}

func fromOtherReviews(a, b *comment.Comment) bool {
	return a.Review != "" && b.Review != "" && a.Review != b.Review && a.Author == b.Author
}

func losesNoSuggestion(keeper, other *comment.Comment) bool {
	switch {
	case other.Suggestion == nil:
		return true
	case keeper.Suggestion != nil:
		return *keeper.Suggestion == *other.Suggestion
	}
	return keeper.Lines() == other.Lines() && keeper.Anchor == other.Anchor && keeper.Origin.Removed == nil
}

func absorb(keeper, other *comment.Comment) {
	keeper.Also = append(keeper.Also, comment.Twin{ID: other.ID, Author: other.Author, URL: other.URL})
	if keeper.Suggestion == nil {
		keeper.Suggestion = other.Suggestion
	}
	keeper.Severity = cmp.Or(keeper.Severity, other.Severity)
}
