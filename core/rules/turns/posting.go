package turns

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// No write is ever retried. What keeps a repeated call from posting twice is that it looks first, by these rules.

// MaxComment is GitHub's limit, in characters.
const MaxComment = 65536

// Step is what to do about a reply for a thread.
type Step int

const (
	// Unsure means that an earlier reply or a draft review cannot be ruled out.
	Unsure Step = iota
	Send
	IsThere
	// SubmitDraft means that the reply would vanish into the user's draft review.
	SubmitDraft
	Forbidden
)

// StepFor says whether reply may be posted in the thread c.
func (d *Discussion) StepFor(c *model.Comment, reply string) Step {
	t := d.Thread(c.ID)
	switch {
	case !d.IsWhole:
		return Unsure
	case t.Count(reply) > 0 && !(c.IsOpen() && d.wasAskedAfter(t, reply, c.Answered)):
		return IsThere
	case slices.ContainsFunc(d.reviews, func(review post) bool { return review.IsDraft && review.ByViewer }):
		return SubmitDraft
	case t.CannotReply:
		return Forbidden
	}
	return Send
}

// Count says how often the user has posted reply in t.
func (t *Thread) Count(reply string) (count int) {
	for _, p := range t.posts[1:] {
		if p.isOwn(reply) {
			count++
		}
	}
	return count
}

// HasReply reports whether the user has posted reply to the comment with an id, at a time or later.
func (d *Discussion) HasReply(id, reply, since string) bool {
	if t := d.Thread(id); t != nil {
		return slices.ContainsFunc(t.posts[1:], func(p post) bool { return p.CreatedAt >= since && p.isOwn(reply) })
	}
	return d.hasSection(since, func(s section) bool { return s.id == id && text.CameBackAs(sectionText(reply), s.text) })
}

func (p post) isOwn(sent string) bool {
	hasAdditions := p.whole != p.Body // before which an open fence was closed
	return p.ByViewer && !p.IsDraft && (text.CameBackAs(sent, p.Body) || hasAdditions && text.CameBackAs(sectionText(sent), p.Body))
}

// wasAskedAfter reports whether anything was asked since we last posted reply, so that the same words are a new answer.
// In a thread that is answered, the user's later posts are further answers.
func (d *Discussion) wasAskedAfter(t *Thread, reply string, isAnswered bool) bool {
	last := len(t.posts) - 1
	for !t.posts[last].isOwn(reply) {
		last--
	}
	for i, p := range t.posts {
		w := message{post: p, said: d.said(p)}
		isLater := i > last || i < last && w.isEditedAfter(t.posts[last].CreatedAt)
		asks := !p.asksNothing(w.said) || w.said != "" && mayAsk(reply)
		if isLater && p.isVisible() && asks && !(p.ByViewer && isAnswered) {
			return true
		}
	}
	return false
}

// hasAnswer does not count an answer after which the comment was edited, or its author has written again.
// Nor does one that called the comment done stand for one that leaves it open.
func (d *Discussion) hasAnswer(a Answer) bool {
	since := ""
	// A finding's id changes with its text, so an edit counts for it only if it was raised again.
	if answered := d.generalPost(a.To.ID); answered != nil && (a.To.ReviewID == "" || !a.To.Answered && !a.To.Resolved) {
		since = answered.EditedAt
	}
	if answered := d.generalPost(a.To.ID); answered != nil && !answered.Author.IsBot && !a.To.Resolved {
		since = max(since, d.lastAskedAt(func(p post) bool { return p.Author == answered.Author }))
	}
	if replies := a.To.Replies; len(replies) > 0 && !a.To.Answered && !a.To.Resolved { // as after a courtesy that replies to our question
		since = max(since, replies[len(replies)-1].CreatedAt)
	}
	return d.hasSection(since, func(s section) bool {
		return s.id == a.To.ID && (s.leftOpen || !a.LeftOpen) && text.CameBackAs(sectionText(a.Text), s.text)
	})
}

// hasSection looks through the user's answers in the conversation.
func (d *Discussion) hasSection(since string, isIt func(section) bool) bool {
	return slices.ContainsFunc(d.conversation, func(p post) bool {
		return p.ByViewer && p.isVisible() && p.CreatedAt >= since && slices.ContainsFunc(sectionsOf(p.Body), isIt)
	})
}

// OwnComment returns the id of the user's comment in the conversation that has this body. It is "" if there is none, or
// if another person has written since.
func (d *Discussion) OwnComment(body string) string {
	since := d.lastAskedAt(func(p post) bool { return !p.Author.IsBot && !p.ByViewer })
	for _, p := range d.conversation {
		if p.isVisible() && p.isOwn(withoutFooter(body)) && p.CreatedAt >= since {
			return conversationPrefix + p.ID
		}
	}
	return ""
}

// lastAskedAt is the time of the last general comment that counts, among those that are written by hand and ask anything.
func (d *Discussion) lastAskedAt(counts func(post) bool) (at string) {
	for _, p := range slices.Concat(d.reviews, d.conversation) {
		if counts(p) && p.isVisible() && !p.asksNothing(p.Body) && !strings.Contains(p.Body, Marker) {
			at = max(at, p.postedAt())
		}
	}
	return at
}

// AddOwnComment takes in a comment that we have just posted in the conversation, and returns its id.
func (d *Discussion) AddOwnComment(p model.Post) (id string) {
	d.conversation = append(d.conversation, newPost(p))
	return conversationPrefix + p.ID
}
