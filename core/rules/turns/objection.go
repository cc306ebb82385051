package turns

import (
	"slices"
	"sort"
	"strings"

	"copilot-review-reader/core/text"
)

// objectionIn returns a digest of what was asked in t after our last answer, or after we resolved it without one.
// It is "" if nothing was.
func (l *lister) objectionIn(t *Thread, turn turn) (objection string) {
	firstLater, since := l.ourLastAct(turn)
	if since == "" {
		return ""
	}
	for i, w := range slices.Backward(turn.messages) {
		// The last of the later messages stands for those before it, unless they were edited.
		counts := w.asksAfter(since)
		if i >= firstLater {
			counts = objection == "" || w.isEditedAfter(since)
		}
		// GitHub does not say whether a bot wrote before it resolved the thread, but bots do both in one go.
		if !counts || w.Author.IsBot && w.Author.String() == t.ResolvedBy {
			continue
		}
		if objection == "" {
			objection = text.Digest(w.ID, w.Body)
		} else {
			objection = text.Digest(objection, w.ID, w.Body)
		}
	}
	return objection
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

// isDisputed reports whether t is resolved, but comes back for its objection. GitHub records no time of resolving, so a
// thread that was resolved in spite of the objection has a mark.
func (l *lister) isDisputed(t *Thread, objection string) bool {
	return t.IsResolved && objection != "" && !l.wasResolvedByReviewer(t) && !slices.Contains(l.marks.Done[t.id()], objection)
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
