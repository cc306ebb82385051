package body

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/markdown"
)

// bot is all that is known about one bot. Every field but logins is optional.
type bot struct {
	logins  []string // in lower case, without "[bot]"
	handles []string // the first word of a command to it

	verdicts []verdict // the first that fits decides a review's body or a conversation comment

	noiseFolds   phrases  // summaries of <details> elements to remove
	noiseLines   phrases  // lines to remove
	noiseRegions []region // stretches to remove
	// salvage, given a noise fold, returns the part of its contents that is said nowhere else.
	salvage func(summary string, inside markdown.Text) string

	categories phrases                            // labels that may stand in a severity line's place
	severity   func(body string) comment.Severity // for a way of stating it that no other bot has

	sections phrases // headings above buried findings
	// entries reads the findings in one such section, and says which parts of it they account for.
	entries func(section markdown.Text) (found []entry, used []markdown.Span)

	sharedLogin bool // anyone's text may come from it, so its layout is left alone
}

// verdict recognises a whole body, and says what becomes of it. One with neither leftOut nor missed keeps the body,
// and so makes an exception to later verdicts: Copilot's overview is left out, but not if it says "Changes recommended".
type verdict struct {
	opening  phrases      // one of the first lines matches,
	anywhere phrases      // or any line does,
	marker   string       // or a hidden comment holds this; with none of the three, every body fits
	kind     comment.Kind // if set, only for this kind; Thread empties a reply, as a thread is never left out
	upTo     int          // if set, only when no more bytes than this are left after the noise

	leftOut Reason
	missed  Progress
}

// region runs from a hidden comment that holds from to the next that holds to.
type region struct{ from, to string }

// Lengths for verdict.upTo.
const (
	aSentence = 240
	aNotice   = 700
)

// openingLines leaves room for a greeting or a title above the line that tells what a body is.
const openingLines = 3

// read fills in result from what is left of doc after cuts.
func (b *bot) read(kind comment.Kind, doc markdown.Document, cuts []markdown.Span, result *Result) {
	hidden := make([]string, len(doc.Hidden))
	for i, span := range doc.Hidden {
		hidden[i] = doc.Source[span.Start:span.End]
	}
	shown := doc.Without(append(b.regionsIn(doc), cuts...))
	rest, unread := shown, ""
	if kind != comment.Thread && b.entries != nil {
		rest, result.Findings, unread = b.takeFindings(shown)
	}
	body, severity := b.tidy(rest)
	if kind == comment.Thread && body == "" && result.Suggestion == nil {
		// A bot opens a thread only to say something. If the rules removed all of it, they were wrong, so it is kept whole.
		body = shown.Trim().Source
	}
	switch v := b.judge(kind, shown, hidden, body); {
	case v.leftOut != "" || v.missed != 0:
		body = ""
		if kind != comment.Thread && unread == "" {
			result.LeftOut, result.Progress, result.Missed = cmp.Or(v.leftOut, statusReport), v.missed, v.missed.String()
		}
	case kind != comment.Thread && body == "" && unread == "" && result.Suggestion == nil:
		result.LeftOut = statusReport
	}
	if result.Text = strings.Trim(body+"\n\n"+unread, "\n"); result.LeftOut == "" {
		result.Severity = cmp.Or(severity, hiddenSeverity(hidden))
	}
}

// judge returns the first verdict that fits. body is what is left of shown after the noise.
func (b *bot) judge(kind comment.Kind, shown markdown.Text, hidden []string, body string) verdict {
	var labels []string
	for _, v := range b.verdicts {
		if v.kind != kind && (v.kind != "" || kind == comment.Thread) || v.upTo > 0 && len(body) > v.upTo {
			continue
		}
		if labels == nil {
			labels = labelsOf(shown)
		}
		if v.opening == nil && v.anywhere == nil && v.marker == "" ||
			slices.ContainsFunc(labels[:min(len(labels), openingLines)], v.opening.match) ||
			slices.ContainsFunc(labels, v.anywhere.match) ||
			v.marker != "" && slices.ContainsFunc(hidden, func(note string) bool { return strings.Contains(note, v.marker) }) {
			return v
		}
	}
	return verdict{}
}

func labelsOf(t markdown.Text) []string {
	labels := []string{}
	for _, line := range t.Lines() {
		if label := line.Label(); label != "" && !isAlertMarker(line) {
			labels = append(labels, label)
		}
	}
	return labels
}
