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
)

// IsNotice reports whether p stands against taking the review for a finished and whole one.
func (p Progress) IsNotice() bool { return p != 0 && p != Reviewed }

// String says what a notice means, in our words and never the bot's. It is empty for any other value.
func (p Progress) String() string {
	return [...]string{
		Reviewing:      "it has not finished",
		QuotaReached:   "its quota was reached",
		ReviewSkipped:  "it skipped the review",
		ReviewFailed:   "it failed",
		ReviewPaused:   "its reviews are paused",
		NotSetUp:       "it is not set up for this repository or user",
		ShutDown:       "its service has shut down",
		PartlyReviewed: "it left out some files or checks",
		Reviewed:       "",
	}[p]
}
