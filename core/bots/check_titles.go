package bots

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
)

var (
	// anyDone holds for each bot that has a list of titles, besides its own.
	anyDone = phrases{"review completed", "review complete", "review finished", "finished", "completed", "no issues found"}

	// A title with such words is not good, whatever the conclusion. The first that fits decides.
	noticeTitles = []struct {
		words    phrases
		progress model.Progress
	}{
		{phrases{"*limit*", "*quota*", "*credit*", "*budget*", "*trial*"}, model.QuotaReached},
		{phrases{"*paused*"}, model.ReviewPaused},
		{phrases{"*skip*", "*not start*", "*not run*", "*not reviewed*", "*declined*", "*disabled*", "*too large*"}, model.ReviewSkipped},
		{phrases{"error*", "*an error*", "*with error*", "*failed*", "*timed out*", "*cancel*", "*could not*", "*unable*"}, model.ReviewFailed},
	}
)

// WithCheck returns the bot that reviews by the check of this name, which need not be one that can be asked.
func WithCheck(name string, isJob bool) (Bot, bool) {
	name = strings.ToLower(name)
	for _, b := range table {
		if (!isJob || b.checksInActions) && slices.Contains(b.Checks, name) {
			return b, true
		}
	}
	return Bot{}, false
}

// NoticeIn returns what the title of a bot's check says against its review, or 0. A title is given as a label.
func NoticeIn(title string) model.Progress {
	for _, n := range noticeTitles {
		if n.words.match(title) {
			return n.progress
		}
	}
	return 0
}

// PassesAnyway reports whether b's check is green or neutral also when it has not reviewed, so that its title decides.
func (b Bot) PassesAnyway() bool { return b.done != nil }

// SaysDone reports whether the title of b's check says that it has reviewed. Of a skipped check, only b's own titles can.
func (b Bot) SaysDone(title string, isSkipped bool) bool {
	return b.done.covers(title) || anyDone.covers(title) && !isSkipped
}
