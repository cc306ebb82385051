package bots

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

var qodo = Bot{
	Name: "Qodo",
	Logins: []string{
		"qodo-code-review", "qodo-merge-pro", "qodo-merge-for-open-source", "qodo-free-for-open-source-projects",
		"codiumai-pr-agent-pro",
	},
	Trusted: true,
	layout:  &qodoLayout,
	Handles: []string{"/review", "/improve", "/describe", "/compliance", "/agentic_review", "/agentic_describe", "@qodo"},
}

var qodoLayout = layout{
	postTypes: []postType{
		{opening: phrases{"*reached your qodo*limit*", "*qodo*monthly*limit*"}, upTo: aNotice, progress: model.QuotaReached},
		{
			opening: phrases{"qodo reviews are paused*"},
			templates: phrases{
				"ask your workspace admin to *", "manage billing", "troubleshooting steps vary by plan*", "on a teams plan?",
				"reviews resume once this user has a paid seat *", "link git account", "contact us",
				"using github enterprise server, gitlab self-managed, or bitbucket data center?", "these require an enterprise plan",
			},
			progress: model.ReviewPaused,
		},
		{
			opening: phrases{"failed to generate code suggestions*", "failed to review*", "*something went wrong*"},
			upTo:    aNotice, progress: model.ReviewFailed,
		},
		{
			opening:   phrases{"qodo is busy working*", "looking for bugs?*", "check back in a few minutes*", "preparing review*"},
			templates: phrases{"code review by qodo", "an ai review agent is analyzing this pull request", "qodo's code review agents are on it"},
			upTo:      aNotice, progress: model.Reviewing,
		},
		{opening: qodoSummary, leftOut: model.Walkthrough},
	},
	summaries: phrases{
		"walkthrough*", "description", "ai description", "diagram", "file changes", "files changed*", "high-level assessment",
		"review summary by qodo", "pr summary by qodo",
	},
	reviewed: phrases{
		"code review by qodo", "pr code suggestions", "pr reviewer guide", "great, no issues found", "no code suggestions found*",
	},
	templates: phrases{
		"persistent review updated to latest commit #", "pr description updated to latest commit (#)",
		"code review by qodo was updated up to the latest commit #", "no code suggestions found", "no code suggestions found for the pr",
		"pr compliance guide", "below is a summary of compliance checks for this pr", "security compliance", "ticket compliance",
		"codebase duplication compliance", "custom compliance", "compliance updated until commit #",
		"pr reviewer guide", "here are some key observations to aid the review process", "estimated effort to review: #",
		"pr contains tests", "no relevant tests", "no security concerns identified", "no major issues detected",
	},
	noiseFolds: phrases{
		"generic: *", "no security concerns identified", "no ticket provided", "codebase context is not defined",
		"compliance status legend", "suggestion importance*", "suggestion impact", "tool usage guide*", "need help?",
		"context sources", "context used", "tip of the day", "relevance",
	},
	noiseLines: phrases{
		"learn more about managing compliance *", "update", "more", "apply / chat", "category*suggestion*impact",
		"code review by qodo", "bugs (#)", "bugs (#) *(#)", "great, no issues found", "nice, no open findings",
		"qodo reviewed your code and found no material issues that require review",
		"resolved findings", "view * (#)", "view more", "dismiss", "view", "review updated until commit #", "results up to commit #",
		"grey divider", "qodo logo", "pr code suggestions", "explore these optional code suggestions", "latest suggestions up to #",
		"the new review experience is currently in beta", "learn more",
	},
	noiseRegions: []region{{"qodo-daily-tip:start", "qodo-daily-tip:end"}},
	salvage:      salvageQodo,
	listed:       qodoEntries,
	commitLeads:  []string{"<!-- https://", "Review updated until commit", "Latest suggestions up to", "<!-- "},
}

var qodoSummary = phrases{"review summary by qodo", "pr summary by qodo"}

// salvageQodo keeps a check that did not pass, and the fix, which Qodo gives only in its prompt.
func salvageQodo(summary string, inside markdown.Text) string {
	if strings.HasPrefix(summary, "generic: ") && !strings.Contains(inside.Source, "**Status:** Passed") {
		return summary + inside.Source
	}
	if !agentPrompts.match(summary) {
		return ""
	}
	prompt := markdown.Parse(fencedText(inside))
	for at, line := range prompt.Lines() {
		if line.Source[0] == '#' && (phrases{"suggested *", "proposed *", "recommended *", "fix", "how to fix"}).match(line.Label()) {
			return prompt.Source[at.Start:]
		}
	}
	return ""
}

