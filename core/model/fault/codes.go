package fault

// The codes, each with the values that its Fault has.
const (
	// git, and the files of the work tree. A file's fault follows its name.
	NoGit     Code = iota + 1
	GitNotRun      // Why
	GitFailed      // Name, Why
	GitSays        // Why
	NotARepository
	InFolder        // Name, Why
	NoSharedHistory // Name
	FileMissing
	FileBinary
	FileOutside
	FileTooLong // Count
	FileNoRoom
	FileUnread // Why
	FileSparse
	FileMaybeSparse // Why

	// The state file and the journal.
	StateUnread    // Name, Why
	StateUnwritten // Name, Why
	StateContended // Name
	StateNewer     // Name, Count
	StateDamaged   // Name, Why
	NoVersion
	JournalDamaged  // Name
	JournalDenied   // Name
	JournalDiskFull // Name
	JournalUnusable // Name

	// Copilot's panel.
	NoEditor
	CopilotAbsent
	CopilotChanged // Name, Why
	UnknownShapes  // Count
	ServiceUnbuilt
	ServiceNotFound // Count
	NothingDescribed
	PanelNotRescued // Why
	NowhereToMark

	// The dump.
	DumpTracked
	DumpOfOtherBranch // Name
	DumpAbandoned
	DumpEncoding
	DumpNotArray
	DumpLacksBody // Count
	ResolvedInDump
	NoFolder
	NothingToDump
	OldDumpInTheWay // Why
	OldDumpMayHoldMore

	// A local review.
	ReviewUnavailable
	ReviewNotEnabled // Why
	ReviewCancelled
	ReviewTimedOut
	ReviewWithoutResult
	ReviewInUnknownShape // Count
	NoReviewCommand
	NoChangesFromGit // Why
	WindowWithoutFolder
	InRepository   // Name, Why
	TooManyChanges // Count, and the limit as Name
	UnknownBase    // Name
	NoBase
	BranchNotReviewable   // Why
	WorktreeNotReviewable // Why
	NothingReviewable
	DumpWouldBeSent // Name, Why
	TrackedByGit
	NotUTF8 // Name

	// Finding a pull request.
	NoRemote
	NoneFound // Why
	DetachedWithoutPull
	NoSuchNumber
	NoLoginToHost // Name
	NoLoginToItsHost
	CheckoutElsewhere
	OnlyBranchName

	// Reading one. The name of a list says what its items are.
	PullNotInAnswer
	FailedLately
	PartialAnswer // Why
	ListStopped   // Name, Count, Why
	ListWithGaps  // Name, Why
	PageNotInAnswer
	CursorRepeated
	TooManyPages // Count
	ServerLacksChecks
	ServerLacksField // Name
	EvidenceUnread   // Notes
	LogSpared
	LogExpired
	LogNotFound
	LogTooLarge
	TooManyLogs // Count

	// Looking up the comment that a write is about.
	NoSuchComment
	LookupFailed // Notes
	CommentChanged
	CommentUnread
	CommentEditedOrHidden
	CommentIsCheck
	CommentSettled
	TooLate

	// Replying and resolving.
	OlderUnread    // Notes
	NoPullToPostOn // Notes
	SeveralPullsToPostOn
	ReplyToLocal
	PullIncomplete
	NewsInThread
	ThreadUnchecked // Why
	ReplyUncertain  // Why
	ReplyUnchecked  // Why
	ReplyNotShown
	CommentUncertain // Why
	ResolveUncertain // Why
	ReopenUncertain  // Why
	NotInAnswer
	LeftOpen
	LeftResolved
	NotReopened     // Why
	TwinNotResolved // Name, Why
	ReviewDismissed

	// An item's outcome, and the rules of a project.
	NoReason // Name
	SecretInReply
	FixedWithoutChange
	UnknownCommit   // Name
	CommitUnchecked // Why
	SettingsUnread  // Why
	PeopleResolve
	WouldMergeUnpushed
	WouldMergeUnsigned
	CheckNotFailing

	// Accepting waivers.
	NoSuchWaiver // Name
	NotByPerson

	// Asking for a review on GitHub.
	NoPullToReview // Notes
	SeveralPullsToReview
	PullMerged
	PullClosed
	StackRewritten
	PushUnseen
	ReviewersUnread // Notes
	ReviewerNotAdded
	StillRequested
	NotWithdrawn    // Why
	WithdrawnInVain // Why
	CopilotRefused  // Why
	CopilotQuotaSpent
	CopilotNotInPlan
	CopilotNotEnabled
	CopilotNotInstalled
	CopilotLicenceUnusable

	// Why a comment's `diff` block cannot be applied.
	NoPatch
	PatchAmongSeveral
	PatchUnclosed
	PatchInParts
	PatchLeavesOutCode
	PatchChangesNothing
	PatchOnlyAdds
	PatchOnlyQuotes
	PatchTooDense
	PatchOfOtherFile
	PatchNotInFile
	PatchFitsTwice
	PatchElsewhere

	// Applying a suggestion.
	NoProposal   // Why
	PatchMisfit  // Why
	NotOnDisk    // Name
	FileUnusable // Name, Why
	ReviewedTextUnknown
	CodeChanged
	AppliedBefore
	MayBeApplied
	CaretNotation
	OtherEncoding   // Name
	MixedLineEnds   // Name
	Overlaps        // Name
	OtherCheckout   // Pull
	CheckoutInDoubt // Pull, Why
	Unconfirmed
	NotAsConfirmed
	EditFailed    // Why
	FileUnwritten // Name, Why
	FileChanged   // Name

	// A call that the host should not have made.
	NoSuchOperation // Name
	NoWait          // Why
)
