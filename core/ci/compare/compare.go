// Package compare compares a failure of the branch with one of its base. Blaming the base wrongly would hide the
// branch's own failure, so each doubt counts against the branch.
package compare

import (
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
)

// Covers reports whether base, a failed run of the same check on the base, failed in every way in which head did.
func Covers(base, head *model.FailedCheck) bool {
	if !ranToItsEnd(base) || !ranToItsEnd(head) || base.Step != head.Step && base.Step != "" && head.Step != "" {
		return false
	}
	if head.App == model.ActionsApp {
		if base.LogProblem != nil || head.LogProblem != nil || !EvidenceCovers(base.Log.Evidence, head.Log.Evidence) {
			return false
		}
	} else if !slices.ContainsFunc(head.Annotations, isTelling) {
		return false
	}
	return remarks(base).Covers(remarks(head))
}

// ranToItsEnd is false for a run that was cancelled or timed out, as nobody knows what else it would have found.
func ranToItsEnd(f *model.FailedCheck) bool {
	return f.State == model.CheckFailed && f.Conclusion == model.Failure
}

func isTelling(a model.Annotation) bool {
	return a.Level == model.FailureLevel && !IsGeneric(a.Title+" "+a.Message)
}

// remarks tallies what a check says outside its log. A summary proves nothing, but may name what no annotation does.
func remarks(f *model.FailedCheck) Tally {
	tally := Tally{}
	add := func(under, text string) {
		for line := range strings.Lines(text) {
			if strings.TrimSpace(line) != "" {
				tally.Add(Line{Text: line, Under: under, IsMessage: under != ""})
			}
		}
	}
	add("", f.Description)
	add("", f.Summary)
	for _, a := range f.Annotations {
		// The warnings of Actions are about the runner, or else they are in the log too.
		if a.Level == model.FailureLevel || f.App != model.ActionsApp {
			under := strings.Join([]string{a.Level, a.Path, strconv.Itoa(a.Column), Normalised(a.Title, true)}, "\n")
			add(under, "annotation\n"+a.Message)
		}
	}
	return tally
}
