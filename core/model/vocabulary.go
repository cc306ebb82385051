// Package comment is the one model that every source is normalised to.
package model

import (
	"slices"
	"strings"
)

// Source says where a comment was made.
type Source string

const (
	LocalSource  Source = "local"
	PullSource   Source = "pr"
	ChecksSource Source = "checks"
)

// IsPrivate reports whether the source's comments exist on this machine alone.
func (s Source) IsPrivate() bool { return s == LocalSource }

// Kind says what holds a comment.
type Kind string

const (
	ThreadKind       Kind = "thread"
	ReviewKind       Kind = "review" // a review's body, or a finding inside it
	ConversationKind Kind = "conversation"
	CheckKind        Kind = "check" // a failed check, or one of its annotations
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
	Exact         Anchor = "exact"   // the reviewed text stands there
	Changed       Anchor = "changed" // its edited form does, or this is the best guess
	Deleted       Anchor = "deleted" // it is gone, and the lines are where it was
	UnknownAnchor Anchor = "unknown" // there was no text to check against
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
