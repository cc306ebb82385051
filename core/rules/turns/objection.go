package turns

import (
	"slices"
	"sort"
	"strings"

	"copilot-review-reader/core/text"
)

// objectionIn returns a digest of what was asked in t after our last answer, or after we resolved it without one.
// It is "" if nothing was.
func (l *lister) objectionIn(t *Thread, turn turn) (protest string) {
	firstLater, since := l.ourLastAct(turn)
	if since == "" {
		return ""
	}
	for i, w := range slices.Backward(turn.messages) {
		// The last of the later words stands for those before it, unless they were edited.
		counts := w.asksAfter(since)
		if i >= firstLater {
			counts = protest == "" || w.isEditedAfter(since)
		}
		// GitHub does not say whether a bot wrote before it resolved the thread, but bots do both in one go.
		if !counts || w.Author.IsBot && w.Author.String() == t.ResolvedBy {
			continue
		}
		if protest == "" {
			protest = text.Digest(w.ID, w.Body)
		} else {
			protest = text.Digest(protest, w.ID, w.Body)
		}
	}
	return protest
}

// ourLastAct returns the index of the first word after it, and its reach, which is "" if our side has done nothing.
func (l *lister) ourLastAct(turn turn) (firstLater int, reach string) {
	if last := turn.lastAnswer(); last != -1 {
		return last + 1, turn.messages[last].coversUntil
	}
	if reach = l.marks.coveredUntil(turn.id, ""); reach != "" {
		return sort.Search(len(turn.messages), func(i int) bool { return turn.messages[i].shownAt() > reach }), reach
	}
	// In the user's thread the author's reply is no answer. But an author who resolves the thread has had the last word.
	for i, w := range slices.Backward(turn.messages) {
		if turn.first.ByViewer && !w.ByViewer && w.Author == l.Author {
			return i + 1, max(w.shownAt(), w.EditedAt)
		}
	}
	return 0, ""
}

// isDisputed reports whether t is resolved, but comes back for its protest. GitHub records no time of resolving, so a
// thread that was resolved in spite of the protest has a mark.
func (l *lister) isDisputed(t *Thread, protest string) bool {
	return t.IsResolved && protest != "" && !l.wasResolvedByReviewer(t) && !slices.Contains(l.marks.Done[t.id()], protest)
}

func (l *lister) wasResolvedByReviewer(t *Thread) bool {
	if t.ResolvedBy == "" || strings.HasSuffix(t.ResolvedBy, "[bot]") || t.ResolvedBy == l.Author.Login {
		return false
	}
	if i := slices.IndexFunc(t.Posts, func(p Post) bool { return p.Author.Login == t.ResolvedBy }); i != -1 {
		return !t.Posts[i].ByViewer
	}
	// Only a post tells us the user's login, so whoever resolved a thread that we set out to resolve may be the user.
	return l.marks.coveredUntil(t.id(), "") == "" || slices.ContainsFunc(t.Posts, func(p Post) bool { return p.ByViewer })
}
