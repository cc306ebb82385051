// Package signoff sets what our side says that it has done against what the code shows, and names the waivers: the things
// that a pull request would be merged in spite of, and that only a person may allow.
package signoff

import (
	"slices"
	"time"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Evidence is what has happened to the code that a comment is about.
type Evidence struct {
	Subject model.Subject
	model.Change
	// IsOthers is set if all that has changed in its file is at the lines of other comments.
	IsOthers bool
}

// MayBeOthers reports whether it is worth calling WithOthers.
func (e Evidence) MayBeOthers() bool {
	return e.Where == model.InFile && !e.Subject.Lines.IsZero() && len(e.Edits) > 0
}

// WithOthers takes today's lines of all the comments on e's file.
func (e Evidence) WithOthers(commented []text.Range) Evidence {
	e.IsOthers = !slices.ContainsFunc(e.Edits, func(edit text.Range) bool {
		return !slices.ContainsFunc(commented, func(lines text.Range) bool {
			return edit.Start <= lines.End+change.LinesAround && lines.Start-change.LinesAround <= edit.End
		})
	})
	return e
}

// AfterRepeat is the evidence for a comment in which a person has asked again. The change that they have seen and
// objected to does not answer them, so only what came after counts. sinceRepeat is about the whole file.
func AfterRepeat(sinceFirst, sinceRepeat Evidence) Evidence {
	if sinceFirst.Where == model.AtLines && sinceRepeat.Where == model.InFile {
		return sinceFirst
	}
	return sinceRepeat
}

// Shows reports whether e shows that its comment was dealt with in the code. The further off a change is, the more it
// needs our side's word that it was made for this comment.
func (e Evidence) Shows(outcome model.Outcome) bool {
	switch e.Where {
	case model.AtLines:
		return true
	case model.InFile:
		return outcome == model.Fixed || outcome == "" && !e.IsOthers
	case model.Elsewhere:
		return outcome == model.Fixed
	}
	return false
}

// NeedsEvidence reports whether closing c like this is a waiver unless the Evidence shows a fix.
func NeedsEvidence(c *model.Comment, closing model.Closing) bool {
	return closing.WasFollowed && !closing.ByClick && !closing.WasOlder && !c.Request.IsOptional
}

// IsExcusedAsOlder is false for what a person has asked during the following, as any commit of the agent's makes that older.
func IsExcusedAsOlder(c *model.Comment, w model.Watch) bool {
	return c.IsOlder && !(c.Request.IsByPerson && w.IsOpen && c.Request.At >= w.Since.UTC().Format(time.RFC3339))
}

// WithFix adds the change that closing stands on, if any, so that its loss can be noticed.
func WithFix(closing model.Closing, e Evidence) model.Closing {
	isFix := closing.Outcome == model.Fixed || closing.Outcome == "" && (e.Where == model.AtLines || closing.WasFollowed)
	closing.Subject, closing.Fix = model.Subject{}, nil
	if isFix && e.Shows(closing.Outcome) {
		closing.Subject, closing.Fix = e.Subject, e.Fix
	}
	return closing
}

// IsUnpushed reports whether GitHub lacks some of the change that a comment would be closed with.
func IsUnpushed(current, pushed model.Change, outcome model.Outcome) bool {
	mayBeFix := outcome == model.Fixed || outcome == "" || current.Where == model.AtLines
	return mayBeFix && current.Where != model.Unchanged && (current.Where != pushed.Where || current.Digest != pushed.Digest)
}

// SubjectAt gives the commit that a request was made on, if it names none. seen is the head at which it was first seen,
// and line has the pull request's commits up to that, newest first.
func SubjectAt(askedAt time.Time, seen model.Subject, line []model.Commit) model.Subject {
	if i := slices.IndexFunc(line, func(c model.Commit) bool { return c.CommittedAt <= askedAt.Unix() }); i >= 0 {
		return model.Subject{Commit: line[i].ID}
	}
	// A rebase gives each commit a new date. One that was first made before the request may have been amended since.
	if i := slices.IndexFunc(line, func(c model.Commit) bool { return c.AuthoredAt <= askedAt.Unix() }); i >= 0 {
		return model.Subject{Commit: line[i].ID, IsLater: true}
	}
	return seen
}
