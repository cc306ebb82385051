package model

import (
	"strings"
	"time"
)

// Gate is what GitHub says about the merge. Its types have GitHub's own words as their values.
type Gate struct {
	Mergeable  Mergeable
	MergeState MergeState
	Decision   Decision
	IsDraft    bool
	Required   []string // the names of the checks that the base demands
}

// Mergeable says whether the branch and its base can be merged without a conflict.
type Mergeable string

const (
	MergesCleanly Mergeable = "MERGEABLE"
	Conflicting   Mergeable = "CONFLICTING"
)

// MergeState is GitHub's own summary. A value that is not known is a block too.
type MergeState string

const (
	MergeClean    MergeState = "CLEAN"
	MergeHasHooks MergeState = "HAS_HOOKS"
	// MergeUnstable only repeats what the checks say, but counts runs that a later one has replaced.
	MergeUnstable     MergeState = "UNSTABLE"
	MergeBlocked      MergeState = "BLOCKED"
	MergeDirty        MergeState = "DIRTY"
	MergeBehind       MergeState = "BEHIND"
	MergeDraft        MergeState = "DRAFT"
	MergeNotWorkedOut MergeState = "UNKNOWN"
)

// Decision is what the reviews add up to.
type Decision string

const (
	// NoReviewNeeded stands for GitHub's null, so that it differs from a decision that was not read.
	NoReviewNeeded     Decision = "NONE_NEEDED"
	ReviewsApprove     Decision = "APPROVED"
	ReviewsWantChanges Decision = "CHANGES_REQUESTED"
	ReviewRequired     Decision = "REVIEW_REQUIRED"
)

// Queue is how a pull request stands to the merge queue. GitHub calls it CLEAN both in the queue and after it was thrown out.
type Queue struct {
	Entry *QueueEntry // nil unless it is queued
	// Removal is the last time that it left the queue, if it has.
	Removal *QueueRemoval
}

// QueueEntry is a place in the merge queue.
type QueueEntry struct {
	Position int
	Since    time.Time
}

// QueueRemoval is a pull request's leaving the merge queue.
type QueueRemoval struct {
	At time.Time
	// Reason is free text, such as "failed_checks".
	Reason string
	// Group is the commit that the queue tested, if it made one.
	Group        string
	GroupParents []string
}

// IsConflict reports whether the group could not be made, so that no check ran.
func (r *QueueRemoval) IsConflict() bool {
	return strings.Contains(strings.ToLower(r.Reason), "conflict")
}

// Stack is one of GitHub's own, in which a pull request merges only with all those under it.
type Stack struct {
	// Lower has those under this one, the nearest first.
	Lower []LowerPull
}

// LowerPull is a pull request further down a Stack.
type LowerPull struct {
	Number int
	Stage  Stage
	Head   string
	Gate   Gate
	// Checks is nil unless it may explain why this one is held.
	Checks *Checks
}

// Rule is one of the base's. Its value is GitHub's name for it, where it has one.
type Rule string

const (
	SignaturesRule       Rule = "REQUIRED_SIGNATURES"
	DeploymentsRule      Rule = "REQUIRED_DEPLOYMENTS"
	CodeScanningRule     Rule = "CODE_SCANNING"
	ResolvedThreadsRule  Rule = "REQUIRED_REVIEW_THREAD_RESOLUTION"
	LinearHistoryRule    Rule = "REQUIRED_LINEAR_HISTORY"
	StatusChecksRule     Rule = "REQUIRED_STATUS_CHECKS"
	CodeOwnersRule       Rule = "CODE_OWNER_REVIEW"
	LastPushApprovalRule Rule = "LAST_PUSH_APPROVAL"
)

// BaseRules is what the base demands, and the evidence on it. GitHub does not say which rule it is that fails.
type BaseRules struct {
	InForce []Rule
	// Environments are those to which the head must be deployed, and Deployed those to which it was.
	Environments, Deployed []string
	// Unsigned are the commits without a valid signature.
	Unsigned        []string
	AwaitsCodeOwner bool
	// Approvals is how many are needed, or 0 if that is not known.
	Approvals int
}
