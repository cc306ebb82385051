package turns

import (
	"time"

	"copilot-review-reader/core/model"
)

// This file says which comments are older. That is a guess at what later work has overtaken, so it hides nothing.

// isBeforeLastWork is false if the newest commit has no date, or one in the future.
func (d *Discussion) isBeforeLastWork(at time.Time) bool {
	return at.Before(d.WrittenAt) && !d.WrittenAt.After(d.clone.Now)
}

func (l *lister) markOlder(generals []*general) {
	lastPostBy := l.lastPostsOfBots()
	for _, g := range generals {
		// A review that the user wrote on someone else's pull request is a reviewer's comment like any other.
		isOwn := l.isOurSide(g.post) && (g.post.Author == l.Author || g.Kind == model.ConversationKind) && !hasPlainMarker(g.post.Body)
		isOvertaken := g.post.insertBy == "" && lastPostBy[g.post.Author] > g.post.postedAt()
		isBack := g.IsFixLost || l.marks.isReopened(g.ID)
		g.IsOlder = (isOwn || isOvertaken) && !g.isFinding() && !isBack && l.isBeforeLastWork(g.Active)
	}
}

// lastPostsOfBots gives the time at which each bot last posted anything.
func (d *Discussion) lastPostsOfBots() map[model.Account]string {
	last := map[model.Account]string{}
	add := func(posts []post) {
		for _, p := range posts {
			if p.Author.IsBot && !p.IsDraft {
				last[p.Author] = max(last[p.Author], p.postedAt())
			}
		}
	}
	add(d.reviews)
	add(d.conversation)
	for _, t := range d.threads {
		add(t.posts)
	}
	return last
}
