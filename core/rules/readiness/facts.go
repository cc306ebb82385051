// Package readiness says whether a pull request is ready to merge, as a pure function of what is known about it.
// Its one unforgivable error is "ready" when it is not. So the zero value of every fact means that it is not known,
// and whatever is not known or not understood counts against being ready.
package readiness

import (
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/turns"
)

// Facts is all that a state rests on.
type Facts struct {
	Now time.Time
	// Failures says why parts could not be read. Any of them makes the state unknown.
	Failures note.List
	Pull     *Pull
	// HasNoPull is set when it is certain that there is none.
	HasNoPull bool
	// Named is the pull request as the caller named it, for advice to repeat. It is empty for the branch's.
	Named string

	Comments           model.Part[Tally]
	Clone              model.Part[Clone]
	IsReviewingLocally bool
	// HasAgent is set once an agent follows the pull request, or this clone has read what is unanswered in it.
	HasAgent bool
}

// Tally counts the open comments.
type Tally struct {
	Unanswered, Answered, AwaitingReply int
	UnansweredIDs, AwaitingIDs          []string
	// OlderIDs wait too, and are not among UnansweredIDs.
	OlderIDs []string
	// BotIDs are those of both that wait for an answer to a bot, and PeopleWaiting names the authors of the others.
	BotIDs, PeopleWaiting []string
	// HasBotProse is set if one of BotIDs is more than a finding in a thread, which names its own commit.
	HasBotProse bool
	// LostFixIDs are those that were closed with a change which is gone.
	LostFixIDs []string
}

// Clone is how the checkout differs from the pull request.
type Clone struct {
	Uncommitted []string // the changed files that have comments, hold a fix, or were made by an agent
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
	Stage             model.Stage
	Branch            string
	HeadRepository    model.Repo
	// Push is zero unless the pull request is checked out.
	Push model.PushTarget
	// IsOthers is set unless the user is its author. Viewer is the user's login, where a reason may name them.
	IsOthers, HasOwnReview bool
	Viewer                 string
	// Gate is whole only if Queue and Stack are too.
	Gate  model.Part[model.Gate]
	Queue model.Queue
	// Stack is nil outside GitHub's own stacks. BaseOf then has the pull requests whose branches it is built on.
	Stack  *model.Stack
	BaseOf []int
	Rules  model.BaseRules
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

	Checks model.Part[[]model.Check]
	// OwnJob names the job in which the caller runs, if any. It has reported, but is not among Checks.
	OwnJob string
	// RanBefore decides nothing.
	RanBefore []string
	// Annotated names the checks that have not failed, but have annotations of failures. They decide nothing.
	Annotated []string
	Reviewers model.Part[[]turns.Reviewer]
	// Earlier is needed only until GapEnd.
	Earlier model.Part[[]model.EarlierCommit]

	// Waivers are those that nobody has allowed yet.
	Waivers model.Part[[]model.Waiver]
	// Ended decides nothing, and is nil unless the last following has ended short of ready.
	Ended        *model.Ended
	HasAutoMerge bool
	// Budget is nil unless an agent is following the pull request.
	Budget *Budget
	// Rounds decides nothing, and is nil unless it is to be shown.
	Rounds *Rounds
}

func isBeingWorkedOut(g model.Gate) bool {
	isWorkedOut := g.MergeState != model.MergeNotWorkedOut && (g.Mergeable == model.MergesCleanly || g.Mergeable == model.Conflicting)
	return g.Mergeable != "" && !isWorkedOut
}

// allowsMerge reports whether GitHub holds every rule of the base to be met.
func allowsMerge(s model.MergeState) bool {
	return s == model.MergeClean || s == model.MergeHasHooks || s == model.MergeUnstable
}
