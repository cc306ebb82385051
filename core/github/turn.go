package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/digest"
)

// Whose turn it is. "Our side" is the signed-in user and the pull request's author. An "answer" is a reply from our
// side that hands the turn back to the reviewer. A "protest" is what a person writes after one, or after this
// tool has resolved the thread without one.

// isAnswer judges the last of posts, which start with the comment that is being discussed. Whoever started a discussion
// does not answer it by adding to it, as a reviewer who writes "and the same below". The exceptions are a reply that
// this tool posted, and the author's reply to someone who has joined in.
func (n *normaliser) isAnswer(posts []post) bool {
	first, last := posts[0], posts[len(posts)-1]
	switch {
	case len(posts) == 1 || !n.isOurSide(last):
		return false
	case last.account() != first.account() || last.byTool || slices.Contains(n.posted, followUpDigest(first, last.body)):
		return true
	}
	return n.isByAuthor(last) && slices.ContainsFunc(posts, func(said post) bool { return !n.isOurSide(said) })
}

// isAnswered reports whether an answer is the last word. An edit after it is a later word, but not a bot's in a thread,
// which only marks its comment as addressed.
func (n *normaliser) isAnswered(posts []post, countsEdit func(post) bool) bool {
	last := posts[len(posts)-1]
	return n.isAnswer(posts) && !slices.ContainsFunc(posts, func(said post) bool {
		return said.editedAt > last.createdAt && !n.isOurSide(said) && countsEdit(said)
	})
}

func followUpDigest(first post, reply string) string { return digest.Of(first.id, replyDigest(reply)) }

// protest returns the digest of the last protest in t, or "" if there is none or it has been answered.
func (n *normaliser) protest(t *thread) string {
	posts := slices.DeleteFunc(slices.Clone(t.comments), func(said post) bool { return !said.isVisible() })
	protest, wasAnswered, silences := "", false, n.done[t.id()+silenceSuffix]
	for i, said := range posts {
		wasAnswered = wasAnswered || slices.ContainsFunc(silences, func(lastWord string) bool { return said.shown() > lastWord })
		if n.isAnswer(posts[:i+1]) {
			protest, wasAnswered = "", true
		} else if wasAnswered && !said.byBot {
			protest = digest.Of(said.id, said.body)
		}
	}
	return protest
}

// isDisputed reports whether t, which is resolved, comes back for a protest. GitHub records no time of resolving,
// so one that was resolved in spite of it has a mark in the state.
func (n *normaliser) isDisputed(t *thread) bool {
	byReviewer := t.resolvedBy != "" && t.resolvedBy != n.author && !strings.HasSuffix(t.resolvedBy, "[bot]") &&
		!slices.ContainsFunc(t.comments, func(said post) bool { return said.byViewer && said.author == t.resolvedBy })
	protest := n.protest(t)
	return protest != "" && !byReviewer && !slices.Contains(n.done[t.id()], protest)
}

const silenceSuffix = " resolved after"

// SilenceMark returns the mark for resolving the thread id without a reply. It holds the time of the thread's last
// word, which is by GitHub's clock and stays true if that post is deleted.
func (p *Pull) SilenceMark(id string) (key, lastWord string) {
	if t := p.threadOf(id); t != nil {
		for _, said := range t.comments {
			lastWord = max(lastWord, said.shown())
		}
	}
	return id + silenceSuffix, lastWord
}

// FollowUpMark returns what the state must hold for reply to count as an answer in the thread id, or "" if it counts
// anyway. The user and the agent share a login, so nothing on GitHub tells their posts apart.
func (p *Pull) FollowUpMark(id, reply string) string {
	if t := p.threadOf(id); t != nil {
		if first := slices.IndexFunc(t.comments, post.isVisible); first >= 0 && t.comments[first].byViewer {
			return followUpDigest(t.comments[first], reply)
		}
	}
	return ""
}
