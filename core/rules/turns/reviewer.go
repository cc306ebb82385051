package turns

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
)

// ReviewerState is how far a reviewer has come with the head commit. Its values are public.
type ReviewerState string

const (
	Requested ReviewerState = "requested"
	Running   ReviewerState = "running"
	Reviewed  ReviewerState = "reviewed"
	Stale     ReviewerState = "stale" // the review is of an older commit
	Missed    ReviewerState = "missed"

	HasApproved         = ReviewerState(model.Approved)
	HasRequestedChanges = ReviewerState(model.ChangesRequested)
)

// How long a bot has to show a sign after a comment has asked it. One that has reviewed the head often declines to do so again.
const (
	patience       = 10 * time.Minute
	patienceRepeat = 2 * time.Minute
)

// longestRequest is how long a bot is believed to be at work because GitHub lists it as awaited, which it may for ever.
const longestRequest = time.Hour

// longestReview is how long a bot is believed that it is at work. One that crashes leaves its "Running" or its 👀 for ever.
const longestReview = 2 * time.Hour

// Signs is what a pull request shows of one reviewer.
type Signs struct {
	Login string
	IsBot bool
	// CanPush is known only of one who has reviewed.
	CanPush bool
	// IsRequested is set while GitHub lists the reviewer as awaited. IsCommanded is set when a comment has asked
	// the bot for a review of this head, and it has neither reviewed nor given notice since.
	IsRequested, IsCommanded bool
	AskedAt                  time.Time
	// Verdict is that of the last review which gave one, unless it was dismissed. VerdictCommit is what that review was of.
	Verdict       model.Verdict
	VerdictCommit string

	// The last review or notice.
	Progress model.Progress
	At       time.Time
	Commit   string // may be abbreviated or unknown

	Eyes, ThumbsUp time.Time // when it last reacted so
	Checks         []model.Check
}

// Head is the commit that is to be reviewed.
type Head struct {
	Commit string
	At     time.Time
}

// Reviewer is a reviewer's state.
type Reviewer struct {
	Login string
	State ReviewerState
	// Why says, of a missed review, what happened.
	Why model.Progress
	// HasReviewed is set when the head was reviewed, which a verdict in State does not tell.
	HasReviewed bool
	Signs       Signs
}

// Name is what a message calls the reviewer.
func (r Reviewer) Name() string {
	if b, isKnown := bots.Reviewing(r.Login); isKnown && r.Signs.IsBot {
		return b.Name
	}
	return r.Login
}

// judgeReviewer gives an empty State if the signs say nothing.
func judgeReviewer(s Signs, head Head, now time.Time) Reviewer {
	r := Reviewer{Login: s.Login, Signs: s}
	if s.IsBot {
		r.State, r.Why = s.botState(head, now)
	} else if s.IsRequested {
		r.State = Requested
	}
	r.HasReviewed = r.State == Reviewed || r.State == "" && s.Progress != 0 && s.IsOf(head)
	switch {
	case r.State != "" && r.State != Reviewed:
	case s.Verdict != "":
		r.State = ReviewerState(s.Verdict)
	case r.HasReviewed:
		r.State = Reviewed
	case r.State == "" && s.Progress != 0:
		r.State = Stale
	}
	return r
}

// IsOf reports whether the last review or notice is about head. Where it names no commit, its time decides.
func (s Signs) IsOf(head Head) bool {
	if s.Commit == "" || head.Commit == "" {
		return s.Progress != 0 && !s.At.Before(head.At)
	}
	return strings.HasPrefix(head.Commit, s.Commit)
}

// Approves reports whether the reviewer's standing approval is of this commit.
func (s Signs) Approves(commit string) bool {
	return s.Verdict == model.Approved && s.VerdictCommit == commit
}

// requestedAt is the time of the request that GitHub lists. One that is not known, or that the bot has answered, was
// made by a push or lies too far back in the timeline.
func (s Signs) requestedAt(head Head, now time.Time) time.Time {
	if s.AskedAt.After(s.At) {
		return s.AskedAt
	}
	return s.lastPrompt(head, now)
}

// lastPrompt stands in for the start of something that has no time, so that it too is not waited for without end.
func (s Signs) lastPrompt(head Head, now time.Time) time.Time {
	times := []time.Time{s.AskedAt, s.At}
	if head.At.Before(now.Add(patience)) { // a commit can have any date
		times = append(times, head.At)
	}
	return slices.MaxFunc(times, time.Time.Compare)
}

// botState is empty where the bot stands like a person: by its last review.
func (s Signs) botState(head Head, now time.Time) (state ReviewerState, why model.Progress) {
	b, _ := bots.Reviewing(s.Login)
	ended := s.checksEnded(b, head)
	endedAt := ended.at
	passedAt := time.Time{}
	if b.Reacts && !s.ThumbsUp.Before(head.At) {
		passedAt = s.ThumbsUp
	}
	isLooking := b.Reacts && !s.Eyes.IsZero() && !s.Eyes.Before(s.At) && s.Eyes.After(s.ThumbsUp)
	isChecking, isStalled := s.checksUnderWay(head, now)
	isBusy := isChecking || isLooking && now.Sub(s.Eyes) < longestReview
	isRequestFresh := s.IsRequested && now.Sub(s.requestedAt(head, now)) < longestRequest
	// A clean pass may leave nothing but a check or a reaction.
	isOutdone := func(at time.Time) bool {
		return !endedAt.IsZero() && !endedAt.Before(at) || !passedAt.IsZero() && !passedAt.Before(at)
	}
	isAwaited := s.IsCommanded && !isOutdone(s.AskedAt)
	hasReviewedHead := s.Progress == model.Reviewed && s.IsOf(head)
	isNoticeInForce := s.Progress.IsNotice() && !passedAt.After(s.At) && !s.isNoticeEndedBy(ended, b, head)
	waited := now.Sub(s.AskedAt)

	switch {
	case isRequestFresh || isBusy, isAwaited && (waited < patienceRepeat || waited < patience && !hasReviewedHead):
		return Running, 0
	case isNoticeInForce && s.Progress == model.Reviewing && now.Sub(s.At) < longestReview:
		return Running, 0
	case (isLooking || isStalled) && !hasReviewedHead:
		return Missed, model.Reviewing
	case ended.trouble != 0:
		return Missed, ended.trouble
	case isNoticeInForce:
		return Missed, s.Progress
	case !endedAt.IsZero() || !passedAt.IsZero():
		return Reviewed, 0
	case hasReviewedHead:
	case s.IsRequested, isAwaited && (s.Progress != 0 || waited < 24*time.Hour): // one that never came is not installed
		return Missed, model.NeverAnswered
	}
	return "", 0
}
