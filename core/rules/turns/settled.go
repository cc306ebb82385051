package turns

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

// This file says which general comments wait for whom.

// notWaiting are the reasons that hold only under Options.Unanswered.
var notWaiting = []model.LeftOut{model.ApprovingThread, model.AnsweredComment, model.PostedComment}

// IsNoise reports whether c is left out for saying nothing, and not merely for needing no answer.
func IsNoise(c *model.Comment) bool {
	return c.LeftOut != "" && !slices.Contains(notWaiting, c.LeftOut)
}

// leaveOutRepeats keeps the newest of the general comments in which one author says the same, word for word.
func leaveOutRepeats(generals []*general) {
	type saying struct {
		author          model.Account
		insertBy, words string
		verdict         model.Verdict
		severity        model.Severity
	}
	isSaidLater := map[saying]bool{}
	for _, g := range slices.Backward(generals) {
		if g.isFinding() || g.LeftOut != "" || g.isReply || g.post.IsDismissed || g.Author == model.Ghost {
			continue
		}
		key := saying{g.post.Author, g.post.insertBy, strings.Join(strings.Fields(g.text), " "), g.Verdict, g.Severity}
		if isSaidLater[key] {
			g.LeftOut = model.OlderRepeat
		}
		isSaidLater[key] = true
	}
}

// judgeTurn says whether g is answered, and whether it then waits for a person.
func (l *lister) judgeTurn(g *general) {
	l.describeTurn(g.Comment, g.turn)
	if l.isRaisedAgain(g) {
		g.Resolved, g.Answered = false, false
	}
	if g.Answered {
		answer := g.turn.messages[g.turn.lastAnswer()]
		waits := l.marks.isReopened(g.ID) || answer.leftOpen && !l.hasApprovedSince(g.post, answer.CreatedAt)
		g.AwaitsReply = !g.Resolved && g.LeftOut == "" && waits
	}

	isDone := g.Resolved && !g.post.IsDismissed || !g.Resolved && g.Answered && !g.AwaitsReply
	if isDone && g.LeftOut == "" && !g.isReply {
		l.markClosed(g.Comment)
	}
	isPosted := !g.isFinding() && l.isOurSide(g.post) && hasPlainMarker(g.post.Body)
	if l.Unanswered && isPosted && !g.Resolved && !g.Answered && !g.IsFixLost && !l.marks.isReopened(g.ID) {
		g.LeftOut = cmp.Or(g.LeftOut, model.PostedComment)
	}
}

// isRaisedAgain reports whether a bot that keeps its review in one post has rewritten that for a newer head, since we closed
// the finding g, and still has g in it.
func (l *lister) isRaisedAgain(g *general) bool {
	isOfNewerHead := g.post.Commit == "" && g.commit != "" && IsSameCommit(g.commit, l.Head) && l.HeadAt.After(timeOf(g.post.CreatedAt))
	closedAt := l.marks.coveredUntil(g.ID, "")
	if last := g.turn.lastAnswer(); last != -1 {
		closedAt = max(closedAt, g.turn.messages[last].coversUntil)
	}
	return isOfNewerHead && closedAt != "" && g.post.EditedAt > closedAt && !g.Outcome.CoversRepeats()
}

func (l *lister) hasApprovedSince(p post, at string) bool {
	return slices.ContainsFunc(l.approvals, func(review post) bool { return review.Author == p.Author && review.postedAt() > at })
}
