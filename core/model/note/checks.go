package note

import "copilot-review-reader/core/model"

// On checks.
type (
	NoChecksRead     struct{ remark }
	ChecksIncomplete struct {
		failure
		Pull model.Ref
		Why  error
	}
	AnnotationsIncomplete struct {
		failure
		Why error
	}
	LogsUnread struct {
		failure
		Checks []model.Check
		Why    error
	}
	QueueUnread struct {
		failure
		Pull model.Ref
		Why  error
	}
	QueueChecksIncomplete struct {
		failure
		Why error
	}
	QueueWithoutFailure struct {
		remark
		Pull model.Ref
	}
	ChecksAreData       struct{ remark }
	NotComparedWithBase struct {
		remark
		Why error
	}
	FilesUnlisted struct {
		remark
		Why error
	}
	EarlierChecksUnread struct {
		remark
		Why error
	}
	// Annotated is for checks that have not failed, but have annotations of failures.
	Annotated struct {
		remark
		Names []string
	}
)

// On the checks that give no comment, so that an empty list is not taken for a pass.
type (
	ChecksRunning struct {
		remark
		Checks []model.Check
	}
	ChecksExpected struct {
		remark
		Checks []model.Check
	}
	ChecksNeedApproval struct {
		remark
		Checks []model.Check
	}
	NoCheckYet struct {
		remark
		Pull model.Ref
	}
	NoFailureYet struct {
		remark
		Pull  model.Ref
		Count int
	}
	ChecksOfOtherCommit struct {
		remark
		Commit string
	}
)
