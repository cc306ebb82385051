package turns

import (
	"slices"

	"copilot-review-reader/core/bots"
)

// This file looks at a pull request as its reviewer.

// OwnReview is the last review that the user has submitted. It is zero if there is none.
type OwnReview struct{ Commit, At string }

// OwnReview passes over a pending review, and over the empty one that GitHub puts around a reply.
func (d *Discussion) OwnReview() (last OwnReview) {
	wrapsOnlyReplies := d.replyWrappers()
	for _, review := range d.reviews {
		if review.ByViewer && !review.IsDraft && review.isMoreThanReplies(wrapsOnlyReplies) && review.postedAt() >= last.At {
			last = OwnReview{review.Commit, review.postedAt()}
		}
	}
	return last
}

// AuthorsAnswers identifies what the author has written to the user since their review, and the user has not dealt with.
func (d *Discussion) AuthorsAnswers() (ids []string) {
	reviewedAt := d.OwnReview().At
	collect := func(posts []post) {
		var unanswered []string
		for _, p := range posts {
			switch {
			case !p.isVisible():
			case p.ByViewer:
				unanswered = nil
			case p.Author == d.Author && p.shownAt() >= reviewedAt && len(bots.AskedIn(p.Body)) == 0:
				unanswered = append(unanswered, p.ID)
			}
		}
		ids = append(ids, unanswered...)
	}
	for _, t := range d.threads {
		hasJoined := slices.ContainsFunc(t.posts, func(p post) bool { return p.ByViewer && !p.IsDraft })
		if hasJoined && !(t.IsResolved && t.ResolvedBy == d.viewer) {
			collect(t.posts)
		}
	}
	if reviewedAt != "" {
		collect(d.conversation)
	}
	return ids
}
