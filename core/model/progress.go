package model

// Progress is what a bot says about its own review. The zero value means that it says nothing.
type Progress int

const (
	Reviewing Progress = iota + 1
	QuotaReached
	ReviewSkipped
	ReviewFailed
	ReviewPaused
	NotSetUp
	ShutDown
	PartlyReviewed // it left out some files or some of its checks
	Reviewed       // it finished, with or without findings

	// No bot says these, but they too can be why its review is missing.
	EndedWithoutSign // its check ended, and nothing shows a review
	NeverAnswered
)

// IsNotice reports whether p stands against taking the review for a finished and whole one.
func (p Progress) IsNotice() bool { return p != 0 && p != Reviewed }
