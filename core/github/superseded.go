package github

import (
	"slices"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/journal"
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
	seen := map[[3]string]bool{}
	for _, g := range slices.Backward(generals) {
		if g.Review != "" || g.LeftOut != "" || g.isReply || g.said.state == "DISMISSED" {
			continue
		}
		key := [3]string{g.said.account() + g.said.insertBy, string(g.Verdict), g.gist()}
		if seen[key] && g.Author != ghost { // every deleted account has that name
			g.LeftOut = olderRepeat
		}
		seen[key] = true
	}
}

// leaveOutSettled leaves out the general comments that no longer wait for our side, although nobody has answered them.
func (n *normaliser) leaveOutSettled(generals []*general) {
	newest := map[[2]string]*general{}
	byEdit := slices.SortedStableFunc(slices.Values(generals), func(a, b *general) int { return a.said.written().Compare(b.said.written()) })
	for _, g := range slices.Backward(byEdit) {
		if g.Review != "" {
			continue
		}
		isSuperseded := false
		if g.said.byBot {
			for _, topic := range body.Topics(g.said.body) {
				key := [2]string{g.Author, topic}
				if isSuperseded = isSuperseded || newest[key] != nil; newest[key] == nil && (g.text != "" && !g.isNotice || g.isReview) {
					newest[key] = g // "review triggered" and "the review failed" take the place of no review
				}
			}
		}
		switch {
		case g.LeftOut != "" || g.isReply || g.Resolved || g.Answered:
		case isSuperseded && !g.hasLocated:
			g.LeftOut = superseded
		case n.isOurSide(g.said) && isPlain(g.said.body):
			g.LeftOut = plainComment
		case n.isRequest(g) && g.Active.Before(n.headAt) && !n.wasReturned(g.ID):
			g.LeftOut = earlierRemark
		}
	}
}

// isRequest reports whether g may be our side's note to its own agent. A review that the user wrote on someone else's
// pull request is a reviewer's comment like any other.
func (n *normaliser) isRequest(g *general) bool {
	return g.Review == "" && g.said.insertBy == "" && (n.isByAuthor(g.said) || g.said.byViewer && g.Kind == comment.Conversation)
}

func (p *Pull) wasReturned(id string) bool {
	_, known := journal.Requests(p.Repository).Get(id)
	return known
}

// RememberReturned notes that comments were returned as unanswered.
func (p *Pull) RememberReturned(comments []*comment.Comment) {
	var batch host.Batch
	for _, c := range comments {
		if c.Kind == comment.Thread || c.Review != "" || c.LeftOut != "" {
			continue
		}
		if said, isPost := p.postOf(c.ID); isPost && p.isOurSide(said) && !p.wasReturned(c.ID) {
			journal.Requests(p.Repository).Put(&batch, c.ID, true)
		}
	}
	batch.Store()
}
