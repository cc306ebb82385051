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

// SourceOf tells from an id where its comment was made.
func SourceOf(id string) Source {
	for _, source := range []Source{PullSource, ChecksSource} {
		if strings.HasPrefix(id, string(source)+":") {
			return source
		}
	}
	return LocalSource
}

// LeftOut is why a usual read does not return a comment. Each value is a noun phrase whose plural ends in "s".
type LeftOut string

const (
	// These hold nothing to act on.
	Walkthrough     LeftOut = "walkthrough"
	StatusReport    LeftOut = "status report"
	BotCommand      LeftOut = "bot command"
	EmptyApproval   LeftOut = "empty approval"
	EmptyComment    LeftOut = "empty comment"
	OlderRepeat     LeftOut = "older repeat" // word for word
	PostedAnswer    LeftOut = "posted answer"
	RelatedAnswer   LeftOut = "related answer"
	ApprovingRemark LeftOut = "approving remark"
	EmptiedBody     LeftOut = "emptied body" // all that it held is in its findings, so it is not counted

	// These are left out only of what is unanswered.
	ApprovingThread LeftOut = "approving thread"
	AnsweredComment LeftOut = "answered comment"
	PostedComment   LeftOut = "posted comment"
)
