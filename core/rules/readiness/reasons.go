package readiness

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
)

// State says how far a pull request is from being merged. Its values are public.
type State string

const (
	Unknown       State = "unknown"
	NeedsWork     State = "needsWork"
	Waiting       State = "waiting"
	NeedsPerson   State = "needsPerson"
	Ready         State = "ready"
	NoPullRequest State = "noPullRequest"
	Merged        State = "merged"
	Closed        State = "closed"
)

// IsOver reports whether the pull request is merged or closed.
func (s State) IsOver() bool { return s == Merged || s == Closed }

// Outweighs reports whether s is further from ready than other, for a window with several pull requests.
func (s State) Outweighs(other State) bool {
	order := []State{Ready, NeedsPerson, Waiting, NeedsWork, Unknown}
	return slices.Index(order, s) > slices.Index(order, other)
}

// Cause is a kind of Reason. Its Code is public, and two causes can share one.
type Cause struct {
	Code  string
	State State
	// mayBlock is set if it can be why GitHub says that the merge is blocked.
	mayBlock bool
	variant  string
}

// The causes, with the values that a Reason has for each.
var (
	Unreadable = Cause{Code: "unreadable", State: Unknown}                    // the Facts have the Failures
	NotKnown   = Cause{Code: "unreadable", State: Unknown, variant: "silent"} // Parts
	NoPull     = Cause{Code: "noPullRequest", State: NoPullRequest}
	WasMerged  = Cause{Code: "merged", State: Merged}
	WasClosed  = Cause{Code: "closed", State: Closed}

	// RoundLimit comes before all work, which is what ends the loop.
	RoundLimit = Cause{Code: "roundLimit", State: NeedsPerson} // Count, IDs: comments, and Names: checks

	FixLost     = Cause{Code: "fixLost", State: NeedsWork}                     // Count, IDs
	Comments    = Cause{Code: "comments", State: NeedsWork}                    // Count, IDs
	CheckFailed = Cause{Code: "checkFailed", State: NeedsWork, mayBlock: true} // Count
	QueueFailed = Cause{Code: "queueFailed", State: NeedsWork}
	BaseMended  = Cause{Code: "baseMended", State: NeedsWork, mayBlock: true} // Names: checks
	Conflict    = Cause{Code: "conflict", State: NeedsWork}
	Behind      = Cause{Code: "behind", State: NeedsWork}
	Uncommitted = Cause{Code: "uncommitted", State: NeedsWork} // Names: files
	Unpushed    = Cause{Code: "unpushed", State: NeedsWork}    // Count: commits
	RemoteAhead = Cause{Code: "remoteAhead", State: NeedsWork}
	AskAgain    = Cause{Code: "askAgain", State: NeedsWork} // Reviewers

	ChecksRunning  = Cause{Code: "checksRunning", State: Waiting, mayBlock: true}                   // Count
	LowerRunning   = Cause{Code: "checksRunning", State: Waiting, mayBlock: true, variant: "lower"} // Numbers: pull requests
	ChecksExpected = Cause{Code: "checksExpected", State: Waiting, mayBlock: true}                  // Names: checks and bots
	PushUnseen     = Cause{Code: "checksExpected", State: Waiting, mayBlock: true, variant: "push"}
	ReviewRunning  = Cause{Code: "reviewRunning", State: Waiting} // Reviewers, and Count: local reviews
	MergeUnknown   = Cause{Code: "mergeUnknown", State: Waiting}
	InMergeQueue   = Cause{Code: "inMergeQueue", State: Waiting, mayBlock: true}

	BaseBroken   = Cause{Code: "baseBroken", State: NeedsPerson, mayBlock: true} // Names: checks
	Stalled      = Cause{Code: "stalled", State: NeedsPerson, mayBlock: true}    // Checks
	QueueStalled = Cause{Code: "stalled", State: NeedsPerson, mayBlock: true, variant: "queue"}
	MergeStalled = Cause{Code: "stalled", State: NeedsPerson, variant: "merge"}
	StackBelow   = Cause{Code: "stackBelow", State: NeedsPerson, mayBlock: true}                   // Numbers: pull requests
	HeldForBelow = Cause{Code: "stackBelow", State: NeedsPerson, mayBlock: true, variant: "check"} // Names: checks
	RebaseNeeded = Cause{Code: "rebaseNeeded", State: NeedsPerson, mayBlock: true}
	SyncNeeded   = Cause{Code: "rebaseNeeded", State: NeedsPerson, variant: "sync"}

	SignOff          = Cause{Code: "signOff", State: NeedsPerson}                          // Count, IDs: waivers
	AwaitingReply    = Cause{Code: "awaitingReply", State: NeedsPerson}                    // Count, IDs
	ChangesRequested = Cause{Code: "changesRequested", State: NeedsPerson, mayBlock: true} // Reviewers, if known
	ApprovalRequired = Cause{Code: "approvalRequired", State: NeedsPerson, mayBlock: true} // Breaches, Reviewers: who is asked, and Names: whose approval does not count
	ReviewMissed     = Cause{Code: "reviewMissed", State: NeedsPerson}                     // Reviewers
	WorkflowApproval = Cause{Code: "workflowApproval", State: NeedsPerson, mayBlock: true} // Names: checks
	Draft            = Cause{Code: "draft", State: NeedsPerson, mayBlock: true}
	NeverReported    = Cause{Code: "blocked", State: NeedsPerson, mayBlock: true} // Names: checks
	Blocked          = Cause{Code: "blocked", State: NeedsPerson}                 // Breaches, and Count: open threads
)

// Reason is one thing that stands between a pull request and its merge.
type Reason struct {
	Cause
	Count      int
	Names, IDs []string
	Numbers    []int
	Checks     []model.Check
	Reviewers  []turns.Reviewer
	Breaches   []Breach
	Parts      []PartName
}

// Judgement is a state with what it rests on.
type Judgement struct {
	State State
	// Reasons are in the order of the causes above. The state of the first is the pull request's.
	Reasons []Reason
	Facts   Facts
}

// Has reports whether one of the reasons has this cause.
func (j Judgement) Has(cause Cause) bool {
	return slices.ContainsFunc(j.Reasons, func(r Reason) bool { return r.Cause == cause })
}

// PartName names a part of the Facts that may not be known.
type PartName int

const (
	CommentsPart PartName = iota
	PullPart
	StagePart
	GatePart
	ChecksPart
	ReviewersPart
	ClonePart
	ExpectedChecksPart
	WaiversPart
)
