package github

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
)

// No write here is ever retried. What keeps a repeated call from posting twice is looking first.

var errIncomplete = errors.New("the pull request could not be read whole, so an earlier reply or a draft review cannot be ruled out; try again")

// IsLasting reports whether err would stop the next write too, so that it need not be tried.
func IsLasting(err error) bool {
	var p *problem
	return errors.As(err, &p) && p.lasting
}

// Holds reports whether the comment id belongs to p.
func (p *Pull) Holds(id string) bool {
	_, isPost := p.postOf(id)
	return isPost || p.threadOf(id) != nil
}

func (p *Pull) threadOf(id string) *thread {
	if i := slices.IndexFunc(p.threads, func(t *thread) bool { return t.id() == id }); i >= 0 {
		return p.threads[i]
	}
	return nil
}

// postOf returns the review or conversation comment that is id, or in which the finding id is buried.
func (p *Pull) postOf(id string) (post, bool) {
	id, _, _ = strings.Cut(id, "-")
	for prefix, posts := range map[string][]post{reviewPrefix: p.reviews, conversationPrefix: p.conversation, descriptionPrefix: p.inserts} {
		if i := slices.IndexFunc(posts, func(said post) bool { return prefix+said.id == id }); i >= 0 {
			return posts[i], true
		}
	}
	return post{}, false
}

// Reply makes reply visible in c's thread, or in the conversation if c has none. It reports whether it had to post.
func (p *Pull) Reply(c *comment.Comment, reply string) (posted bool, err error) {
	if p.incomplete {
		return false, errIncomplete
	}
	if t := p.threadOf(c.ID); t != nil {
		return p.replyInThread(t, reply, c.Disputed)
	}
	delivery := p.Answer([]Answer{{To: c, Text: reply}})[0]
	return delivery == Delivery{}, delivery.Err
}

func isOwnReply(said post, reply string) bool {
	return said.byViewer && said.state != "PENDING" && cameBackAs(reply, said.body)
}

func (t *thread) shows(reply string) bool {
	return len(t.comments) > 0 && slices.ContainsFunc(t.comments[1:], func(said post) bool { return isOwnReply(said, reply) })
}

// answeredAfter leaves bots out, as they acknowledge a reply within seconds, before a call can be repeated.
func (t *thread) answeredAfter(reply string) bool {
	for _, said := range slices.Backward(t.comments) {
		if isOwnReply(said, reply) {
			return false
		}
		if !said.byViewer && !said.byBot {
			return true
		}
	}
	return false
}

func (p *Pull) replyInThread(t *thread, reply string, isDisputed bool) (bool, error) {
	switch {
	case t.shows(reply) && (!t.resolved || isDisputed) && t.answeredAfter(reply):
		return false, errors.New("you posted this very reply before, and a person has answered since; read the thread, and reply in other words")
	case t.shows(reply):
		return false, nil
	case p.hasDraft():
		return false, errDraft
	case t.cannotReply:
		return false, p.client.forbidden("GitHub does not let it reply here")
	}

	// REST, because GraphQL would put the reply in a draft review begun since we looked, and call that a success.
	route := fmt.Sprintf("%s/pulls/%d/comments/%s/replies", p.restPath(), p.Number, t.comments[0].id)
	_, failure := p.client.post(p.client.write, route, map[string]string{"body": reply})
	if failure != nil && failure.refused {
		return false, failure
	}

	unverified := p.reread(t)
	switch {
	case t.shows(reply):
		return true, nil
	case failure != nil:
		return false, fmt.Errorf("the reply may not have arrived: %w. Repeating this call is safe", failure)
	case unverified != nil:
		return true, fmt.Errorf("the reply was sent, but could not be checked: %w. Repeating this call is safe", unverified)
	}
	return true, errors.New("the reply was sent, but GitHub does not show it yet; look at the thread, then repeat this call")
}

func (p *Pull) reread(t *thread) error {
	r := p.client.query("Thread", func(d *document) string { return inThread(d, t.nodeID, repliesList.firstPage(d)) })
	if failure := r.problemWith("node"); failure != nil {
		return failure
	}
	fresh := &thread{nodeID: t.nodeID}
	if err := p.client.readReplies(fresh, r.data.Get("node.comments")); err != nil {
		return err
	}
	if len(fresh.comments) > 0 {
		t.comments = fresh.comments
	}
	return nil
}

// IsDismissed reports whether c is part of a review that was dismissed.
func (p *Pull) IsDismissed(c *comment.Comment) bool {
	said, _ := p.postOf(c.ID)
	return said.state == "DISMISSED"
}
