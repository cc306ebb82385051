package model

import "time"

// Account tells the app "renovate" from a person of that name.
type Account struct {
	Login string
	IsBot bool
}

// String is the login as a user would write it to mean only this account.
func (a Account) String() string {
	if a.IsBot {
		return a.Login + "[bot]"
	}
	return a.Login
}

// Ghost is the login of every deleted account.
const Ghost = "ghost"

// Activity is what a pull request shows of its reviewers besides their posts. Teams are left out.
type Activity struct {
	// Awaited are those whom GitHub lists as asked for a review. Requests says when anyone was, oldest first.
	Awaited   []Account
	Requests  []ReviewRequest
	Reactions []Reaction
}

// ReviewRequest is one asking for a review.
type ReviewRequest struct {
	Of Account
	At time.Time
}

// Reaction is an emoji on the pull request or on one of its last comments.
type Reaction struct {
	Login string
	Emoji string
	At    time.Time
}

// Post is anything that somebody wrote on GitHub. Its times are in ISO 8601 and UTC, so they compare as text.
type Post struct {
	ID, Body string
	Author   Account
	ByViewer bool
	// ByMember is set for an owner, a member or a collaborator. CanPush is known only in a review.
	ByMember, CanPush bool
	// IsDraft is set while it is part of a review that has not been submitted.
	IsDraft     bool
	IsMinimised bool
	Severity    Severity // if GitHub has one beside the body

	CreatedAt, EditedAt, UpdatedAt string
	// PublishedAt is when it became visible at the latest, as the comments of a draft keep their CreatedAt.
	PublishedAt string

	// These are a review's.
	SubmittedAt string
	Commit      string
	Verdict     Verdict
	IsDismissed bool
}

// Thread is a discussion on a place in the diff. Its first post began it.
type Thread struct {
	NodeID     string
	Posts      []Post
	IsResolved bool
	ResolvedBy string
	// CannotReply is set when GitHub says that the user may not. What it says of resolving is wrong for an app's token.
	CannotReply bool

	Path, Commit, Hunk              string
	IsOutdated, IsOnFile            bool
	Line, StartLine                 int
	OriginalLine, OriginalStartLine int
	StartsLeft, EndsLeft            bool
}

// The emojis by which a bot shows its progress.
const (
	Eyes     = "EYES"
	ThumbsUp = "THUMBS_UP"
)
