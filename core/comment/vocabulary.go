// Package comment is the one model that every source is normalised to.
package comment

import (
	"slices"
	"strings"

	"copilot-review-reader/core/internal/bots"
)

// Source says where a comment was made.
type Source string

const (
	Local       Source = "local"
	PullRequest Source = "pr"
	Checks      Source = "checks"
)

// IsPrivate reports whether the source's comments exist on this machine alone.
func (s Source) IsPrivate() bool { return s == Local }

// Account gives every spelling of a login one form: "@Copilot", "copilot-pull-request-reviewer[bot]" and the author
// of a local review are all "copilot".
func Account(login string) string { return bots.Account(login) }

// Kind says what holds a comment.
type Kind string

const (
	Thread       Kind = "thread"
	Review       Kind = "review" // a review's body, or a finding inside it
	Conversation Kind = "conversation"
	Check        Kind = "check" // a failed check, or one of its annotations
)

// Verdict is what a review decided.
type Verdict string

const (
	Approved         Verdict = "approved"
	ChangesRequested Verdict = "changesRequested"
)

// Anchor says how the code at a comment's lines relates to the code that was reviewed.
type Anchor string

const (
	Exact   Anchor = "exact"   // the reviewed text stands there
	Changed Anchor = "changed" // its edited form does, or this is the best guess
	Deleted Anchor = "deleted" // it is gone, and the lines are where it was
	Unknown Anchor = "unknown" // there was no text to check against
)

// Severity is what the reviewer stated. It is never guessed.
type Severity string

const (
	Critical Severity = "critical"
	Major    Severity = "major"
	Minor    Severity = "minor"
	Nit      Severity = "nit"
)

// IsBelow reports whether both severities are stated, and s is the lower.
func (s Severity) IsBelow(other Severity) bool {
	rising := []Severity{Nit, Minor, Major, Critical}
	return s != "" && slices.Index(rising, s) < slices.Index(rising, other)
}

// SeverityOf reads Copilot's scale, locally and on GitHub.
func SeverityOf(level string) Severity {
	switch strings.ToLower(level) {
	case "critical":
		return Critical
	case "high":
		return Major
	case "medium":
		return Minor
	case "low":
		return Nit
	}
	return ""
}
