package present

// ReviewResult is the answer of #startReview.
type ReviewResult struct {
	Success             bool         `json:"success"`
	Status              ReviewStatus `json:"status"`
	Scope               string       `json:"scope"`
	CommentsFound       *int         `json:"commentsFound,omitempty"`
	Comments            []*Comment   `json:"comments,omitzero"`
	Message             string       `json:"message,omitempty"`
	Error               string       `json:"error,omitempty"`
	UnreviewedFiles     []string     `json:"unreviewedFiles,omitempty"`
	MoreUnreviewedFiles int          `json:"moreUnreviewedFiles,omitempty"`
}

// ReviewStatus says how a review has ended, or that it has not.
type ReviewStatus string

const (
	ReviewStarted   ReviewStatus = "started"
	ReviewCompleted ReviewStatus = "completed"
	NothingToReview ReviewStatus = "nothingToReview"
	ReviewCancelled ReviewStatus = "cancelled"
	ReviewTimedOut  ReviewStatus = "timedOut"
	ReviewFailed    ReviewStatus = "failed"
)

// ApplyOutcome is what became of one id of #applySuggestions.
type ApplyOutcome struct {
	ID      string        `json:"id"`
	Success bool          `json:"success"`
	Status  OutcomeStatus `json:"status"`
	File    string        `json:"file,omitempty"`
	Message string        `json:"message,omitempty"`
	// Comment is the comment as it is now, if it was refused for having changed.
	Comment *Comment `json:"comment,omitempty"`
}

// ResolveOutcome is what became of one item of #resolveReviewComments.
type ResolveOutcome struct {
	ID       string        `json:"id"`
	Success  bool          `json:"success"`
	Status   OutcomeStatus `json:"status"`
	Replied  bool          `json:"replied"`
	Resolved bool          `json:"resolved"`
	// MayHaveReplied is set if GitHub's answer did not say whether it has taken the reply.
	MayHaveReplied bool    `json:"mayHaveReplied,omitempty"`
	Change         *Change `json:"change,omitempty"`
	// Older is set for the item that stands for all the older comments, and so has no ID.
	Older   bool   `json:"older,omitempty"`
	Message string `json:"message,omitempty"`
	// Comment is the comment as it is now, if it was refused for having changed.
	Comment *Comment `json:"comment,omitempty"`
}

// OutcomeStatus is how one item of a write has ended.
type OutcomeStatus string

const (
	Applied        OutcomeStatus = "applied"
	AlreadyApplied OutcomeStatus = "alreadyApplied"
	Refused        OutcomeStatus = "refused"

	Replied         OutcomeStatus = "replied"
	Resolved        OutcomeStatus = "resolved"
	AlreadyResolved OutcomeStatus = "alreadyResolved"
	Reopened        OutcomeStatus = "reopened"
	Failed          OutcomeStatus = "failed"
	// NotAttempted is for an item for which there was no time.
	NotAttempted OutcomeStatus = "notAttempted"
)

// Confirmation is what a person is asked before a write.
type Confirmation struct {
	Markdown string `json:"markdown"`
}

// StopVerdict lets an agent end its turn unless it has a reason.
type StopVerdict struct {
	Reason string `json:"reason,omitempty"`
	// Message is for the user.
	Message string `json:"message,omitempty"`
	// IsUnsettled is set if more time could have given another verdict.
	IsUnsettled bool `json:"isUnsettled,omitempty"`
}

// Access is how far a person has come in setting up gh.
type Access struct {
	HasGh bool `json:"hasGh"`
	// IsLoggedIn is set when every host that was asked accepted gh's login.
	IsLoggedIn bool `json:"isLoggedIn"`
}

// View is all that the editor shows of a window's review.
type View struct {
	// Bar and Outlines are absent if GitHub was not asked.
	Bar      *Bar      `json:"bar,omitempty"`
	Outlines []Outline `json:"outlines,omitempty"`
	// Problem says what could not be read, and the cure.
	Problem   string         `json:"problem,omitempty"`
	Following []FollowingRow `json:"following"`
	Waivers   []WaiverRow    `json:"waivers"`
	Items     []Item         `json:"items"`
	// Arrived has the keys of those of the unsent replies that are on GitHub after all.
	Arrived []string `json:"arrived,omitempty"`
	// IsBlind is set when no pull request could be read, so that what is on show is still the best there is.
	IsBlind bool `json:"isBlind"`
	// IsLocalFault is set when the cause lies on this machine, as when gh is missing, so that trying again costs GitHub nothing.
	IsLocalFault bool `json:"isLocalFault,omitempty"`
	// RetryAfter is how many seconds GitHub wants to be left alone.
	RetryAfter int `json:"retryAfter"`
	// IsWatching asks for another look in a while, because Copilot gives no sign when a comment is discarded.
	IsWatching bool `json:"isWatching,omitempty"`
}

// Checkout is what decides which review a window has.
type Checkout struct {
	// Key changes with a branch, a detached HEAD or a remote, after which nothing that was read may stay on show.
	Key string `json:"key"`
	// GitDirs are for the editor to watch.
	GitDirs []string `json:"gitDirs"`
	// PushedRefs has, for each of them, the refs that a push of its branch may move.
	PushedRefs [][]string `json:"pushedRefs"`
}
