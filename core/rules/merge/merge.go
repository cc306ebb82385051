// Package merge sorts comments, and folds those that say the same thing about the same lines into one.
//
// The comment that stays is the keeper. A comment that it absorbs is its twin, and is listed in its Twins. Likeness is a
// guess, so a twin in other words is still shown, under its keeper.
// A finding is a remark that a bot buried in a longer body; see bots.Finding.
package merge

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/model"
)

// Merge returns placed comments in order, without those that another absorbed and now lists in Twins.
func Merge(comments []*model.Placed) []*model.Placed {
	var kept []*model.Placed
	keepers := index{}
	for _, c := range slices.SortedFunc(slices.Values(comments), precedence) {
		w := &worded{Placed: c}
		if keeper := keeperOf(w, keepers.near(c)); keeper != nil {
			c.IsReworded = !keeper.saysExactly(w)
			absorb(keeper.Placed, c)
			continue
		}
		kept = append(kept, c)
		// An outsider's comment never becomes a keeper. Otherwise anyone could repeat a bot's words on the same line,
		// and the bot's comment would be shown only as the twin of an untrusted one.
		if !c.Untrusted {
			keepers.add(w)
		}
	}
	slices.SortFunc(kept, model.Compare)
	return kept
}

func canBeAbsorbed(c *model.Placed) bool { return c.Automated && len(c.Replies) == 0 }

// precedence puts first the comment that should be the keeper. It must not depend on lines: an edit could then
// swap a keeper and its twin, and the agent would see the same remark under another id.
func precedence(a, b *model.Placed) int {
	return cmp.Or(standing(a)-standing(b), model.Key{ID: a.ID}.Compare(model.Key{ID: b.ID}))
}

// standing is low for the comments that should be kept. A local one comes last, so that it never
// stands for a comment on GitHub and can be settled offline.
func standing(c *model.Placed) int {
	switch {
	case !canBeAbsorbed(c):
		return 0
	case c.Source.IsPrivate():
		return 3
	case c.Kind == model.ThreadKind:
		return 1
	}
	return 2
}

func keeperOf(w *worded, candidates []*worded) *worded {
	if !canBeAbsorbed(w.Placed) {
		return nil
	}
	for _, keeper := range candidates {
		if losesNoSuggestion(keeper.Placed, w.Placed) && repeats(w, keeper) {
			return keeper
		}
	}
	return nil
}

func repeats(w, keeper *worded) bool {
	near := samePlace(keeper.Placed, w.Placed)
	switch {
	case !near && !repeatedBlind(keeper.Placed, w.Placed):
		return false
	case keeper.Resolved != w.Resolved:
		return keeper.Resolved && settlesRepeat(keeper.Placed, w.Placed) && keeper.saysExactly(w)
	case keeper.Resolved && keeper.Outcome != w.Outcome:
		return false // each outcome says something else of a later repeat
	case keeper.Answered && (w.Earlier != nil || w.CreatedAt > keeper.AnsweredAt):
		return false // it would seem to be answered too
	case !near || w.Line == 0:
		return keeper.saysExactly(w)
	}
	return keeper.saysExactly(w) || keeper.hasTheTitleOf(w) || keeper.saysTheSameAs(w)
}

// settlesRepeat reports whether a buried finding that was marked done stands for its repeat in another review.
func settlesRepeat(done, repeat *model.Placed) bool {
	commitOf := func(c *model.Placed) string { return cmp.Or(c.Reviewed.Commit, c.Request.Commit) }
	isOnSameCommit := commitOf(done) != "" && commitOf(done) == commitOf(repeat)
	holds := isOnSameCommit || done.Outcome.CoversRepeats() || repeat.CreatedAt < done.CreatedAt
	return holds && fromOtherReviews(done, repeat) && !isGraver(repeat.Severity, done.Severity)
}

func samePlace(a, b *model.Placed) bool {
	switch {
	case a.Line == 0 || b.Line == 0:
		return a.Line == b.Line && (a.File != "" || a.Author == b.Author)
	case !a.Lines().Overlaps(b.Lines()):
		return false
	case isBlind(a) || isBlind(b):
		return true
	case a.Anchor == model.Deleted || b.Anchor == model.Deleted:
		// Deleting a block brings all of its comments to one line, where other code now stands.
		return a.Anchor == b.Anchor && *a.Code == *b.Code
	}
	return true
}

// isBlind reports whether c was placed without the text that was reviewed, so that its lines may be wrong.
// That happens to a finding such as "a.go:3" after a force push has removed the review's commit.
func isBlind(c *model.Placed) bool {
	return c.Anchor == model.UnknownAnchor || c.Anchor == model.Deleted && c.Code == nil
}

// repeatedBlind reports whether finding may repeat keeper although their lines cannot be compared.
func repeatedBlind(keeper, finding *model.Placed) bool {
	// A thread does not say which review it is from. One review can make a short remark such as "Add a doc comment"
	// in two places, so only a long text shows that the finding repeats the thread.
	const longestStockRemark = 100
	mayRepeat := fromOtherReviews(keeper, finding) || keeper.ReviewID == "" && finding.ReviewID != "" && keeper.Author == finding.Author && len(finding.Body) > longestStockRemark
	tookOneFromThatReview := slices.ContainsFunc(keeper.Twins, func(twin *model.Placed) bool { return twin.URL != "" && twin.URL == finding.URL })
	return mayRepeat && (isBlind(keeper) || isBlind(finding)) && !tookOneFromThatReview
}

func fromOtherReviews(a, b *model.Placed) bool {
	return a.ReviewID != "" && b.ReviewID != "" && a.ReviewID != b.ReviewID && a.Author == b.Author
}

func losesNoSuggestion(keeper, other *model.Placed) bool {
	switch {
	case other.Suggestion == nil:
		return true
	case keeper.Suggestion != nil:
		return *keeper.Suggestion == *other.Suggestion
	}
	// An untrusted suggestion must not come under a trusted name, where it would be applied unasked.
	return !other.Untrusted && keeper.Lines() == other.Lines() && keeper.Anchor == other.Anchor && keeper.Reviewed.Removed == nil
}

// absorb gives the keeper a copy of its comment, as what was written must stay as it is.
func absorb(keeper, twin *model.Placed) {
	merged := *keeper.Comment
	merged.Suggestion = cmp.Or(merged.Suggestion, twin.Suggestion)
	if merged.Severity == "" || merged.Severity.IsBelow(twin.Severity) {
		merged.Severity = twin.Severity
	}
	keeper.Comment, keeper.Twins = &merged, append(keeper.Twins, twin)
	if keeper.Automated && keeper.Answer == "" {
		keeper.Earlier = cmp.Or(keeper.Earlier, twin.Earlier)
	}
}
