package discussion

import (
	"slices"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
)

// Why a comment that says something is left out. Each is a noun phrase whose plural ends in "s".
const (
	olderRepeat   = "older repeat"
	postedAnswer  = "posted answer"
	strayAnswer   = "related answer"
	answered      = "answered comment"
	earlierRemark = "own earlier comment"
	plainComment  = "posted comment"
	superseded    = "superseded bot comment"
	emptied       = "emptied body" // all that it held is in its findings, so it is not counted
)

// notWaiting are the reasons that hold only under Options.Unanswered.
var notWaiting = []string{answered, earlierRemark, plainComment, superseded}

// leaveOutRepeats keeps the newest of the general comments in which one author says the same.
func leaveOutRepeats(generals []*general) {
	type saying struct {
		author         Account
		insertBy, gist string
		verdict        comment.Verdict
	}
	isSaidLater := map[saying]bool{}
	for _, g := range slices.Backward(generals) {
		if g.isFinding() || g.LeftOut != "" || g.isReply || g.post.IsDismissed {
			continue
		}
		key := saying{g.post.Author, g.post.insertBy, g.gist(), g.Verdict}
		if isSaidLater[key] && g.Author != Ghost {
			g.LeftOut = olderRepeat
		}
		isSaidLater[key] = true
	}
}

// leaveOutSettled leaves out the general comments that no longer wait for our side, although nobody has answered them.
func (l *lister) leaveOutSettled(generals []*general) {
	isSuperseded := supersededAmong(generals)
	for _, g := range generals {
		switch {
		case g.isFinding() || g.LeftOut != "" || g.isReply || g.Resolved || g.Answered:
		case isSuperseded[g] && !g.hasPlacedFinding:
			g.LeftOut = superseded
		case l.isOurSide(g.post) && hasPlainMarker(g.post.Body):
			g.LeftOut = plainComment
		case l.mayBeRequest(g) && g.Active.Before(l.HeadAt) && !l.marks.WasReturned(g.ID):
			g.LeftOut = earlierRemark
		}
	}
}

// supersededAmong finds the bots' comments after which the same bot has written or edited one on the same topic.
func supersededAmong(generals []*general) map[*general]bool {
	type topic struct{ bot, name string }
	byBots := slices.DeleteFunc(slices.Clone(generals), func(g *general) bool { return g.isFinding() || !g.post.Author.IsBot })
	slices.SortStableFunc(byBots, func(a, b *general) int { return a.post.changedAt().Compare(b.post.changedAt()) })

	isSuperseded, isTakenUp := map[*general]bool{}, map[topic]bool{}
	for _, g := range slices.Backward(byBots) {
		// "Review triggered" and "the review failed" take the place of no review.
		replaces := g.progress == body.Reviewed || g.text != "" && !g.progress.IsNotice()
		for _, name := range body.Topics(g.post.Body) {
			key := topic{g.Author, name}
			if isTakenUp[key] {
				isSuperseded[g] = true
			} else if replaces {
				isTakenUp[key] = true
			}
		}
	}
	return isSuperseded
}

// mayBeRequest reports whether g may be our side's note to its own agent. A review that the user wrote on someone
// else's pull request is a reviewer's comment like any other.
func (l *lister) mayBeRequest(g *general) bool {
	return l.isOurSide(g.post) && (g.post.Author == l.Author || g.Kind == comment.Conversation)
}
