package github

import (
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
)

// id is the thread's first comment's, which is also what a reply is addressed to.
func (t *thread) id() string {
	if len(t.comments) == 0 {
		return ""
	}
	return threadPrefix + t.comments[0].id
}

// orderAsShown puts a reply that was drafted before our answer, and submitted after it, behind that answer.
func (t *thread) orderAsShown() {
	slices.SortStableFunc(t.comments[min(1, len(t.comments)):], func(a, b post) int {
		return strings.Compare(a.shown(), b.shown())
	})
}

func (n *normaliser) addThread(t *thread) {
	isDisputed := t.resolved && (n.Unanswered || n.WithLeftOut) && n.isDisputed(t)
	if t.resolved && !n.IncludeResolved && !isDisputed {
		return
	}
	first := slices.IndexFunc(t.comments, post.isVisible)
	if first < 0 {
		if !t.resolved && slices.ContainsFunc(t.comments, func(said post) bool { return said.minimised }) {
			n.minimised++
		}
		return
	}
	head := t.comments[first]
	c := n.newComment(head, t.id(), comment.Thread, "/pulls/comments/"+t.comments[0].id, "#discussion_r"+head.id)
	c.Resolved, c.Disputed, c.Outdated, c.Protest = t.resolved, isDisputed, t.outdated, n.protest(t)

	replaceable := false
	path, ok := n.pathOf(t.path)
	if ok {
		c.Origin, replaceable = t.origin(path)
	}
	read := head.read(comment.Thread, replaceable)
	c.Body, c.Suggestion, c.Severity = n.bodyOf(head, read), read.Suggestion, read.Severity
	if stated := comment.SeverityOf(head.severity); stated != "" {
		c.Severity = stated
	}
	if !ok {
		c.Body = strayPath(t.path) + c.Body
	}
	c.Statements = []string{head.statement(read.Text, read.Suggestion)}

	discussion := append([]post{head}, n.addReplies(c, head, t.comments[first+1:])...)
	c.Answered = n.isAnswered(discussion, func(said post) bool { return !said.byBot })
	c.AwaitsReply = c.Answered && !c.Resolved
	n.add(c)
}

// addReplies returns the replies that say something.
func (n *normaliser) addReplies(c *comment.Comment, previous post, replies []post) (spoken []post) {
	for _, reply := range replies {
		if !reply.isVisible() {
			continue
		}
		read := reply.read(comment.Thread, false)
		if said := n.bodyOf(reply, read); said != "" {
			c.Replies = append(c.Replies, n.newReply(reply, said))
		}
		if read.Text == "" {
			continue
		}
		if noteActivity(c, reply); reply.isNews(read.Text, previous) {
			c.Statements = append(c.Statements, reply.statement(read.Text, nil))
		}
		spoken, previous = append(spoken, reply), reply
	}
	return spoken
}
