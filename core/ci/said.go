package ci

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
	"copilot-review-reader/core/text/redact"
)

// mostNameBytes bounds a name, a title or a link that a check has chosen.
const mostNameBytes = 300

// SummaryOf is what the check says of itself, below its title.
func SummaryOf(f *model.FailedCheck) string {
	shown := markdown.Visible
	if f.Untrusted {
		shown = markdown.AsShown
	}
	return titled(OneLine(f.Description), "\n\n", plain(shown(f.Summary)))
}

func titled(title, gap, message string) string {
	if strings.Contains(message, title) {
		return message
	}
	return strings.TrimSpace(title + gap + message)
}

// saidIn is the title and the message of an annotation.
func saidIn(a model.Annotation) string {
	return titled(OneLine(a.Title), "\n", plain(a.Message))
}

func plain(s string) string { return strings.TrimSpace(redact.Text(s)) }

// OneLine filters a short text that a check has written.
func OneLine(s string) string { return text.CutEnd(redact.Line(s), mostNameBytes) }

// ShownName filters the name of a check.
func ShownName(name string) string { return text.CutEnd(redact.Name(name), mostNameBytes) }
