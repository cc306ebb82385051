// Package discussion holds the rules about what was said on a pull request: whose turn it is, who is trusted, what
// answers what, and what a newer post replaces. They are pure functions of a Record, and ask nobody anything.
//
//   - A post is anything that somebody wrote: a comment in a thread or in the conversation, or a review's body.
//   - A general comment is a post outside the threads. A finding is a remark on a file that a bot buried in one.
//   - Our side is the signed-in user and the pull request's author.
//   - An answer is a reply from our side that hands the turn back to the reviewer.
//   - A protest is what is asked after an answer, or after this tool has resolved the thread without one.
package turns

import (
	"cmp"
	"time"

	"copilot-review-reader/core/model"
)

// Record is all that was said on a pull request. Its times are in ISO 8601 and UTC, so they compare as text.
type Record struct {
	Number int
	Link   string // of the pull request's web page
	APIURL string // of its repository
	Author model.Account
	Head   string
	HeadAt time.Time // the head commit's date

	Description Post
	// Editor is who last edited the description.
	Editor       model.Account
	Threads      []*Thread
	Reviews      []Post
	Conversation []Post
	// IsWhole is set when every list was read to its end.
	IsWhole bool
}

// Post is anything that somebody wrote.
type Post struct {
	ID, Body string
	Author   model.Account
	ByViewer bool
	// ByMember is set for an owner, a member or a collaborator. CanPush is known only in a review.
	ByMember, CanPush bool
	// IsDraft is set while it is part of a review that has not been submitted.
	IsDraft     bool
	IsMinimised bool
	Severity    model.Severity // if GitHub has one beside the body

	CreatedAt, EditedAt, UpdatedAt string
	// PublishedAt is when it became visible at the latest, as the comments of a draft keep their CreatedAt.
	PublishedAt string

	// These are a review's.
	SubmittedAt string
	Commit      string
	Verdict     model.Verdict
	IsDismissed bool

	insertBy string // the bot whose marker it bears, if it is part of the description
	// byTool is set for a reply that bears our marker, and leftOpen if that says that its comment was not resolved.
	byTool, leftOpen bool
	isPlain          bool // there is no time to take its Markdown apart
}

// Thread is a discussion on a place in the diff. Its first post began it.
type Thread struct {
	NodeID     string
	Posts      []Post
	IsResolved bool
	ResolvedBy string
	// CannotReply and CannotResolve are set when GitHub says that the user may not.
	CannotReply, CannotResolve bool
	// HasNews is set once a later look has found more in it than the first did.
	HasNews bool

	Path, Commit, Hunk              string
	IsOutdated, IsOnFile            bool
	Line, StartLine                 int
	OriginalLine, OriginalStartLine int
	StartsLeft, EndsLeft            bool
}

func (p Post) isVisible() bool { return !p.IsDraft && !p.IsMinimised }

// voice is the login in whose name the post speaks.
func (p Post) voice() string { return cmp.Or(p.insertBy, p.Author.Login) }

func (p Post) speaksAsBot() bool { return p.Author.IsBot || p.insertBy != "" }

// postedAt is the time that a reader is told.
func (p Post) postedAt() string { return cmp.Or(p.SubmittedAt, p.CreatedAt) }

// shownAt is when others could first see the post.
func (p Post) shownAt() string { return max(p.CreatedAt, p.PublishedAt) }

// changedAt is when the post was last written to.
func (p Post) changedAt() time.Time {
	return timeOf(max(p.CreatedAt, p.SubmittedAt, p.PublishedAt, p.EditedAt, p.UpdatedAt))
}

func timeOf(iso string) time.Time {
	at, _ := time.Parse(time.RFC3339, iso)
	return at
}
