package discussion

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
)

// id is made of the first post's, which is also what a reply is addressed to.
func (t *Thread) id() string { return threadPrefix + t.Posts[0].ID }

// orderAsShown puts a reply that was drafted before our answer, and submitted after it, behind that answer.
func (t *Thread) orderAsShown() {
	slices.SortStableFunc(t.Posts[1:], func(a, b Post) int { return strings.Compare(a.shownAt(), b.shownAt()) })
}

func (t *Thread) visiblePosts() []Post {
	return slices.DeleteFunc(slices.Clone(t.Posts), func(p Post) bool { return !p.isVisible() })
}

func (l *lister) addThread(t *Thread) {
	posts := t.visiblePosts()
	if len(posts) == 0 {
		if !t.IsResolved && slices.ContainsFunc(t.Posts, func(p Post) bool { return p.IsMinimised }) {
			l.omissions.MinimisedThreads++
		}
		return
	}
	protest := l.protestIn(t, posts)
	isDisputed := (l.Unanswered || l.WithLeftOut) && l.isDisputed(t, protest)
	if t.IsResolved && !l.IncludeResolved && !isDisputed {
		return
	}

	first := posts[0]
	c := l.newComment(first, comment.Thread, address{t.id(), "/pulls/comments/" + t.Posts[0].ID, "#discussion_r" + first.ID})
	c.Resolved, c.Outdated = t.IsResolved, t.IsOutdated
	c.Protest, c.Disputed = protest, isDisputed

	isReplaceable := false
	path, isInRepository := l.pathOf(t.Path)
	if isInRepository {
		c.Origin, isReplaceable = t.origin(path)
	}
	read := l.read(first, comment.Thread, isReplaceable)
	c.Body = l.bodyOf(first, read)
	c.Suggestion = read.Suggestion
	c.Severity = cmp.Or(first.Severity, read.Severity)
	c.Statements = []string{first.statement(read.Text, read.Suggestion)}
	if !isInRepository {
		c.Body = strayPath(t.Path) + c.Body
	}

	// A bot edits its post in a thread only to mark it as addressed.
	c.Answered = l.isAnswered(l.addReplies(c, posts), func(p Post) bool { return !p.Author.IsBot })
	c.AwaitsReply = c.Answered && !c.Resolved
	l.add(c)
}

// addReplies returns the first of posts, and those after it that say something.
func (l *lister) addReplies(c *comment.Comment, posts []Post) []Post {
	spoken := []Post{posts[0]}
	for _, reply := range posts[1:] {
		read := l.read(reply, comment.Thread, false)
		if said := l.bodyOf(reply, read); said != "" {
			c.Replies = append(c.Replies, l.newReply(reply, said))
		}
		if read.Text == "" {
			continue
		}
		noteActivity(c, reply)
		if reply.isNews(read.Text, spoken[len(spoken)-1]) {
			c.Statements = append(c.Statements, reply.statement(read.Text, nil))
		}
		spoken = append(spoken, reply)
	}
	return spoken
}

// isNews reports whether a reply can change what its thread calls for. Our own cannot, nor a bot's thanks for it.
func (p Post) isNews(said string, previous Post) bool {
	return !p.ByViewer && !(p.Author.IsBot && body.IsAcknowledgement(said, previous.ByViewer))
}
