package turns

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// Thread is a model.Thread as the latest look has found it.
type Thread struct {
	model.Thread
	// HasNews is set once a later look has found more in it than the first did.
	HasNews bool
	// posts are in the order in which they were shown.
	posts []post
}

// id is made of the first post's, which is also what a reply is addressed to.
func (t *Thread) id() string { return threadPrefix + t.posts[0].ID }

// setPosts puts a reply that was drafted before our answer, and submitted after it, behind that answer.
func (t *Thread) setPosts(posts []model.Post) {
	t.Posts, t.posts = posts, postsOf(posts)
	slices.SortStableFunc(t.posts[1:], func(a, b post) int { return strings.Compare(a.shownAt(), b.shownAt()) })
}

func (t *Thread) visiblePosts() []post {
	return slices.DeleteFunc(slices.Clone(t.posts), func(p post) bool { return !p.isVisible() })
}

func (l *lister) addThread(t *Thread) {
	posts := t.visiblePosts()
	if len(posts) == 0 {
		if !t.IsResolved && slices.ContainsFunc(t.posts, func(p post) bool { return p.IsMinimised }) {
			l.omissions.MinimisedThreads++
		}
		return
	}
	showsDisputes := l.Unanswered || l.WithLeftOut
	if t.IsResolved && !l.IncludeResolved && !showsDisputes {
		return
	}

	first := posts[0]
	c := l.newComment(first, model.ThreadKind, address{t.id(), "/pulls/comments/" + t.posts[0].ID, "#discussion_r" + first.ID})
	c.Resolved, c.Outdated = t.IsResolved, t.IsOutdated

	isReplaceable := false
	path, isInRepository := l.pathOf(t.Path)
	if isInRepository {
		c.Reviewed, isReplaceable = t.reviewedCode(path)
	}
	read := l.read(first, model.ThreadKind, isReplaceable)
	c.Body = l.bodyOf(first, read)
	c.Suggestion = read.Suggestion
	c.Severity = cmp.Or(first.Severity, read.Severity)
	c.Statements = []string{first.statement(read.Text, read.Suggestion)}
	if !isInRepository {
		c.Body = strayPath(t.Path) + c.Body
	}

	turn := newTurn(c.ID, first, read.Text)
	turn.isLeftOpen = !t.IsResolved || l.wasResolvedByReviewer(t)
	if read.Suggestion == nil && bots.IsCourtesy(read.Text) {
		turn.messages = nil
	}
	for _, reply := range posts[1:] {
		l.addReply(c, &turn, reply)
	}
	if isReplaceable {
		l.takeNewestSuggestion(c, posts)
	}
	if showsDisputes {
		l.judgeObjection(c, t, turn)
	}
	l.describeTurn(c, turn)
	c.AwaitsReply = c.Answered && !c.Resolved
	if !c.IsOpen() && (l.wasResolvedByUs(t) || l.marks.closingOf(c).WasDisputed) {
		l.markClosed(c)
	}
	if l.Unanswered && !c.Resolved && len(turn.messages) == 0 {
		c.LeftOut = model.ApprovingThread
	}
	if c.IsOpen() || l.IncludeResolved {
		l.add(c)
	}
}

func (l *lister) addReply(c *model.Comment, turn *turn, reply post) {
	read := l.read(reply, model.ThreadKind, false)
	shown := l.newReply(reply, l.bodyOf(reply, read))
	if read.Text != "" {
		noteActivity(c, reply)
	}
	// Our own answer cannot change what the thread calls for.
	if l.take(turn, reply, read.Text) && !(reply.ByViewer && turn.messages[len(turn.messages)-1].isAnswer) {
		shown.Statement = reply.statement(read.Text, nil)
		c.Statements = append(c.Statements, shown.Statement)
	}
	if shown.Body != "" {
		c.Replies = append(c.Replies, shown)
	}
}

var suggestionFence = regexp.MustCompile("(?m)^[ \t]*(```+|~~~+)[ \t]*suggestion")

// takeNewestSuggestion lets the last reply that has one replace the comment's own, which then stays in its body. If it is
// not clear what that reply suggests, nothing is.
func (l *lister) takeNewestSuggestion(c *model.Comment, posts []post) {
	for _, reply := range slices.Backward(posts[1:]) {
		if said := l.said(reply); strings.Contains(said, "suggestion") && suggestionFence.MatchString(said) {
			suggestedIn := l.newReply(reply, said)
			c.Suggestion, c.SuggestedIn = l.read(reply, model.ThreadKind, true).Suggestion, &suggestedIn
			c.Body = l.bodyOf(posts[0], l.read(posts[0], model.ThreadKind, false))
			return
		}
	}
}
