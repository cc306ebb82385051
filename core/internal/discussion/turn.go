package discussion

import (
	"slices"
	"strings"

	"copilot-review-reader/core/digest"
)

// isAnswer judges the last of posts, which start with the comment that is being discussed. Whoever started a discussion
// does not answer it by adding to it, as a reviewer who writes "and the same below". The exceptions are a reply that
// this tool posted, and the author's reply to someone who has joined in.
func (l *lister) isAnswer(posts []Post) bool {
	first, last := posts[0], posts[len(posts)-1]
	switch {
	case len(posts) == 1 || !l.isOurSide(last):
		return false
	case last.Author != first.Author || last.byTool || slices.Contains(l.marks.Posted, followUpDigest(first, last.Body)):
		return true
	}
	return last.Author == l.Author && slices.ContainsFunc(posts, func(p Post) bool { return !l.isOurSide(p) })
}

// isAnswered reports whether an answer is the last word. The other side's edit after it is a later word, if it counts.
func (l *lister) isAnswered(posts []Post, editCounts func(Post) bool) bool {
	last := posts[len(posts)-1]
	isEditedSince := func(p Post) bool { return p.EditedAt > last.CreatedAt && !l.isOurSide(p) && editCounts(p) }
	return l.isAnswer(posts) && !slices.ContainsFunc(posts, isEditedSince)
}

// protestIn returns the digest of the last protest among t's visible posts, or "" if there is none or it has been answered.
func (l *lister) protestIn(t *Thread, posts []Post) (protest string) {
	silences := l.marks.Done[t.id()+silenceSuffix]
	wasAnswered := false
	for i, p := range posts {
		if slices.ContainsFunc(silences, func(lastWordAt string) bool { return p.shownAt() > lastWordAt }) {
			wasAnswered = true
		}
		if l.isAnswer(posts[:i+1]) {
			protest, wasAnswered = "", true
		} else if wasAnswered && !p.Author.IsBot {
			protest = digest.Of(p.ID, p.Body)
		}
	}
	return protest
}

// isDisputed reports whether t is resolved, but comes back for its protest. GitHub records no time of resolving, so a
// thread that was resolved in spite of the protest has a mark.
func (l *lister) isDisputed(t *Thread, protest string) bool {
	return t.IsResolved && protest != "" && !l.wasResolvedByReviewer(t) && !slices.Contains(l.marks.Done[t.id()], protest)
}

func (l *lister) wasResolvedByReviewer(t *Thread) bool {
	isViewer := slices.ContainsFunc(t.Posts, func(p Post) bool { return p.ByViewer && p.Author.Login == t.ResolvedBy })
	isPerson := t.ResolvedBy != "" && !strings.HasSuffix(t.ResolvedBy, "[bot]")
	return isPerson && !isViewer && t.ResolvedBy != l.Author.Login
}
