package body

import (
	"cmp"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/markdown"
)

// tidy removes a bot's noise from t, having first read the severity in it.
func (b *bot) tidy(t markdown.Text) (string, comment.Severity) {
	t, onLine := b.takeSeverityLine(b.withoutNoiseFolds(t))
	t, onBadge := withoutBadges(t)
	t = b.withoutNoiseLines(t)
	if !b.sharedLogin {
		t = withoutPermalinks(withoutLayout(t))
	}
	body := trimDecoration(t).Source
	severity := cmp.Or(onLine, onBadge, prefixSeverity(body))
	if severity == "" && b.severity != nil {
		severity = b.severity(body)
	}
	return body, severity
}

func (b *bot) regionsIn(doc markdown.Document) (regions []markdown.Span) {
	for _, r := range b.noiseRegions {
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
func (b *bot) withoutNoiseFolds(t markdown.Text) markdown.Text {
	var edits []markdown.Edit
	for _, fold := range t.Folds() {
		summary := t.Slice(fold.Summary).Label()
		if !fold.Closed || !b.noiseFolds.match(summary) && !agentPrompts.match(summary) {
			continue
		}
		edit := markdown.Edit{Span: fold.Span}
		if b.salvage != nil {
			edit.With = markdown.Parse(b.salvage(summary, t.Slice(fold.Body))).Text
		}
		edits = append(edits, edit)
	}
	return t.Apply(edits)
}

func (b *bot) withoutNoiseLines(t markdown.Text) markdown.Text {
	var noise []markdown.Span
	for at, line := range t.Lines() {
		label := line.Label()
		if line.IsCodeBlock() && strings.HasPrefix(line.Source, "```") {
			label = firstLine(line.Source) // so that a rule can name a kind of fence
		}
		if b.noiseLines.match(label) || feedbackRequests.match(label) || !b.sharedLogin && isAlertMarker(line) {
			noise = append(noise, at)
		}
	}
	return t.Without(noise)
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
