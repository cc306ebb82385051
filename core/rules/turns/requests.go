package turns

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

// This file says what a comment asks, and whether it was our side that closed it. Package signoff judges the closing.

// describeTurn takes a comment that has its Severity.
func (l *lister) describeTurn(c *model.Comment, t turn) {
	l.describeRequest(c, t)
	c.Answered = t.isAnswered()
	if last := t.lastAnswer(); last >= 0 {
		answer := t.messages[last]
		c.Answer, c.IsAnswerUntrusted, c.Outcome, c.AnsweredAt = l.shown(answer.post, answer.said), l.isUntrusted(answer.post), answer.outcome, answer.CreatedAt
	}
	if c.Resolved {
		c.Outcome = cmp.Or(l.marks.closingOf(c).Outcome, c.Outcome)
	} else if l.marks.rejectsAnswerOf(c) {
		c.Answered = false
	}
}

func (l *lister) describeRequest(c *model.Comment, t turn) {
	c.Request = model.Request{At: t.first.CreatedAt, Commit: t.first.Commit, IsOptional: c.Severity != model.Critical || !t.first.speaksAsBot()}
	firstAnswer := slices.IndexFunc(t.messages, func(w message) bool { return w.isAnswer })
	for i, w := range t.messages {
		if !w.isAnswer && !w.isCourtesy {
			c.Request.EndsWithBot = w.speaksAsBot()
		}
		if w.isAnswer || w.isCourtesy || w.speaksAsBot() {
			continue
		}
		at := max(w.shownAt(), w.EditedAt)
		c.Request.IsByPerson, c.Request.At = true, max(c.Request.At, at)
		if firstAnswer >= 0 && (i > firstAnswer || w.EditedAt > t.messages[firstAnswer].CreatedAt) {
			c.Request.IsRepeated = true
		}
		isNit := c.Severity == model.Nit && w.ID == t.first.ID
		if !isNit && !l.hasApprovedWithOrSince(w.post) {
			c.Request.IsOptional = false
		}
	}
}

func (l *lister) hasApprovedWithOrSince(p post) bool {
	return p.Verdict == model.Approved || slices.ContainsFunc(l.approvals, func(review post) bool {
		return review.Author == p.Author && review.postedAt() >= max(p.CreatedAt, p.EditedAt)
	})
}

func approvalsAmong(reviews []post) []post {
	return slices.DeleteFunc(slices.Clone(reviews), func(p post) bool { return p.Verdict != model.Approved || p.Author.Login == model.Ghost })
}

// markClosed notes that our side has closed c, unless the fix that it was closed with is gone. That waits for us again.
func (l *lister) markClosed(c *model.Comment) {
	askedAt, isLost := l.marks.LostFixes[c.ID]
	if !isLost || askedAt != c.Request.At {
		c.IsClosedByUs = true
		return
	}
	c.IsFixLost, c.Disputed, c.Answered = true, c.Resolved, false
}

// wasResolvedByUs holds in doubt, as only a post tells us the user's login.
func (l *lister) wasResolvedByUs(t *Thread) bool {
	resolver := strings.TrimSuffix(t.ResolvedBy, "[bot]")
	if resolver == "" || resolver == l.Author.Login || resolver == l.viewer {
		return true
	}
	return l.viewer == "" && !slices.ContainsFunc(t.posts, func(p post) bool { return p.Author.Login == resolver })
}

func viewerIn(p *model.PullRequest) (login string) {
	look := func(posts ...model.Post) {
		for _, one := range posts {
			if one.ByViewer {
				login = one.Author.Login
			}
		}
	}
	look(p.Description)
	look(p.Reviews...)
	look(p.Conversation...)
	for _, t := range p.Threads {
		look(t.Posts...)
	}
	return login
}

// KnownViewer is the user's login if any post shows it, and else "".
func (d *Discussion) KnownViewer() string { return d.viewer }

// Viewer is the user's login if any post shows it, and else the author's.
func (d *Discussion) Viewer() string { return cmp.Or(d.viewer, d.Author.Login) }

// LastReviewAt is the time of the newest review, by GitHub's clock.
func (d *Discussion) LastReviewAt() (at string) {
	for _, review := range d.reviews {
		if !review.IsDraft {
			at = max(at, review.postedAt())
		}
	}
	return at
}

// HeadApprovedAt is when the head was last approved by a person who can push and is not of our side, or "".
func (d *Discussion) HeadApprovedAt() (at string) {
	for _, review := range d.approvals {
		if review.Commit == d.Head && review.CanPush && !review.Author.IsBot && !d.isOurSide(review) {
			at = max(at, review.postedAt())
		}
	}
	return at
}
