package note

import "copilot-review-reader/core/model"

// On what a list of comments does not show.
type (
	// PlainPosts counts the posts whose Markdown was not taken apart.
	PlainPosts struct {
		remark
		Count int
	}
	// BotNotice is for a bot's review that is not finished and whole.
	BotNotice struct {
		remark
		Bot, At  string
		Progress model.Progress
	}
	NoiseLeftOut struct {
		remark
		Counts map[model.LeftOut]int
	}
	SettledLeftOut struct {
		remark
		Counts map[model.LeftOut]int
	}
	MinimisedThreads struct {
		remark
		Count int
	}
	OverAgeLeftOut struct {
		remark
		Count int
	}
	SlightLeftOut struct {
		remark
		Count int
		Least model.Severity
	}
	NoSuchIDs struct {
		remark
		IDs []string
	}
	FilterMatchesNone struct {
		remark
		Count int
	}
)

// On a page.
type (
	Shortened struct {
		remark
		IDs []string
	}
	HasUntrusted struct{ remark }
	HasOlder     struct{ remark }
	PagesRestart struct{ remark }
	PartsRestart struct{ remark }
)

// On where comments were placed.
type (
	PlacedByIndex struct {
		remark
		File string
		Why  error
	}
	NotPlaced struct {
		remark
		File string
		Why  error
	}
	RenameUnknown struct {
		remark
		File string
	}
	PlacedByHunks struct {
		remark
		Files []string
	}
	CheckoutLacksCode struct {
		remark
		Pull  model.Ref
		Files []string
	}
)

// On what is stored.
type (
	StateUnread struct {
		failure
		Why error
	}
	MarksMissing struct {
		failure
		Why error
	}
	WithoutLock struct {
		remark
		Why error
	}
	JournalUnread struct {
		remark
		Why error
	}
	JournalUnwritten struct {
		remark
		Why error
	}
)

// On the outcome of one write.
type (
	NowhereToReply struct{ remark }
	NewsInThread   struct{ remark }
	ReplyWasThere  struct{ remark }
	WasOpen        struct{ remark }
	LeftForPerson  struct{ remark }
	NeedsSignOff   struct{ remark }
	DeclinedCheck  struct{ remark }
	ReportIsData   struct{ remark }
	OlderNoted     struct {
		remark
		Count, Unread int
	}
	WriteFailed struct {
		remark
		Why error
	}
	NotApplied struct {
		remark
		Why error
	}
	AppliedAlready   struct{ remark }
	EditedWhileDirty struct {
		remark
		File string
	}
	EditedButNotSaved struct {
		remark
		File string
	}
)
