// Package notes collects the plain sentences that accompany a result.
package notes

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/text/redact"
)

// Notes is what a reader should know besides the comments.
type Notes struct {
	Sentences []string
	// Failed is set when something could not be read, so the comments may be incomplete.
	Failed bool
	// Failures are those of Sentences that say so.
	Failures []string
}

// Say adds a remark, once.
func (n *Notes) Say(format string, args ...any) { n.add(fmt.Sprintf(format, args...)) }

// Fail adds a remark about something that could not be read.
func (n *Notes) Fail(format string, args ...any) {
	n.Say(format, args...)
	n.Failed, n.Failures = true, withOnce(n.Failures, fmt.Sprintf(format, args...))
}

// Include appends other's remarks.
func (n *Notes) Include(other Notes) {
	for _, sentence := range other.Sentences {
		n.add(sentence)
	}
	for _, failure := range other.Failures {
		n.Failures = withOnce(n.Failures, failure)
	}
	n.Failed = n.Failed || other.Failed
}

func (n *Notes) add(sentence string) { n.Sentences = withOnce(n.Sentences, sentence) }

func withOnce(sentences []string, sentence string) []string {
	if slices.Contains(sentences, sentence) {
		return sentences
	}
	return append(slices.Clip(sentences), sentence)
}

// String joins the remarks into a paragraph.
func (n Notes) String() string { return strings.Join(n.Sentences, " ") }

// Count writes "1 file" or "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// List names the first few items and counts the rest.
func List(items []string) string {
	const most = 10
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:most], ", "), len(items)-most)
}

// Quote prepares another program's words for a note: one short line, with no token in it.
func Quote(message string) string {
	const most = 300
	line := []rune(strings.TrimSuffix(redact.Line(message), "."))
	if len(line) > most {
		return string(line[:most]) + "…"
	}
	return string(line)
}

// Age writes "less than a minute" or "3 hours".
func Age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "less than a minute"
	case d < 2*time.Hour:
		return Count(int(d.Minutes()), "minute")
	case d < 48*time.Hour:
		return Count(int(d.Hours()), "hour")
	}
	return Count(int(d.Hours()/24), "day")
}
