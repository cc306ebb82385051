// Package compare compares a failure of the branch with one of its base. Blaming the base wrongly would hide the
// branch's own failure, so each doubt counts against the branch.
package compare

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/model"
)

// Likeness is how a failure of the branch stands to one of the base.
type Likeness struct {
	// IsAlike is set if the base failed in every way in which the branch did, but for the numbers of lines.
	IsAlike bool
	// Shifted names the files in which those differ, as the check does. Only an edit of such a file explains that.
	Shifted []string
}

// Runs takes two failed runs of one check.
func Runs(base, head *model.FailedCheck) Likeness {
	if !ranToItsEnd(base) || !ranToItsEnd(head) || base.Step != head.Step && base.Step != "" && head.Step != "" {
		return Likeness{}
	}
	l := Likeness{IsAlike: slices.ContainsFunc(head.Annotations, isTelling)}
	if head.App == model.ActionsApp {
		l = Logs(base.Log.Evidence, head.Log.Evidence)
		l.IsAlike = l.IsAlike && base.LogProblem == nil && head.LogProblem == nil
	}
	onBase, onHead := remarks(base).byFile(), remarks(head).byFile()
	for _, file := range slices.Sorted(maps.Keys(onHead)) {
		if isCovered := onBase[file].covers(onHead[file]); file == "" {
			l.IsAlike = l.IsAlike && isCovered
		} else if !isCovered {
			l.Shifted = append(l.Shifted, file)
		}
	}
	return l
}

// CanTell reports whether two failed runs have said enough for Runs to find them different.
func CanTell(base, head *model.FailedCheck) bool {
	hasLogs := head.App == model.ActionsApp && base.LogProblem == nil && head.LogProblem == nil
	return ranToItsEnd(base) && ranToItsEnd(head) && (hasLogs || head.App != model.ActionsApp && slices.ContainsFunc(head.Annotations, isTelling))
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
			if !a.IsOnJob() {
				tally.countIn(a.Path, 1, under, Normalised(a.Message, false), strconv.Itoa(a.Lines.Start))
			}
		}
	}
	return tally
}
