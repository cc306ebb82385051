package turns

import (
	"slices"
	"sort"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// judgeObjection gives c the digest of its objection, and says whether that brings t back. GitHub records no time of
// resolving, so a thread that was resolved in spite of the objection has a mark.
func (l *lister) judgeObjection(c *model.Comment, t *Thread, turn turn) {
	asked, hasActed := l.objectionIn(t, turn)
	for _, w := range asked {
		if c.Objection == "" {
			c.Objection = text.Digest(w.ID, w.Body)
		} else {
			c.Objection = text.Digest(c.Objection, w.ID, w.Body)
		}
	}
	if !t.IsResolved || len(asked) == 0 || slices.Contains(l.marks.Done[t.id()], c.Objection) {
		return
	}

	// What a reviewer has written and resolved may be a last word of no weight, and a bot does both in one go.
	isByOtherThanResolver := func(w message) bool { return !w.Author.IsBot || w.Author.String() != t.ResolvedBy }
	if hasActed && !l.wasResolvedByReviewer(t) && slices.ContainsFunc(asked, isByOtherThanResolver) {
		c.Disputed = true
		return
	}
	asked = slices.DeleteFunc(asked, func(w message) bool {
		return w.ID == turn.first.ID || l.isOurSide(w.post) || l.hasApprovedWithOrSince(w.post)
	})
	c.Disputed = len(asked) > 0
	c.IsOlder = c.Disputed && !slices.ContainsFunc(asked, func(w message) bool { return !l.isBeforeLastWork(w.changedAt()) })
}

// objectionIn returns its messages, newest first, and whether our side has done anything about t before them.
func (l *lister) objectionIn(t *Thread, turn turn) (asked []message, hasActed bool) {
	firstLater, since := l.ourLastAct(turn)
	if last := len(turn.messages) - 1; since == "" {
		if t.IsResolved && last >= 0 {
			asked = []message{turn.messages[last]}
		}
		return asked, false
	}
	for i, w := range slices.Backward(turn.messages) {
		// The last of the later messages stands for those before it, unless they were edited.
		counts := w.asksAfter(since)
		if i >= firstLater {
			counts = len(asked) == 0 || w.isEditedAfter(since)
		}
		if counts {
			asked = append(asked, w)
		}
	}
	return asked, true
}

// ourLastAct returns the index of the first message after it, and the time until which it covers, which is "" if our side has done nothing.
func (l *lister) ourLastAct(turn turn) (firstLater int, until string) {
	if last := turn.lastAnswer(); last != -1 {
		return last + 1, turn.messages[last].coversUntil
	}
	if until = l.marks.coveredUntil(turn.id, ""); until != "" {
		return sort.Search(len(turn.messages), func(i int) bool { return turn.messages[i].shownAt() > until }), until
	}
	// In the user's thread the author's reply is no answer. But an author who resolves the thread has had the last word.
	for i, w := range slices.Backward(turn.messages) {
		if turn.first.ByViewer && !w.ByViewer && w.Author == l.Author {
			return i + 1, max(w.shownAt(), w.EditedAt)
		}
	}
	return 0, ""
}

func (l *lister) wasResolvedByReviewer(t *Thread) bool {
	if t.ResolvedBy == "" || strings.HasSuffix(t.ResolvedBy, "[bot]") || t.ResolvedBy == l.Author.Login {
		return false
	}
	if i := slices.IndexFunc(t.posts, func(p post) bool { return p.Author.Login == t.ResolvedBy }); i != -1 {
		return !t.posts[i].ByViewer
	}
	// Only a post tells us the user's login, so whoever resolved a thread that we set out to resolve may be the user.
	return l.marks.coveredUntil(t.id(), "") == "" || slices.ContainsFunc(t.posts, func(p post) bool { return p.ByViewer })
}
