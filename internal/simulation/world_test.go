package simulation

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"
)

const (
	user     = "me" // who shares a login with the agent
	reviewer = "maya"
	rabbit   = "coderabbitai[bot]"
)

// world is the truth about one pull request.
type world struct {
	t       *rapid.T
	now     time.Time
	lastID  int
	author  string
	commits []*commit
	posts   []*post
	threads []*thread
	allRuns []*run
	gate
	// base has the base's commits, oldest first, of which the head holds the first merged.
	base   []*commit
	merged int

	// code is nil in the histories in which it never changes.
	code *repository

	// isSilent is set once nobody but the agent acts.
	isSilent bool
	// hasReadUnanswered is set from the read after which even an older comment stands in the way.
	hasReadUnanswered bool
	// lastAnsweredAt is when GitHub answered the core's last request.
	lastAnsweredAt time.Time
}

type commit struct {
	id   string
	at   time.Time
	runs []*run // in the order in which they started
}

type thread struct {
	line       int
	posts      []*post
	resolvedBy string
}

// post is a reply in a thread if it has one, a review if it has a state, and else a comment in the conversation.
type post struct {
	id                  int
	author, body        string
	createdAt, editedAt time.Time
	thread              *thread
	state, commit       string
	// quotable is a part of the body that no other post has, and that no edit changes.
	quotable string

	// token is a word that only this version of this post has. It is empty if the post asks for nothing.
	token string
	// These are about this version. It is settled once it was dealt with, or its reviewer has ended it.
	isShown, isSettled bool
	// awaitsReply is set when the agent has answered it and left it open.
	awaitsReply bool
}

func newWorld(t *rapid.T) *world {
	w := &world{t: t, now: time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)}
	w.author = pick(w, "author", user, user, "sam")
	w.baseMoves()
	w.merged = 1
	w.push()
	return w
}

func pick[T any](w *world, label string, among ...T) T {
	return rapid.SampledFrom(among).Draw(w.t, label)
}

func (w *world) pass(d time.Duration) { w.now = w.now.Add(d) }

// nextID also lets a second pass, so that no two things happen at once.
func (w *world) nextID() int {
	w.pass(time.Second)
	w.lastID++
	return w.lastID
}

func (w *world) newCommit() *commit {
	id := strings.Repeat(fmt.Sprintf("c%04d", w.nextID()), 8)
	return &commit{id: id, at: w.now}
}

func (w *world) head() *commit { return w.commits[len(w.commits)-1] }

func (w *world) add(p *post) *post {
	p.id = w.nextID()
	p.createdAt = w.now
	w.posts = append(w.posts, p)
	if p.thread != nil {
		p.thread.posts = append(p.thread.posts, p)
	}
	w.t.Logf("%s writes in %s: %q", p.author, p.commentID(), p.body)
	return p
}

func (w *world) postsWhere(is func(*post) bool) []*post {
	return slices.DeleteFunc(slices.Clone(w.posts), func(p *post) bool { return !is(p) })
}

func (w *world) postsOf(commentID string) []*post {
	return w.postsWhere(func(p *post) bool { return p.commentID() == commentID })
}

func (p *post) commentID() string {
	switch {
	case p.thread != nil:
		return fmt.Sprint("pr:", p.thread.posts[0].id)
	case p.isReview():
		return fmt.Sprint("pr:r", p.id)
	}
	return fmt.Sprint("pr:c", p.id)
}

func (p *post) isReview() bool { return p.state != "" }

func (p *post) isInConversation() bool { return p.thread == nil && !p.isReview() }

func (p *post) isOwed() bool { return p.token != "" && !p.isSettled }

func (p *post) writtenAt() time.Time {
	if p.editedAt.IsZero() {
		return p.createdAt
	}
	return p.editedAt
}

func (w *world) push() {
	w.commits, w.isQueued = append(w.commits, w.newCommit()), false
	w.t.Logf("%.5s is pushed", w.head().id)
}
