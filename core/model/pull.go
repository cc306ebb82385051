package model

import "time"

// PullRequest is what GitHub says of one. A part that was not asked for is nil, but Base always has its Tip.
type PullRequest struct {
	Ref
	NodeID string
	Stage  Stage
	Author Account
	Branch string
	Head   string
	HeadAt time.Time // the head commit's date
	// WrittenAt is the author date of its newest commit that is no merge, which neither a rebase nor a merge of the base moves.
	WrittenAt time.Time
	// HasAutoMerge is set while GitHub would merge it as soon as its rules allow.
	HasAutoMerge bool
	// Commits are those of its own that are known, by which a checkout is found to descend from it.
	Commits []string

	Description Post
	// Editor is who last edited the description.
	Editor                Account
	Threads               []Thread
	Reviews, Conversation []Post
	// HasAllPosts is set when each of these lists was read to its end.
	HasAllPosts bool

	Checks   *Checks
	Standing *Standing
	Base     *Base
	Purpose  *Purpose
}

// IsOpen reports whether p is known to be neither merged nor closed.
func (p *PullRequest) IsOpen() bool { return p.Stage == Open }

// Listed is an open pull request of the user's, as a search gives it.
type Listed struct {
	Ref
	Title  string `json:"title"`
	Branch string `json:"branch"`
	IsOwn  bool   `json:"isOwn"`
	// IsAsked is set if the user or one of their teams is asked for a review, or was a moment ago.
	IsAsked bool `json:"isAsked"`
}

// Checks is what has been reported on the head commit.
type Checks struct {
	CheckReports
	// Err says why that is not all.
	Err error
	// UpdatedAt is the pull request's last change, which hints at a push while the head has no check.
	UpdatedAt time.Time
	// The queue comes with the checks, as its failures are read with theirs.
	Queue    Queue
	QueueErr error
}

// Standing is how far a pull request has come on its way to being merged.
type Standing struct {
	Title    string
	OpenedAt time.Time
	// HeadRepository holds the branch. It is zero if that fork was deleted.
	HeadRepository Repo
	// LinesChanged is GitHub's count of those that are added and removed.
	LinesChanged int

	Gate  Gate
	Stack *Stack
	// Err says why Gate or Stack is not whole.
	Err   error
	Rules BaseRules
	// BaseOf is the pull request whose branch is the base, the one under that, and so on.
	BaseOf []int

	// RanBefore names the checks that ran on the commit before the head.
	RanBefore []string

	AwaitsTeam bool
	Activity   Part[Activity]
	// Pulse is nil if it could not be read.
	Pulse *Pulse
}

// Pulse is as much of a pull request as one small request gives, to tell whether a wait must read it again.
type Pulse struct {
	// Fingerprint changes when anything does that could end a wait, but not when one more check passes.
	Fingerprint string
	// UnderWay counts the checks, and the workflows that test the change, which have not ended.
	UnderWay int
}

// Base is the branch that a pull request is to be merged into.
type Base struct {
	Name string
	// Tip is the commit that GitHub last compared with.
	Tip string
	// Parents are the base's commits that the pull request's own have as parents. They are read only on request.
	Parents []string
}

// Part is something that may have been read only in part, or not at all.
type Part[T any] struct {
	Value   T
	IsWhole bool
}

// Stage is where a pull request is in its life.
type Stage string

// IsOver reports whether the pull request is known to be merged or closed.
func (s Stage) IsOver() bool { return s == Merged || s == Closed }

const (
	Open   Stage = "OPEN"
	Merged Stage = "MERGED"
	Closed Stage = "CLOSED"
)

// EarlierCommit is one before the head. In a list they are newest first, and the base comes last.
type EarlierCommit struct {
	ID     string   `json:"id"`
	Checks []string `json:"checks"`
}

// Purpose is what a pull request is for. It decides nothing, but a caller needs it to judge what is within its scope.
// Its texts have lost their hidden Markdown, and are not filtered otherwise.
type Purpose struct {
	Description string
	// IsTrusted says whether anything vouches for the pull request's author.
	IsTrusted bool
	// Issues and Files may be only the first of IssueCount and FileCount.
	Issues                []Issue
	Files                 []ChangedFile
	IssueCount, FileCount int
	IssuesErr, FilesErr   error
}

// Issue is one that the pull request closes.
type Issue struct {
	Number      int
	Title, Body string
	// By is who wrote it, from which the rules tell whether it IsTrusted.
	By Post
	// Repository is empty for the pull request's own.
	Repository string
	IsTrusted  bool
}

// ChangedFile is one that the pull request changes.
type ChangedFile struct {
	Path                 string
	Additions, Deletions int
}
