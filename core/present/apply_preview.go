package present

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// EditPreview is what a person is asked to confirm.
type EditPreview struct {
	// Markdown wraps, for a narrow view.
	Markdown string `json:"markdown"`
	// Fenced says the same with plain diffs, for a terminal.
	Fenced string `json:"fenced"`
	// FromOutsider is set when a person must be asked, whatever the settings.
	FromOutsider bool     `json:"fromOutsider"`
	Fingerprints []string `json:"fingerprints"`
}

// Edits is what a call would apply.
type Edits struct {
	Proposals []patch.Proposal
	// LeftOut counts the ids that have no edit.
	LeftOut int
	// Worktree names the checkout, unless it is the window's own.
	Worktree string
}

// Preview describes the edits. Everything that a stranger wrote is inert.
func (e Edits) Preview() EditPreview {
	preview := EditPreview{Fingerprints: []string{}}
	if len(e.Proposals) == 0 {
		return preview
	}
	wrapped, fenced := []string{e.totals(text.Inert)}, []string{e.totals(func(s string) string { return s })}
	// Outsiders come first, as only the start of a long list is in view.
	for _, p := range slices.Concat(e.by(true), e.by(false)) {
		place := fmt.Sprintf("%s:%d", p.Comment.File, p.Lines.Start)
		proposer, isUntrusted := p.Comment.Proposer()
		heading := "**Change** " + text.InertCode(place) + " as " + text.Inert(proposer) + " suggests"
		if isUntrusted {
			preview.FromOutsider = true
			heading += " **(outsider)**"
			fenced = append(fenced, "**The next one is from an outsider.**")
		}
		wrapped = append(wrapped, heading+text.Break+wrappingDiff(p.Old(), p.With))
		fenced = append(fenced, text.Fence("diff", place+", suggested by "+proposer+"\n"+plainDiff(p.Old(), p.With)))
		preview.Fingerprints = append(preview.Fingerprints, p.Fingerprint())
	}
	preview.Markdown, preview.Fenced = strings.Join(wrapped, "\n\n"), strings.Join(fenced, "\n\n")
	return preview
}

// Comparison is a file before and after a suggestion, for a diff editor.
type Comparison struct {
	EditPreview
	Before string `json:"before"`
	After  string `json:"after"`
	// Obstacle says why there is nothing to compare.
	Obstacle string `json:"obstacle,omitempty"`
}

// Comparison is that of the first edit.
func (e Edits) Comparison() Comparison {
	p := e.Proposals[0]
	lines := p.File.Lines()
	after := slices.Concat(lines[:p.Lines.Start-1], p.With, lines[p.Lines.End:])
	return Comparison{EditPreview: e.Preview(), Before: text.Join(lines) + "\n", After: text.Join(after) + "\n"}
}

func (e Edits) by(isOutsider bool) []patch.Proposal {
	return slices.DeleteFunc(slices.Clone(e.Proposals), func(p patch.Proposal) bool {
		_, isUntrusted := p.Comment.Proposer()
		return isUntrusted != isOutsider
	})
}

func (e Edits) totals(inert func(string) string) string {
	files := map[string]bool{}
	var sources []string
	isAnyLocal := false
	for _, p := range e.Proposals {
		files[p.File.RealPath] = true
		if p.Comment.Source == model.LocalSource {
			isAnyLocal = true
		} else if pull := inert(p.Comment.Pull.String()); !slices.Contains(sources, pull) {
			sources = append(sources, pull)
		}
	}
	if isAnyLocal {
		sources = append(sources, "a local review")
	}

	sentence := fmt.Sprintf("**Apply %s** from %s to %s", counted(len(e.Proposals), "suggestion"), strings.Join(sources, " and "), counted(len(files), "file"))
	sentence += when(e.Worktree != "", " in the worktree "+inert(e.Worktree)) + "."
	if n := len(e.by(true)); n > 0 {
		sentence += fmt.Sprintf(" **%s by someone outside the repository's members and its known bots.**", counted(n, "suggestion"))
	}
	return sentence + when(e.LeftOut > 0, fmt.Sprintf(" Left out as applied already or refused: %d.", e.LeftOut))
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

// plainDiff shows a replacement as removed and added lines.
func plainDiff(old, replacement []string) string {
	var lines []string
	for _, line := range old {
		lines = append(lines, "- "+line)
	}
	for _, line := range replacement {
		lines = append(lines, "+ "+line)
	}
	return text.Join(lines)
}