// qodoEntries reads the comment that Qodo edits after each push. It has a fold for each finding, and strikes out the
// title of one that is settled. Earlier rounds follow, with their findings as they stood then.
func qodoEntries(t markdown.Text) (found []entry, used []markdown.Span) {
	for at, line := range t.Lines() {
		if qodoSummary.match(line.Label()) {
			return nil, nil // its numbered folds are other approaches, and no findings
		}
		if (phrases{"previous review results", "previous reviews*", "previous suggestions"}).match(line.Label()) {
			t, used = t.Slice(markdown.Span{End: at.Start}), []markdown.Span{{Start: at.Start, End: len(t.Source)}}
			break
		}
	}
	var severity model.Severity
	done := 0
	for _, fold := range t.Folds() {
		title, inside := strings.TrimSpace(t.Slice(fold.Summary).Source), t.Slice(fold.Body)
		number, afterNumber := leadingNumber(title)
		afterNumber, isNumbered := strings.CutPrefix(strings.TrimPrefix(afterNumber, `\`), ".")
		isTableRow := strings.HasPrefix(strings.TrimSpace(inside.Source), "___") // in "PR Code Suggestions"
		if isNumbered = isNumbered && number > 0; fold.Start < done || !isNumbered && !isTableRow {
			continue
		}
		if isNumbered {
			title = afterNumber // the number changes as others are settled, and an id must not
		}
		for _, image := range t.Slice(markdown.Span{Start: done, End: fold.Start}).Images() {
			if stated := severityNamed(strings.ToLower(image.Alt)); stated != "" || strings.Contains(image.URL, "shields.io") {
				severity = stated
			}
		}
		if isTableRow {
			fold.Start = strings.LastIndexByte(t.Source[:fold.Start], '\n') + 1
			used = append(used, tableCells(t, done, fold.Start)...)
			used = append(used, tableCells(t, fold.End, min(fold.End+aSentence, len(t.Source)))...)
		}
		used, done = append(used, fold.Span), fold.End
		if !isStruck(title) && !strings.Contains(title, "✓ Resolved") {
			e := qodoEntry(strings.TrimSpace(strings.ReplaceAll(title, "<code>⭐ New</code>", "")), inside)
			e.severity = severity
			found = append(found, e)
		}
	}
	if len(used) > 0 {
		used = append(used, badgeLines(t)...)
	}
	return found, used
}

func qodoEntry(title string, inside markdown.Text) (e entry) {
	var cuts []markdown.Span
	for at, line := range inside.Lines() {
		if label := line.Label(); label == "description" || label == "code" || strings.HasPrefix(label, "copy this prompt") {
			if open, end := strings.Index(line.Prose(), "<summary>"), strings.Index(line.Prose(), "</summary>"); open >= 0 && end > open {
				at = markdown.Span{Start: at.Start + open + len("<summary>"), End: at.Start + end}
			}
			cuts = append(cuts, at)
		} else if path, lines, ok := qodoPlace(line); ok && e.path == "" {
			e.path, e.lines, e.commit = path, lines, permalinkCommit(line.Source)
			cuts = append(cuts, at)
		}
	}
	e.body = title + "\n\n" + inside.Without(cuts).Source
	return e
}

// qodoPlace reads a line that is only a link such as [a.go[R3-5]](…) or [a.go [3-5]](…).
// "L3-5" counts lines of the old file, which gives no place in the new one.
func qodoPlace(line markdown.Text) (path string, lines text.Range, ok bool) {
	link, isLink := strings.CutPrefix(strings.TrimPrefix(strings.TrimLeft(line.Source, "> "), "<code>"), "[")
	place, _, hasTarget := strings.Cut(link, "]](")
	open := strings.LastIndexByte(place, '[')
	if !isLink || !hasTarget || open <= 0 || line.IsCodeBlock() {
		return "", text.Range{}, false
	}
	if numbers := place[open+1:]; !strings.HasPrefix(numbers, "L") {
		lines, _, _ = readRange(strings.ReplaceAll(numbers, "R", ""))
	}
	return strings.TrimSpace(place[:open]), lines, true
}

// tableCells returns the lines between two offsets that give a row's category or impact.
func tableCells(t markdown.Text, start, end int) (cells []markdown.Span) {
	for at, line := range t.Slice(markdown.Span{Start: start, End: max(start, end)}).Lines() {
		if strings.Contains(line.Prose(), "<td") && !strings.Contains(line.Prose(), "<details") {
			cells = append(cells, markdown.Span{Start: start + at.Start, End: start + at.End})
		}
	}
	return cells
}

// badgeLines returns the lines that hold only an image, such as the severity above a group of findings.
func badgeLines(t markdown.Text) (badges []markdown.Span) {
	for at, line := range t.Lines() {
		if images := line.Images(); len(images) == 1 && line.Label() == "" && isBadge(images[0], line) {
			badges = append(badges, at)
		}
	}
	return badges
}

// isStruck reports whether a title starts struck out, perhaps after a tick.
func isStruck(title string) bool {
	title = strings.TrimLeft(title, "✅☑✓ *")
	return strings.HasPrefix(title, "<s>") || strings.HasPrefix(title, "<del>") || strings.HasPrefix(title, "~~")
}
