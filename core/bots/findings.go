package bots

import (
	"cmp"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// takeFindings splits t into the findings of its sections, the text of those sections that could not
// be read as findings, and the rest.
func (l *layout) takeFindings(t markdown.Text) (rest markdown.Text, findings []Finding, unread string) {
	if l.entries == nil && l.listed == nil {
		return t, nil, ""
	}
	const maxQuoteDepth = 3
	for range maxQuoteDepth {
		t = t.Unquote(func(quote markdown.Text) bool { return strings.Contains(quote.Source, "<summary>") })
	}
	if l.listed != nil {
		entries, used := l.listed(t)
		for _, e := range entries {
			findings = append(findings, l.finding(e, ""))
		}
		t = t.Without(used)
	}
	rest, inSections, unread, missing := l.readSections(t)
	if missing > 0 {
		// The heading says "Nitpick comments (3)", but fewer were found. A bot that quotes Markdown can leave a fence
		// open, which turns the findings below it into code, so try again with nothing taken for code.
		if flatRest, flatFindings, flatUnread, _ := l.readSections(markdown.Flat(t.Source)); len(flatFindings) > len(inSections) {
			return markdown.Parse(flatRest.Source).Text, append(findings, flatFindings...), flatUnread
		}
	}
	return rest, append(findings, inSections...), unread
}

// readSections also returns how many findings the headings count beyond those it found.
func (l *layout) readSections(t markdown.Text) (rest markdown.Text, findings []Finding, unread string, missing int) {
	var taken []markdown.Span
	var leftovers []string
	for _, s := range l.sectionsIn(t) {
		inside := t.Slice(s.body)
		entries, used := l.entries(inside)
		if len(entries) == 0 && s.count() == 0 && !s.folded {
			continue // an ordinary heading, as in a chat reply
		}
		for _, e := range entries {
			findings = append(findings, l.finding(e, s.severity()))
		}
		missing += max(s.count()-len(entries), 0)
		if leftover, _ := l.tidy(markdown.Parse(inside.Without(used).Source).Text); leftover != "" {
			leftovers = append(leftovers, s.title, leftover)
		}
		taken = append(taken, s.Span)
	}
	return t.Without(taken), findings, strings.Join(leftovers, "\n\n"), missing
}

func (l *layout) finding(e entry, ofSection model.Severity) Finding {
	found := Finding{Path: e.path, Lines: e.lines, Code: e.code, Commit: e.commit}
	doc := markdown.Parse(markdown.MendDiffs(e.body))
	cuts := doc.Hidden
	if e.exact && !e.lines.IsZero() {
		found.Suggestion, cuts = takeSuggestion(doc)
	}
	shown := doc.Without(cuts)
	if found.Text, found.Severity = l.tidy(shown); found.Text == "" && found.Suggestion == nil {
		found.Text = shown.Trim().Source
	}
	found.Severity = cmp.Or(found.Severity, e.severity, ofSection)
	return found
}
