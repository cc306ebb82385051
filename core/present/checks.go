package present

import (
	"cmp"
	"fmt"
	"strings"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/redact"
)

// The parts of a body that share it with a log's excerpt have at most so many bytes.
const (
	mostNamesBytes   = 1000
	mostRemarksBytes = 400
)

var endings = map[string]string{
	model.Cancelled:      "was cancelled",
	model.TimedOut:       "timed out",
	model.StartupFailure: "never started",
	model.Stale:          "never finished, and GitHub gave up on it",
}

// CheckFailure writes the body for f, which stands for all the checks in names.
func (c Caller) CheckFailure(f *model.FailedCheck, names, remarks []string) string {
	parts := []string{headline(f) + onBase(f) + alikeSentence(ci.ShownName(f.Name), names)}
	if len(remarks) > 0 {
		parts = append(parts, fenced(strings.Join(remarks, "\n"), mostRemarksBytes))
	}
	room := func() int { return model.MaxCheckBodyBytes - len(strings.Join(parts, "\n\n")+"\n\n") }

	// A test reporter in a workflow makes a check of Actions that has a summary and no log.
	summary := ci.SummaryOf(f)
	// An excerpt from the cache may have been made when the filter knew less.
	excerpt := redact.Text(f.Log.Text)
	switch {
	case f.Log.Short != "" && len(text.Fence("text", excerpt)) > room():
		parts = append(parts, fenced(redact.Text(f.Log.Short), room()))
	case excerpt != "":
		parts = append(parts, fenced(excerpt, room()))
	case summary != "":
		parts = append(parts, withoutMiddle(summary, room()))
	case f.LogProblem == fault.LogSpared:
		parts = append(parts, "Its log has not been fetched yet.")
	case f.LogProblem != nil:
		parts = append(parts, withoutMiddle(fmt.Sprintf("Its log could not be read: %s.", c.Clause(f.LogProblem)), room()))
	case f.Conclusion == model.StartupFailure:
		parts = append(parts, "The workflow's file may be invalid, or use an action that is not allowed; its page says which.")
	case len(f.Annotations) == 0:
		parts = append(parts, "It gives no reason here; see its page.")
	}
	return strings.Join(parts, "\n\n")
}

func headline(f *model.FailedCheck) string {
	line := ci.ShownName(f.Name) + " " + cmp.Or(endings[f.Conclusion], "failed")
	if f.IsOfQueue {
		line = "In the merge queue, " + line
	}
	if ci.WasCancelledForAnother(f) || f.IsCancelledByBase {
		return line + " because another job of its matrix failed."
	}
	if step := ci.OneLine(cmp.Or(f.Step, f.Log.Step)); step != "" {
		line += ` in the step "` + step + `"`
	}
	return line + "."
}

// onBase is empty for the branch's own failure.
func onBase(f *model.FailedCheck) string {
	switch {
	case f.BaseLink == "":
		return ""
	case f.IsCancelledByBase:
		return " That failure is the base's."
	case f.IsMendedOnBase:
		return " It failed in the same way on the base, where it now passes."
	}
	return " It fails in the same way on the base" + brevity{items: 3, nameBytes: 60}.soNotRun(f.Check) + "."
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
		sentence += ", and " + counted(unlisted, "more job")
	}
	return sentence + "."
}

// fenced returns a block of code of at most most bytes. The fence grows with the backticks in code.
func fenced(code string, most int) string {
	for room := most - len(text.Fence("text", "")); ; room = room * 7 / 8 {
		block := text.Fence("text", withoutMiddle(code, room))
		if len(block) <= most || room <= 0 {
			return block
		}
	}
}

// withoutMiddle cuts out the middle, as tools put the first error at the start and their totals at the end.
func withoutMiddle(s string, most int) string {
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

// CheckErrors writes the body for a check that has not failed, but has errors on no file.
func (Caller) CheckErrors(name string, remarks []string) string {
	heading := name + " has not failed, but it reported errors.\n\n"
	return heading + fenced(strings.Join(remarks, "\n"), model.MaxCheckBodyBytes-len(heading))
}

// CheckAnnotation writes the body for what a check says of some lines.
func (Caller) CheckAnnotation(said string) string {
	return withoutMiddle(said, model.MaxCheckBodyBytes)
}
