package note

import "copilot-review-reader/core/model"

// On finding and reading a pull request. A Folder is named only if there are several repositories.
type (
	NoFolder     struct{ failure }
	NoRepository struct {
		failure
		FirstFolder string
		Why         error
	}
	PullUnread struct {
		failure
		Folder string
		Why    error
	}
	NamedPullUnread struct {
		failure
		Number int
		Why    error
	}
	RecentPullUnread struct {
		failure
		Pull model.Ref
		Why  error
	}
	CommentsIncomplete struct {
		failure
		Pull model.Ref
		Why  error
	}
	NoPull struct {
		remark
		Branch, Folder string
	}
	PullOver struct {
		remark
		Pull  model.Ref
		Stage model.Stage
	}
	// OtherBranch is for a pull request that was named while another branch is checked out.
	OtherBranch struct {
		remark
		Pull model.Ref
	}
	MayBeOtherPull struct {
		remark
		Why error
	}
	// PullOfUpstream is for the pull request of a branch that the checkout's tracks under another name.
	PullOfUpstream struct {
		remark
		Pull             model.Ref
		Branch, Upstream string
		IsSurelyBase     bool
	}
)

// On setting up gh.
type (
	GhUnusable struct {
		failure
		Why error
	}
	GhInstalled struct {
		remark
		Version string
	}
	LoginUnconfirmed struct {
		failure
		Host string
		Why  error
	}
	LoggedIn struct {
		remark
		Host, User string
	}
	HostUnknown struct {
		failure
		Why error
	}
	NotOnGitHub struct {
		remark
		Why error
	}
)

// On a status.
type (
	GateUnread struct {
		failure
		Why error
	}
	ChecksUnread struct {
		failure
		Why error
	}
	CloneNotCompared struct {
		failure
		Why error
	}
	ExpectedChecksUnread struct {
		failure
		Why error
	}
	SeveralPulls struct {
		remark
		Pulls []model.Ref
	}
	// RecordUnread is for the journal's record of a pull request, and EvidenceUnread for a request that may succeed later.
	RecordUnread struct {
		failure
		Why error
	}
	EvidenceUnread struct{ failure }
	// Uncommitted is for changes that a ready pull request lacks.
	Uncommitted struct {
		remark
		Files []string
	}
	UncommittedUnread struct {
		remark
		Why error
	}
	PurposeIsData struct{ remark }
	IssuesUnread  struct {
		remark
		Why error
	}
	ChangedFilesUnread struct {
		remark
		Why error
	}
	FollowingEnded    struct{ remark }
	FollowingNotBegun struct {
		remark
		IsPullUnread bool
	}
	RoundsWithoutFollowing struct{ remark }
	WaitCutShort           struct{ remark }
)

// On the inbox.
type (
	// SearchFailed has no Repository for a search of the whole host.
	SearchFailed struct {
		failure
		Host, Repository string
		Why              error
	}
	// InboxWithoutHost is for a repository of which it is not known where on GitHub it is.
	InboxWithoutHost struct {
		failure
		Folder string
		Why    error
	}
	InboxOfHost struct {
		remark
		Host string
	}
	// InboxCut is for more pull requests than are read, and InboxShortened for more than the caller takes.
	InboxCut struct {
		remark
		Most, AtLeast int
	}
	InboxShortened struct {
		remark
		Yours, Others int
	}
	// RowsUnread has the failures of the first of Pulls.
	RowsUnread struct {
		failure
		Pulls []model.Ref
		Why   List
	}
	InboxNews struct {
		remark
		Pulls []model.Ref
	}
	NoInboxNews struct{ remark }
	InboxIsData struct{ remark }
)

// On a reviewer's second look.
type (
	NotReviewed struct {
		remark
		Pull model.Ref
	}
	// ReviewNotCompared has no Commit if GitHub no longer says which one was reviewed.
	ReviewNotCompared struct {
		failure
		Commit string
	}
	// ChangesWithoutLines names files of which no diff can be drawn.
	ChangesWithoutLines struct {
		remark
		Files []string
	}
	ChangesNotKnown  struct{ failure }
	FilesNotCompared struct {
		remark
		Files []string
	}
	DiffCut struct{ remark }
)
