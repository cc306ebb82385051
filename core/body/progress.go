package body

// Progress is what a bot says about its own review. The zero value means that it says nothing.
type Progress int

const (
	unfinished Progress = iota + 1
	quotaReached
	skipped
	failed
	paused
	notSetUp
)

// String says why the review did not happen, in our words and never the bot's.
func (p Progress) String() string {
	return [...]string{
		unfinished:   "it has not finished",
		quotaReached: "its quota was reached",
		skipped:      "it skipped the review",
		failed:       "it failed",
		paused:       "its reviews are paused",
		notSetUp:     "it is not set up for this repository or user",
	}[p]
}
