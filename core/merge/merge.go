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
		near, unverifiable := samePlace(keeper.Comment, f.Comment), repeatedBlind(keeper.Comment, f.Comment)
		if !near && !unverifiable {
			continue
		}
		// A finding that was marked done comes back only if its text changes.
		wordForWord := !near || f.Line == 0 || keeper.Resolved != f.Resolved
		if keeper.Resolved != f.Resolved && !(keeper.Resolved && fromOtherReviews(keeper.Comment, f.Comment)) {
			continue
		}
		if losesNoSuggestion(keeper.Comment, f.Comment) && (keeper.saysExactly(f) || !wordForWord && keeper.saysTheSameAs(f)) {
			return keeper
		}
	}
	return nil
}

func samePlace(a, b *comment.Comment) bool {
	switch {
	case a.Line == 0 || b.Line == 0:
		return a.Line == b.Line && (a.File != "" || a.Author == b.Author)
	case !a.Lines().Overlaps(b.Lines()):
		return false
	case a.Anchor == comment.Deleted || b.Anchor == comment.Deleted:
		// Deleting a block brings all of its comments to one line, where other code now stands.
		return a.Anchor == b.Anchor && a.Code != nil && b.Code != nil && *a.Code == *b.Code
	}
	return true
}

// repeatedBlind covers findings of two reviews whose lines cannot be compared, because a commit is gone.
func repeatedBlind(a, b *comment.Comment) bool {
	return fromOtherReviews(a, b) && (a.Anchor == comment.Unknown || b.Anchor == comment.Unknown) &&
		!slices.ContainsFunc(a.Also, func(twin comment.Twin) bool { return *cmp.Or(twin.URL, new(string)) == *cmp.Or(b.URL, new(string)) })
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
