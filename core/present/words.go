package present

import (
	"fmt"
	"strings"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text/redact"
)

// counted writes "1 file" or "2 files".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// listed names the first few items and counts the rest.
func listed(items []string) string {
	const most = 10
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// quote prepares another program's words for a note: one short line, with no token in it.
func quote(said fault.Said) string {
	const most = 300
	line := []rune(strings.TrimSuffix(redact.Line(string(said)), "."))
	if len(line) > most {
		return string(line[:most]) + "…"
	}
	return string(line)
}

// age writes "less than a minute" or "3 hours".
func age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "less than a minute"
	case d < 2*time.Hour:
		return counted(int(d.Minutes()), "minute")
	case d < 48*time.Hour:
		return counted(int(d.Hours()), "hour")
	}
	return counted(int(d.Hours()/24), "day")
}

// WhyMissed says what a notice means, in our words and never the bot's. It is empty for any other progress.
func WhyMissed(p model.Progress) string { return progressWords[p] }

var progressWords = map[model.Progress]string{
	model.Reviewing:        "it has not finished",
	model.QuotaReached:     "its quota was reached",
	model.ReviewSkipped:    "it skipped the review",
	model.ReviewFailed:     "it failed",
	model.ReviewPaused:     "its reviews are paused",
	model.NotSetUp:         "it is not set up for this repository or user",
	model.ShutDown:         "its service has shut down",
	model.PartlyReviewed:   "it left out some files or checks",
	model.EndedWithoutSign: "its check ended without a sign of a review",
	model.NeverAnswered:    "it has not answered the request",
}
