package ci

import (
	"cmp"
	"fmt"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
	"copilot-review-reader/core/text/redact"
)

// The parts of a body that share it with a log's excerpt have at most so many bytes.
const (
	mostNameBytes    = 300
	mostNamesBytes   = 1000
	mostRemarksBytes = 400
)

var endings = map[string]string{
	"CANCELLED":       "was cancelled",
	"TIMED_OUT":       "timed out",
	"STARTUP_FAILURE": "never started",
	"STALE":           "never finished, and GitHub gave up on it",
}

// describe writes the body for f, which stands for all the checks in names.
func describe(f *model.FailedCheck, names, remarks []string) string {
	parts := []string{headline(f) + onBase(f) + alikeSentence(shownName(f.Name), names)}
	if len(remarks) > 0 {
		parts = append(parts, fenced(strings.Join(remarks, "\n"), mostRemarksBytes))
	}
	room := func() int { return model.MaxCheckBodyBytes - len(strings.Join(parts, "\n\n")+"\n\n") }

	// A test reporter in a workflow makes a check of Actions that has a summary and no log.
	summary := summaryOf(f)
	// An excerpt from the cache may have been made when the filter knew less.
	excerpt := redact.Text(f.Log.Text)
	switch {
	case f.Log.Short != "" && len(text.Fence("text", excerpt)) > room():
		parts = append(parts, fenced(redact.Text(f.Log.Short), room()))
	case excerpt != "":
		parts = append(parts, fenced(excerpt, room()))
	case summary != "":
		parts = append(parts, shorten(summary, room()))
	case f.LogProblem == ErrLogSpared:
		parts = append(parts, LogNotFetched)
	case f.LogProblem != nil:
		parts = append(parts, shorten(fmt.Sprintf("Its log could not be read: %v.", f.LogProblem), room()))
	case f.Conclusion == "STARTUP_FAILURE":
		parts = append(parts, "The workflow's file may be invalid, or use an action that is not allowed; its page says which.")
	case len(f.Annotations) == 0:
		parts = append(parts, "It gives no reason here; see its page.")
	}
	return strings.Join(parts, "\n\n")
}

// summaryOf is what the check says of itself, below its title.
func summaryOf(f *model.FailedCheck) string {
	return titled(oneLine(f.Description), "\n\n", plain(markdown.Visible(f.Summary)))
}

func titled(title, gap, message string) string {
	if strings.Contains(message, title) {
		return message
	}
	return strings.TrimSpace(title + gap + message)
}

func headline(f *model.FailedCheck) string {
	line := shownName(f.Name) + " " + cmp.Or(endings[f.Conclusion], "failed")
	if f.IsOfQueue {
		line = "In the merge queue, " + line
	}
	if wasCancelledForAnother(f) {
		return line + " because another job of its matrix failed."
	}
	if step := oneLine(cmp.Or(f.Step, f.Log.Step)); step != "" {
		line += ` in the step "` + step + `"`
	}
	return line + "."
}

// onBase is empty for the branch's own failure.
func onBase(f *model.FailedCheck) string {
	switch {
	case f.BaseLink == "":
		return ""
	case f.IsMendedOnBase:
		return " It failed in the same way on the base, where it now passes."
	}
	return " It fails in the same way on the base."
}

func alikeSentence(leader string, names []string) string {
	if len(names) == 1 {
		return ""
	}
	var listed []string
	size := 0
	for _, name := range names {
		size += len(name) + len(", ")
		if name != leader && size <= mostNamesBytes {
			listed = append(listed, name)
		}
	}
	sentence := "\nThe same goes for " + strings.Join(listed, ", ")
	unlisted := len(names) - 1 - len(listed)
	if unlisted > 0 {
		sentence += ", and " + notes.Count(unlisted, "more job")
	}
	return sentence + "."
}

func saidIn(a model.Annotation) string {
	return titled(oneLine(a.Title), "\n", plain(a.Message))
}

// fenced returns a block of code of at most most bytes. The fence grows with the backticks in code.
func fenced(code string, most int) string {
	for room := most - len(text.Fence("text", "")); ; room = room * 7 / 8 {
		block := text.Fence("text", shorten(code, room))
		if len(block) <= most || room <= 0 {
			return block
		}
	}
}

// shorten cuts out the middle, as tools put the first error at the start and their totals at the end.
func shorten(s string, most int) string {
	const gap = "\n[…]\n"
	if len(s) <= most {
		return s
	}
	room := max(most-len(gap), 0)
	head, tail := s[:room-room/3], s[len(s)-room/3:]
	if end := strings.LastIndexByte(head, '\n'); end > len(head)/2 {
		head = head[:end]
	}
	if start := strings.IndexByte(tail, '\n'); start < len(tail)/2 {
		tail = tail[start+1:]
	}
	return strings.ToValidUTF8(head+gap+tail, "")
}

func plain(s string) string { return strings.TrimSpace(redact.Text(s)) }

func oneLine(s string) string { return text.CutEnd(redact.Line(s), mostNameBytes) }

func shownName(name string) string { return text.CutEnd(redact.Name(name), mostNameBytes) }

// Names lists checks for a note.
func Names(checks []model.Check) string {
	names := make([]string, len(checks))
	for i, c := range checks {
		names[i] = shownName(c.Name)
	}
	return notes.List(names)
}
