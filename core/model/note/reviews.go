package note

import (
	"time"

	"copilot-review-reader/core/model"
)

// On Copilot's panel and the dump.
type (
	PanelUnread struct {
		failure
		Why error
	}
	CopilotAbsent      struct{ remark }
	NoReviewOpen       struct{ remark }
	PanelOnlyInEditor  struct{ remark }
	SuggestionsPending struct {
		remark
		Count int
	}
	DumpRead struct {
		remark
		Count int
		Age   time.Duration
	}
	DumpRefused struct {
		remark
		Why error
	}
	DumpUnread struct {
		failure
		Why error
	}
	DumpUnwritten struct {
		failure
		Why error
	}
	DumpBranchUnrecorded struct {
		remark
		Why error
	}
)

// On a local review.
type (
	ReviewBase struct {
		remark
		Name string
	}
	BaseUnread struct {
		remark
		Why error
	}
	SkippedAsLarge struct {
		remark
		Files []string
	}
	SkippedAsUnfetched struct {
		remark
		Files []string
	}
	SkippedAsUntracked struct {
		remark
		Files []string
	}
	PanelNotSaved      struct{ remark }
	PanelWaitsOnDialog struct{ remark }
	ReviewNotKept      struct {
		failure
		Why error
	}
	Reviewed struct {
		remark
		Files, Comments int
	}
	ReviewFailed struct {
		remark
		Why error
		// Unreviewed has the files that it left out, if it reviewed any others.
		Unreviewed []string
	}
	NothingToReview struct {
		remark
		Scope string
	}
	ReviewRunning struct {
		remark
		Scope string
	}
	// ReviewEnded is for a review that nobody waited for. Result is what its caller would have been told.
	ReviewEnded struct {
		remark
		Scope, Status, Result string
	}
)

// On reviews that were asked for on GitHub.
type (
	NobodyAsked struct {
		remark
		Why error
	}
	NotAsked struct {
		remark
		Reviewer string
		Why      error
	}
	Asked struct {
		remark
		Reviewers []string
		Head      string
	}
	AskedBefore struct {
		remark
		Reviewers []string
	}
	ReviewsStarted struct{ remark }
	ReviewsUnread  struct{ remark }
	NoReviewYet    struct {
		remark
		Bots []string
	}
	WaitingForReviews struct {
		remark
		Bots []string
	}
	ReviewMissed struct {
		remark
		Bot string
		Why model.Progress
	}
	NoLongerReviewing struct {
		remark
		Bot, Head string
	}
	BotsReviewed struct {
		remark
		Comments int
	}
)
