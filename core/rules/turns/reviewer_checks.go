package turns

import (
	"cmp"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// This file reads a bot's checks. A check stands for a review only if it ended in a way that is known to be good.

// announcing is how long after its check has started a bot may still say that it is at work.
const announcing = time.Minute

// checksUnderWay reports whether any of the bot's checks runs, and whether any has for too long to be believed.
func (s Signs) checksUnderWay(head Head, now time.Time) (isRunning, isStalled bool) {
	for _, c := range model.ChecksIn(model.CheckRunning, s.Checks) {
		started, err := time.Parse(time.RFC3339, cmp.Or(c.StartedAt, c.QueuedAt))
		if err != nil {
			started = s.lastPrompt(head, now)
		}
		if now.Sub(started) > ci.Patience {
			isStalled = true
		} else {
			isRunning = true
		}
	}
	return isRunning, isStalled
}

// ending is what a bot's finished checks say together.
type ending struct {
	at      time.Time      // when the last of them started
	trouble model.Progress // why the review was missed
	// isSure is set when one says that the bot has reviewed, and is not only green as it would be anyway.
	isSure bool
}

func (s Signs) checksEnded(b bots.Bot, head Head) (e ending) {
	for _, c := range s.Checks {
		if c.State != model.CheckPassed && c.State != model.CheckFailed {
			continue
		}
		started, _ := time.Parse(time.RFC3339, cmp.Or(c.StartedAt, "1970-01-01T00:00:00Z"))
		if started.After(e.at) {
			e.at = started
		}
		title := markdown.Flat(c.Description).Label()
		notice := bots.NoticeIn(title)
		switch {
		case notice == 0 && isGood(c, title, b):
			e.isSure = e.isSure || title != "" || !b.PassesAnyway()
		case !s.hasReviewedDespite(c, notice, head):
			e.trouble = cmp.Or(notice, troubleOf(c))
		}
	}
	return e
}

func isGood(c model.Check, title string, b bots.Bot) bool {
	if c.State != model.CheckPassed {
		return false
	}
	isSuccess := c.Conclusion != model.Neutral && c.Conclusion != model.Skipped
	if !b.PassesAnyway() || title == "" || title == markdown.Flat(c.Name).Label() {
		return isSuccess
	}
	return b.SaysDone(title, c.Conclusion == model.Skipped)
}

// hasReviewedDespite reports whether the bot's review of the head outweighs a check that is not known to be good.
func (s Signs) hasReviewedDespite(c model.Check, notice model.Progress, head Head) bool {
	switch {
	case s.Progress != model.Reviewed || !s.IsOf(head):
		return false
	case c.State == model.CheckFailed:
		// Beside a review, these may only mean that it found something. Any other end cut the review short.
		return (c.Conclusion == model.Failure || c.Conclusion == model.ActionRequired) && notice != model.QuotaReached
	}
	// A bot that gives notice also edits its old summary, so then the time of that is no proof.
	return notice == 0 || s.Commit != ""
}

func troubleOf(c model.Check) model.Progress {
	switch {
	case c.State == model.CheckFailed:
		return model.ReviewFailed
	case c.Conclusion == model.Skipped:
		return model.ReviewSkipped
	}
	return model.EndedWithoutSign
}

// isNoticeEndedBy reports whether the bot's checks show a review since its last notice. A clean pass may leave nothing else.
func (s Signs) isNoticeEndedBy(e ending, b bots.Bot, head Head) bool {
	switch {
	case e.at.IsZero():
		return false
	case s.Progress == model.Reviewing:
		return !e.at.Before(s.At.Add(-announcing))
	case s.Progress == model.ReviewPaused:
		return e.isSure && b.PassesAnyway() // the notice stays up while single reviews are asked for
	case s.Commit != "":
		return !strings.HasPrefix(head.Commit, s.Commit)
	}
	// CodeRabbit's status has said "Review completed" just after its notice of a rate limit.
	return e.isSure && e.at.After(s.At) && (!b.PassesAnyway() || !s.IsOf(head))
}
