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
	Emoji string // such as EYES
	At    time.Time
}
