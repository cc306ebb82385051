package bots

import (
	"cmp"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// tidy removes a bot's noise from t, having first read the severity in it.
func (l *layout) tidy(t markdown.Text) (string, model.Severity) {
	t, onLine := l.takeSeverityLine(l.withoutNoiseFolds(t))
	t, onBadge := l.withoutBadges(t)
	t = l.withoutNoiseLines(t)
	if !l.sharedLogin {
		t = withoutPermalinks(withoutLayout(t))
	}
	body := trimDecoration(t).Source
	return body, cmp.Or(onLine, onBadge, prefixSeverity(body), l.markedSeverity(body))
}

func (l *layout) regionsIn(doc markdown.Document) (regions []markdown.Span) {
	for _, r := range l.noiseRegions {
		start := -1
		for _, span := range doc.Hidden {
			if note := doc.Source[span.Start:span.End]; start >= 0 && strings.Contains(note, r.to) {
				regions, start = append(regions, markdown.Span{Start: start, End: span.End}), -1
			} else if strings.Contains(note, r.from) {
				start = span.Start
			}
		}
	}
	return regions
}

// withoutNoiseFolds spares a fold that is never closed, as there is no telling where its noise ends.
func (l *layout) withoutNoiseFolds(t markdown.Text) markdown.Text {
	var edits []markdown.Edit
	for _, fold := range t.Folds() {
		summary := t.Slice(fold.Summary).Label()
		if !fold.Closed || !l.isNoiseFold(summary) {
			continue
		}
		edit := markdown.Edit{Span: fold.Span}
		if l.salvage != nil {
			edit.With = markdown.Parse(l.salvage(summary, t.Slice(fold.Body))).Text
		}
		edits = append(edits, edit)
	}
	return t.Apply(edits)
}

// isNoiseFold spares an unknown bot's prompt for agents, which may not just restate its remark.
func (l *layout) isNoiseFold(summary string) bool {
	return l.noiseFolds.match(summary) || !l.isUnknown && agentPrompts.match(summary)
}

func (l *layout) withoutNoiseLines(t markdown.Text) markdown.Text {
	var noise []markdown.Span
	for at, line := range t.Lines() {
		if l.isNoise(line) || !l.sharedLogin && isAlertMarker(line) {
			noise = append(noise, at)
		}
	}
	return t.Without(noise)
}

func (l *layout) isNoise(line markdown.Text) bool {
	if line.IsCodeBlock() { // a rule can name a kind of fence
		return strings.HasPrefix(line.Source, "```") && l.noiseLines.covers(firstLine(line.Source))
	}
	prose := strings.Trim(line.Prose(), "> ")
	isSmall := (strings.HasPrefix(prose, "<sub>") || strings.HasPrefix(prose, "<sup>")) &&
		(strings.HasSuffix(prose, "</sub") || strings.HasSuffix(prose, "</sup"))
	return isSmall && l.smallPrint.match(line.Label()) || isTemplate(line, l.noiseLines, feedbackRequests)
}

func firstLine(s string) string {
	line, _, _ := strings.Cut(s, "\n")
	return line
}

// fencedText is the contents of the first fence in t.
func fencedText(t markdown.Text) string {
	for _, line := range t.Lines() {
		if !line.IsCodeBlock() {
			continue
		}
		if fences := markdown.Parse(line.Source).Fences; len(fences) > 0 && !fences[0].Quoted {
			return strings.Join(fences[0].Code(), "\n")
		}
	}
	return ""
}
