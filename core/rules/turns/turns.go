// Package turns holds the rules about what was said on a pull request: whose turn it is, who is trusted, what answers
// what, what is older, and how far each reviewer has come. They ask nobody anything.
//
//   - A post is anything that somebody wrote: a comment in a thread or in the conversation, or a review's body.
//   - A general comment is a post outside the threads. A finding is a remark on a file that a bot buried in one.
//   - Our side is the signed-in user and the pull request's author.
//   - An answer is a reply from our side that hands the turn back to the reviewer.
//   - An objection is what is asked after an answer, or after this tool has resolved the thread without one. In a resolved
//     thread that has had neither, it is someone else's last reply.
package turns

import (
	"cmp"
	"time"

	"copilot-review-reader/core/model"
)

// post is a model.Post with what the rules have found out about it.
type post struct {
	model.Post
	// whole is the body as it was posted, and outcome what its marker says.
	whole    string
	outcome  model.Outcome
	insertBy string // the bot whose marker it bears, if it is part of the description
	// byTool is set for a reply that bears our marker, and leftOpen if that says that its comment was not resolved.
	byTool, leftOpen bool
	isPlain          bool // there is no time to take its Markdown apart
}

func postsOf(all []model.Post) []post {
	posts := make([]post, len(all))
	for i, p := range all {
		posts[i] = newPost(p)
	}
	return posts
}

func (p post) isVisible() bool { return !p.IsDraft && !p.IsMinimised }

// voice is the login in whose name the post speaks.
func (p post) voice() string { return cmp.Or(p.insertBy, p.Author.Login) }

func (p post) speaksAsBot() bool { return p.Author.IsBot || p.insertBy != "" }

// postedAt is the time that a reader is told.
func (p post) postedAt() string { return cmp.Or(p.SubmittedAt, p.CreatedAt) }

// shownAt is when others could first see the post.
func (p post) shownAt() string { return max(p.CreatedAt, p.PublishedAt) }

// changedAt is when the post was last written to.
func (p post) changedAt() time.Time {
	return timeOf(max(p.CreatedAt, p.SubmittedAt, p.PublishedAt, p.EditedAt, p.UpdatedAt))
}

func timeOf(iso string) time.Time {
	at, _ := time.Parse(time.RFC3339, iso)
	return at
}
