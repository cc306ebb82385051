package bots

import (
	"cmp"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// severityNamed puts the scales that reviewers use onto ours. label is in lower case.
func severityNamed(label string) model.Severity {
	for _, filler := range [...]string{" badge", " severity", " priority"} {
		label = strings.TrimSuffix(label, filler)
	}
	switch strings.TrimPrefix(strings.TrimPrefix(label, "security-"), "severity: ") {
	case "critical", "p0":
		return model.Critical
	case "major", "high", "p1", "action required":
		return model.Major
	case "minor", "medium", "p2", "remediation recommended", "review recommended":
		return model.Minor
	case "nit", "nitpick", "nitpick (assertive)", "trivial", "low", "p3":
		return model.Nit
	}
	return ""
}

// prefixSeverity reads an opening such as "nit:", "**Minor:**", "nitpick (non-blocking):" or "[nitpick]".
func prefixSeverity(body string) model.Severity {
	word := strings.TrimLeft(body, "*_[(")
	end := strings.IndexAny(word, ":*_]) ,\n")
	if end < 0 || end > len("critical") {
		return ""
	}
	word, rest := strings.ToLower(word[:end]), strings.TrimLeft(word[end:], "*_")
	if aside, after, found := strings.Cut(rest, ")"); found && strings.HasPrefix(aside, " (") {
		rest = strings.TrimLeft(after, "*_")
	}
	marked := strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, " - ") ||
		strings.HasPrefix(rest, "]") && !strings.HasPrefix(rest, "](")
	if marked && word != "high" && word != "medium" && word != "low" || word == "nit" {
		return severityNamed(word)
	}
	return ""
}

// takeSeverityLine removes a line near the top that holds only labels, such as "_Potential issue_ | _Major_".
func (l *layout) takeSeverityLine(t markdown.Text) (markdown.Text, model.Severity) {
	seen := 0
	for at, line := range t.Lines() {
		if severity, ok := l.readSeverityLine(line); ok {
			return t.Without([]markdown.Span{at}), severity
		} else if severity != "" {
			return t, severity
		}
		if seen++; seen == 2 { // a title may come first
			break
		}
	}
	return t, ""
}

func (l *layout) readSeverityLine(line markdown.Text) (severity model.Severity, ok bool) {
	const maxLabelWords = 5
	if first := line.Prose()[0]; first != '_' && first != '*' {
		return "", false
	}
	for part := range strings.SplitSeq(strings.ReplaceAll(line.Source, " · ", " | "), " | ") {
		part = strings.TrimSpace(part)
		label := markdown.Flat(part).Label()
		if len(strings.Trim(part, "*_")) > len(part)-2 || strings.Count(label, " ") >= maxLabelWords {
			return "", false
		}
		severity = cmp.Or(severityNamed(label), severity) // "Nitpick | Major" is major
		ok = ok || severity != "" || l.categories.match(label)
		if l.categories == nil && severityNamed(label) == "" { // it may be the finding's title
			return severity, false
		}
	}
	return severity, ok
}

// markedSeverity reads the ways of stating it that are the bot's own.
func (l *layout) markedSeverity(body string) model.Severity {
	for mark, severity := range l.severityMarks {
		if strings.HasPrefix(body, mark) {
			return severity
		}
	}
	if l.severityLines == nil {
		return ""
	}
	for _, label := range labelsOf(markdown.Parse(body).Text) {
		for _, word := range wordsOf(label) {
			if severity := severityNamed(word); severity != "" && l.severityLines.match(label) {
				return severity
			}
		}
	}
	return ""
}

// hiddenSeverity reads a comment that is only a severity, or JSON with a "severity" field.
func hiddenSeverity(hidden []string) model.Severity {
	for _, note := range hidden {
		label := strings.TrimSuffix(strings.TrimPrefix(note, "<!--"), "-->")
		if _, value, found := strings.Cut(label, `"severity"`); found {
			label, _, _ = strings.Cut(strings.TrimLeft(value, `: "`), `"`)
		}
		if severity := severityNamed(markdown.Flat(label).Label()); severity != "" {
			return severity
		}
	}
	return ""
}
