package apply

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
)

const outsider = "someone outside the repository's members and its known bots"

// Preview is what a person is asked to confirm.
type Preview struct {
	// Markdown wraps, for a narrow view.
	Markdown string `json:"markdown"`
	// Fenced says the same with plain diffs, for a terminal.
	Fenced string `json:"fenced"`
	// FromOutsider is set when a person must be asked, whatever the settings.
	FromOutsider bool     `json:"fromOutsider"`
	Fingerprints []string `json:"fingerprints"`
}

// Preview describes the planned edits, and names those of pulls from which they come. Everything that a stranger wrote is inert.
func (p *Plan) Preview(pulls []*pull.Pull) Preview {
	preview := Preview{Fingerprints: []string{}}
	if len(p.steps) == 0 {
		return preview
	}
	wrapped, fenced := []string{p.totals(pulls, text.Inert)}, []string{p.totals(pulls, func(s string) string { return s })}
	// Outsiders come first, as only the start of a long list is in view.
	for _, s := range slices.Concat(p.stepsBy(true), p.stepsBy(false)) {
		place := fmt.Sprintf("%s:%d", s.comment.File, s.Lines.Start)
		heading := "**Change** " + text.InertCode(place) + " as " + text.Inert(s.comment.Author) + " suggests"
		if s.comment.Outsider {
			preview.FromOutsider = true
			heading += " **(outsider)**"
			fenced = append(fenced, "**The next one is from an outsider.**")
		}
		wrapped = append(wrapped, heading+text.Break+wrappingDiff(s.old(), s.With))
		fenced = append(fenced, text.Fence("diff", place+", suggested by "+s.comment.Author+"\n"+Diff(s.old(), s.With)))
		preview.Fingerprints = append(preview.Fingerprints, s.fingerprint())
	}
	preview.Markdown, preview.Fenced = strings.Join(wrapped, "\n\n"), strings.Join(fenced, "\n\n")
	return preview
}

func (p *Plan) stepsBy(isOutsider bool) []step {
	return slices.DeleteFunc(slices.Clone(p.steps), func(s step) bool { return s.comment.Outsider != isOutsider })
}

func (p *Plan) totals(pulls []*pull.Pull, quote func(string) string) string {
	files := map[string]bool{}
	for _, s := range p.steps {
		files[s.file.RealPath] = true
	}
	var origins []string
	for _, one := range pulls {
		if slices.ContainsFunc(p.steps, func(s step) bool { return one.Discussion.Holds(s.comment.ID) }) {
			origins = append(origins, quote(one.Ref.String()))
		}
	}
	if slices.ContainsFunc(p.steps, func(s step) bool { return s.comment.Source == model.LocalSource }) {
		origins = append(origins, "a local review")
	}
	sentence := "**Apply " + notes.Count(len(p.steps), "suggestion") + "**"
	if len(origins) > 0 {
		sentence += " from " + strings.Join(origins, " and ")
	}
	sentence += " to " + notes.Count(len(files), "file")
	if w := p.history.workspace; w.IsOtherCheckout {
		sentence += " in the worktree " + quote(w.Folders[0].Name)
	}
	sentence += "."
	if n := len(p.stepsBy(true)); n > 0 {
		sentence += fmt.Sprintf(" **%s by %s.**", notes.Count(n, "suggestion"), outsider)
	}
	if n := len(p.Outcomes) - len(p.steps); n > 0 {
		sentence += fmt.Sprintf(" Left out as applied already or refused: %d.", n)
	}
	return sentence
}

// wrappingDiff has bold signs, unlike a "+" at which a long line wraps.
// To save room, it leaves out the indentation that all lines share.
func wrappingDiff(old, replacement []string) string {
	shared := sharedIndent(slices.Concat(old, replacement))
	var lines []string
	for _, line := range old {
		lines = append(lines, "**−** "+text.InertCode(strings.TrimPrefix(line, shared)))
	}
	for _, line := range replacement {
		lines = append(lines, "**+** "+text.InertCode(strings.TrimPrefix(line, shared)))
	}
	return strings.Join(lines, text.Break)
}

func sharedIndent(lines []string) (shared string) {
	for i, line := range slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" }) {
		if i == 0 {
			shared = line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		}
		for !strings.HasPrefix(line, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return shared
}

// Diff shows a replacement as removed and added lines.
func Diff(old, replacement []string) string {
	var lines []string
	for _, line := range old {
		lines = append(lines, "- "+line)
	}
	for _, line := range replacement {
		lines = append(lines, "+ "+line)
	}
	return text.Join(lines)
}
