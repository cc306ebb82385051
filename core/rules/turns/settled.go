package turns

import (
	"slices"
	"time"

	"copilot-review-reader/core/model"
)

// This file says which general comments wait for whom.

// notWaiting are the reasons that hold only under Options.Unanswered.
var notWaiting = []model.LeftOut{model.ApprovingThread, model.AnsweredComment, model.OwnEarlierComment, model.PostedComment, model.Superseded}

// IsNoise reports whether c is left out for saying nothing, and not merely for needing no answer.
func IsNoise(c *model.Comment) bool {
	return c.LeftOut != "" && !slices.Contains(notWaiting, c.LeftOut)
}

// judgeTurn says whether g is answered, and whether it then waits for a person.
func (l *lister) judgeTurn(g *general) {
	g.Answer = g.turn.lastAnswerText()
	if !g.turn.isAnswered() {
		return
	}
	answer := g.turn.messages[g.turn.lastAnswer()]
	g.Answered = true
	waits := l.marks.isReopened(g.ID) || answer.leftOpen && !l.hasApprovedSince(g.post, answer.CreatedAt)
	g.AwaitsReply = !g.Resolved && g.LeftOut == "" && waits
}

func (l *lister) hasApprovedSince(p post, at string) bool {
	return slices.ContainsFunc(l.reviews, func(review post) bool {
		return review.Verdict == model.Approved && review.Author == p.Author && review.postedAt() > at && p.Author.Login != model.Ghost
	})
}

// leaveOutSettled leaves out the general comments that no longer wait for our side, although nobody has answered them.
func (l *lister) leaveOutSettled(generals []*general) {
	isSuperseded := l.supersededAmong(generals)
	for _, g := range generals {
		switch {
		case g.isFinding() || g.LeftOut != "" || g.isReply || g.Resolved || g.Answered || g.IsFixLost || l.marks.isReopened(g.ID):
		case isSuperseded[g]:
			g.LeftOut = model.Superseded
		case l.isOurSide(g.post) && hasPlainMarker(g.post.Body):
			g.LeftOut = model.PostedComment
		case l.isHistory(g):
			g.LeftOut = model.OwnEarlierComment
		}
	}
}

// isHistory reports whether g is our side's note to its own agent, from before the work began. A review that the user
// wrote on someone else's pull request is a reviewer's comment like any other.
func (l *lister) isHistory(g *general) bool {
	mayBeRequest := l.isOurSide(g.post) && (g.post.Author == l.Author || g.Kind == model.ConversationKind)
	return mayBeRequest && g.Active.Before(l.HeadAt) && !l.marks.isReopened(g.ID) && !l.marks.IsRequest(g.ID, g.Active)
}

// WorkBegan is the time to keep at the first read of what is unanswered. What our side writes after it stays a request,
// or the agent's own commits would hide it. A commit's date can lie in the future, and is zero if it is unknown.
func (d *Discussion) WorkBegan(now time.Time) time.Time {
	if d.HeadAt.After(now) {
		return now
	}
	return d.HeadAt
}
