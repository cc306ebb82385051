// Package readiness says whether a pull request is ready to merge, as a pure function of what is known about it.
// Its one unforgivable error is "ready" when it is not. So the zero value of every fact means that it is not known,
// and whatever is not known or not understood counts against being ready.
package readiness

import (
	"time"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/reviewer"
)

// Part is something that may have been read only in part, or not at all.
type Part[T any] struct {
	Value   T
	IsWhole bool
}

// Facts is all that a state rests on.
type Facts struct {
	Now time.Time
	// Failures says why parts could not be read. Any of them makes the state unknown.
	Failures []string
	Pull     *Pull
	// HasNoPull is set when it is certain that there is none.
	HasNoPull bool
	// Named is the pull request as the caller named it, for advice to repeat. It is empty for the branch's.
	Named string

	Comments           Part[Tally]
	Clone              Part[Clone]
	IsReviewingLocally bool
}

// Tally counts the open comments.
type Tally struct {
	Unanswered, Answered, AwaitingReply int
	UnansweredIDs, AwaitingIDs          []string
	// BotFindingIDs are those of UnansweredIDs that are findings by bots.
	BotFindingIDs []string
}

// Clone is how the checkout differs from the pull request.
type Clone struct {
	Uncommitted []string // the changed files that have comments
	Unpushed    int
	RemoteAhead bool
	// PushUnseen is set when HEAD was pushed a moment ago, and GitHub still shows the commit before.
	PushUnseen bool
}

// Pull is a pull request.
type Pull struct {
	Number            int
	Title, Link, Head string
	Base, Author      string
	Stage             Stage
	// Gate is whole only if Queue and Stack are too.
	Gate  Part[Gate]
	Queue Queue
	// Stack is nil outside GitHub's own stacks. BaseOf then has the pull requests whose branches it is built on.
	Stack  *Stack
	BaseOf []int
	Rules  Rules
	// Indecision includes this look.
	Indecision Indecision
	// AwaitsTeam is set while a team is asked for a review.
	AwaitsTeam bool
	// PushedAt is the latest sign of a push, as GitHub gives no time for one.
	PushedAt time.Time
	// DoubtEnd puts off GapEnd, if the push may have come later than PushedAt.
	DoubtEnd time.Time
	// OpenThreads counts those that are not resolved, whoever they wait for.
	OpenThreads int

	Checks Part[[]check.Check]
	// OwnJob names the job in which the caller runs, if any. It has reported, but is not among Checks.
	OwnJob string
	// Annotated names the checks that have not failed, but have annotations of failures. They decide nothing.
	Annotated []string
	Reviewers Part[[]reviewer.Reviewer]
	// Earlier is needed only until GapEnd.
	Earlier Part[[]Commit]

	// Budget is nil unless an agent is following the pull request.
	Budget *Budget
	// Rounds decides nothing, and is nil unless it is to be shown.
	Rounds *Rounds
}

// Commit is one before the head. In a list they are newest first, and the base comes last.
type Commit struct {
	ID     string   `json:"id"`
	Checks []string `json:"checks"`
}

// Gate is what GitHub says about the merge. Its types have GitHub's own words as their values.
type Gate struct {
	Mergeable  Mergeable
	MergeState MergeState
	Decision   Decision
	IsDraft    bool
	Required   []string // the names of the checks that the base demands
}

func (g Gate) isBeingWorkedOut() bool {
	isWorkedOut := g.MergeState != notWorkedOut && (g.Mergeable == mergesCleanly || g.Mergeable == conflicting)
	return g.Mergeable != "" && !isWorkedOut
}

// Stage is where a pull request is in its life.
type Stage string

const (
	IsOpen   Stage = "OPEN"
	IsMerged Stage = "MERGED"
	IsClosed Stage = "CLOSED"
)

// IsOver reports whether the pull request is known to be merged or closed.
func (s Stage) IsOver() bool { return s == IsMerged || s == IsClosed }

// Mergeable says whether the branch and its base can be merged without a conflict.
type Mergeable string

const (
	mergesCleanly Mergeable = "MERGEABLE"
	conflicting   Mergeable = "CONFLICTING"
)

// MergeState is GitHub's own summary. Any value but these is a block.
type MergeState string

const (
	clean    MergeState = "CLEAN"
	hasHooks MergeState = "HAS_HOOKS"
	// unstable only repeats what the checks say, but counts runs that a later one has replaced.
	unstable     MergeState = "UNSTABLE"
	dirty        MergeState = "DIRTY"
	behindBase   MergeState = "BEHIND"
	inDraft      MergeState = "DRAFT"
	notWorkedOut MergeState = "UNKNOWN"
)

// allowsMerge reports whether GitHub holds every rule of the base to be met.
func (s MergeState) allowsMerge() bool { return s == clean || s == hasHooks || s == unstable }

// Decision is what the reviews add up to.
type Decision string

const (
	// NoneNeeded stands for GitHub's null, so that it differs from a decision that was not read.
	NoneNeeded     Decision = "NONE_NEEDED"
	approved       Decision = "APPROVED"
	wantsChanges   Decision = "CHANGES_REQUESTED"
	reviewRequired Decision = "REVIEW_REQUIRED"
)
