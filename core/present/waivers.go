package present

import (
	"cmp"
	"fmt"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// Waiver is something that the pull request would be merged in spite of. Its JSON form is public.
type Waiver struct {
	ID     string           `json:"id"`
	Kind   model.WaiverKind `json:"kind"`
	Detail string           `json:"detail"`
	Author string           `json:"author,omitempty"`
	File   string           `json:"file,omitempty"`
	Line   int              `json:"line,omitempty"`
	Check  string           `json:"check,omitempty"`
}

// Acceptance is what a person is shown before waivers are accepted.
type Acceptance struct {
	Status  Status   `json:"status"`
	Waivers []Waiver `json:"waivers"`
	// Shown is for the call that accepts them.
	Shown []string `json:"shown"`
}

// ample is for a person, who must see enough to decide.
var ample = brevity{items: 5, nameBytes: 200}

// WaiversOf words all of waivers.
func WaiversOf(waivers []model.Waiver) []Waiver {
	worded := []Waiver{}
	for _, w := range waivers {
		worded = append(worded, ample.waiver(w))
	}
	return worded
}

func (b brevity) waivers(all []model.Waiver) (shown []Waiver, more int) {
	for _, w := range all[:min(len(all), b.items, mostIDs)] {
		shown = append(shown, b.waiver(w))
	}
	return shown, len(all) - len(shown)
}

func (b brevity) waiver(w model.Waiver) Waiver {
	worded := Waiver{ID: w.ID, Kind: w.Kind, File: shownName(w.File, 2*b.nameBytes), Line: w.Line, Check: shownName(w.Check.Name, b.nameBytes)}
	switch {
	case w.Kind == model.ClosedUnchanged:
		worded.Author = w.Comment.Author
		worded.Detail = fmt.Sprintf("%s was %s %s.", quoted(line(summaryOfText(w.Comment.Body), b.nameBytes)), cmp.Or(closedAs[w.Closing.Outcome], "closed"), lackOf(w))
	case w.Kind == model.CheckDeclined:
		worded.Detail = fmt.Sprintf("The check %s fails, and was declined: %s", quoted(worded.Check), quoted(line(w.Declination.Reply, b.nameBytes)))
	case w.Kind == model.Inherited:
		worded.Detail = fmt.Sprintf("The optional check %s fails as it does on the base%s.", quoted(worded.Check), b.soNotRun(w.Check))
	case worded.Check != "":
		worded.Detail = fmt.Sprintf("The check %s failed, and no longer runs.", quoted(worded.Check))
	default:
		worded.Detail = b.weakening(w.Weakening)
	}
	return worded
}

// soNotRun ends a sentence on failures of the base's with what they have kept from running, if anything.
func (b brevity) soNotRun(checks ...model.Check) string {
	var stopped, skipped, parts []string
	for _, c := range checks {
		stopped, skipped = append(stopped, text.Split(c.StoppedIn)...), append(skipped, text.Split(c.NotRun)...)
	}
	if len(stopped) > 0 {
		parts = append(parts, "the rest of "+b.quotedList(stopped))
	}
	if len(skipped) > 0 {
		parts = append(parts, b.quotedList(skipped))
	}
	return when(len(parts) > 0, ", so "+strings.Join(parts, " and ")+" did not run")
}

var closedAs = map[model.Outcome]string{model.Fixed: "called fixed", model.Declined: "declined", model.Deferred: "deferred"}

func lackOf(w model.Waiver) string {
	since := when(w.Comment.Request.IsRepeated, " since it was asked again")
	switch w.Where {
	case model.Unchanged:
		return "with no change" + since
	case model.InFile:
		return "with no change at its lines" + since
	case model.Elsewhere:
		return "with no change " + cmp.Or(when(w.File != "", "in its file"), "that is said to fix it") + since
	}
	return "with no change that could be found"
}

func (b brevity) weakening(w model.Weakening) string {
	names, isOne := b.quotedList(w.Names), len(w.Names) == 1
	switch {
	case w.Kind == model.TestSkipped:
		return fmt.Sprintf("The test %s is now skipped.", names)
	case w.Kind == model.TestFocused:
		return fmt.Sprintf("The test %s is now focused, so others do not run.", names)
	case w.Kind == model.TestsRemoved && isOne:
		return fmt.Sprintf("The test %s was removed.", names)
	case w.Kind == model.TestsRemoved:
		return fmt.Sprintf("The tests %s were removed.", names)
	case w.Kind == model.StepsRemoved:
		return fmt.Sprintf("CI no longer has %s.", names)
	case w.Kind == model.SwitchedOff:
		return fmt.Sprintf("Tests or a step of CI may now fail or not run, by %s.", names)
	}
	return fmt.Sprintf("The commits since %.7s could not be searched for weakened tests. Fetching the whole history may let them be.", w.Since)
}

func quoted(words string) string { return `"` + words + `"` }

func (b brevity) quotedList(names []string) string {
	b.items = min(b.items, 5)
	shown, more := b.first(names)
	return quoted(strings.Join(shown, `", "`)) + when(more > 0, fmt.Sprintf(" and %d more", more))
}

// fileAndLine writes "a.js:3", or "a.js" for a whole file.
func fileAndLine(file string, line int) string { return file + when(line > 0, fmt.Sprint(":", line)) }
