// Package status says whether a pull request is ready to merge, as a pure function of what is known about it.
// Its one unforgivable error is "ready" when it is not, so whatever is not understood counts against that.
package status

import (
	"time"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/workspace"
)

// gap is how long GitHub may show nothing running after a push.
const gap = 2 * time.Minute

// Facts is all that a verdict rests on.
type Facts struct {
	Now  time.Time
	Door workspace.Door
	// Unreadable has a sentence for each thing that could not be read.
	Unreadable []string
	Pull       *Pull // nil if there is none

	Unanswered, Answered, AwaitingReply int
	LocalReviewRunning                  bool
	Clone
}

// Clone is how the checkout differs from the pull request.
type Clone struct {
	Uncommitted []string // the changed files that have comments
	Unpushed    int
	RemoteAhead bool
	// PushUnseen is set when HEAD was pushed a moment ago, and GitHub still shows the commit before.
	PushUnseen bool
}

// Pull is a pull request, in GitHub's own words.
type Pull struct {
	Number                                       int
	Title, Link, Head                            string
	State, Mergeable, MergeState, ReviewDecision string
	IsDraft                                      bool
	// PushedAt is the latest sign of a push, as GitHub gives no time for one.
	PushedAt time.Time

	Checks    []check.Check
	Required  []string // the names of the checks that the base demands
	Reviewers []reviewer.Reviewer
	// Earlier is known only just after a push.
	Earlier []Commit
}

// Commit is one before the head. In a list they are newest first, and the base comes last.
type Commit struct {
	ID     string   `json:"id"`
	Checks []string `json:"checks"`
}

// NotePush takes in a sign of a push. A time far ahead is a wrong clock, which must not make the gap last until then.
func (p *Pull) NotePush(at, now time.Time) {
	if at.After(p.PushedAt) && at.Before(now.Add(gap)) {
		p.PushedAt = at
	}
}

// GapEnd is when what has not appeared since the push is no longer expected.
func (p *Pull) GapEnd() time.Time { return p.PushedAt.Add(gap) }
