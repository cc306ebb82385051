package bots

import (
	"cmp"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// layout is the rules by which one bot's posts are taken apart. Every field is optional.
type layout struct {
	postTypes []postType // the first that fits says what a review's body or a conversation comment is
	// The known sections of a body that is sifted, by their titles and by the names in their markers. See sift.go.
	summaries, assessments, verdicts, notices, listings, checklists phrases
	summaryMarks, noticeMarks                                       phrases

	reviewed  phrases // lines that show a finished review
	templates phrases // sentences that go if a general comment has no others
	// progress reads a way of stating it that no other bot has. It outweighs a post type's, unless that is a notice.
	progress func(doc markdown.Document, labels []string) (_ model.Progress, commit string)

	noiseFolds   phrases  // summaries of <details> elements to remove
	noiseLines   phrases  // sentences that go if their line has no others
	smallPrint   phrases  // how the footers start that it sets in <sub> or <sup>
	noiseRegions []region // stretches to remove
	// salvage, given a noise fold, returns the part of its contents that is said nowhere else.
	salvage func(summary string, inside markdown.Text) string

	categories    phrases                   // labels that may stand in a severity line's place
	severityMarks map[string]model.Severity // by how a body starts
	severityLines phrases                   // lines anywhere in a body whose first such word is its severity

	sections phrases // headings above buried findings
	// entries reads the findings in one such section, and says which parts of it they account for.
	entries func(section markdown.Text) (found []entry, used []markdown.Span)
	// listed does the same for findings that stand under no such heading.
	listed func(body markdown.Text) (found []entry, used []markdown.Span)

	commitLeads []string // what stands before the reviewed commit, as written
	inserts     []string // the markers around what it writes into a pull request's description

	sharedLogin bool // anyone's text may come from it, so its layout is left alone
	isUnknown   bool // nothing is known of its sections or its results
}

// postType is a kind of body, and how to recognise it. The body is left out if it has only the sentences of opening and templates.
type postType struct {
	opening  phrases    // one of the first lines matches,
	anywhere phrases    // or any line does,
	marker   string     // or a hidden comment holds this; with none of the three, every body fits
	kind     model.Kind // if set, only for this kind; Thread empties a reply, as a thread is never left out
	upTo     int        // if set, only when no more bytes than this are left after the noise

	templates phrases
	leftOut   model.LeftOut
	progress  model.Progress

	isSifted    bool // its known sections go, as a walkthrough's always do
	isReport    bool // it gives only the state of a build or a measurement, and goes unless that is a failure
	isOtherKind bool // see Reading.IsOtherKind
}

// region runs from a hidden comment that holds from to the next that holds to.
type region struct{ from, to string }

// Lengths for postType.upTo.
const (
	aSentence = 240
	aNotice   = 700
)

// openingLines leaves room for a greeting or a title above the line that tells what a body is.
const openingLines = 3

// read fills in result from what is left of doc after cuts.
func (l *layout) read(kind model.Kind, doc markdown.Document, cuts []markdown.Span, result *Reading) {
	hidden := make([]string, len(doc.Hidden))
	for i, span := range doc.Hidden {
		hidden[i] = doc.Source[span.Start:span.End]
	}
	cuts = append(l.regionsIn(doc), cuts...)
	shown := doc.Without(cuts)
	rest, unread := shown, ""
	var labels []string
	if kind != model.ThreadKind {
		rest, result.Findings, unread = l.takeFindings(shown)
		labels = labelsOf(shown)
	}
	body, severity := l.tidy(rest)
	g, hasPostType := l.postTypeOf(kind, shown, labels, hidden, body)
	if g.isSifted || g.leftOut == model.Walkthrough {
		body = l.remainder(doc, cuts)
	}
	switch {
	case !hasPostType && (kind == model.ThreadKind || l.isUnknown):
		// Such a post is made only to say something. If the rules removed all of it, they were wrong, so it is kept whole.
		if body == "" && result.Suggestion == nil {
			body = shown.Trim().Source
		}
	case g.isReport && !reportsFailure(shown), l.hasOnlyTemplates(body, g):
		body = ""
	}
	result.Text = strings.Trim(body+"\n\n"+unread, "\n")
	if kind != model.ThreadKind && result.Text == "" && result.Suggestion == nil {
		result.LeftOut = cmp.Or(g.leftOut, model.StatusReport)
	} else {
		result.Severity = cmp.Or(severity, hiddenSeverity(hidden))
	}
	if result.IsOtherKind = g.isOtherKind; kind != model.ThreadKind && !g.isOtherKind {
		result.Progress, result.Commit = l.progressIn(doc, labels, g.progress, len(result.Findings) > 0)
	}
}

func (l *layout) hasOnlyTemplates(body string, g postType) bool {
	const longest = 2000
	if len(body) > longest {
		return false
	}
	lists := []phrases{g.opening, g.templates, l.templates, l.noiseLines, cleanResults}
	if g.progress.IsNotice() || g.isOtherKind {
		lists = append(lists, noticeAdvice)
	}
	return isTemplate(markdown.Parse(body).Text, lists...)
}

// remainder is the text of doc outside the bot's known sections.
func (l *layout) remainder(doc markdown.Document, cuts []markdown.Span) string {
	sifted, kept := l.sift(doc, cuts)
	if !kept {
		return ""
	}
	rest, _, _ := l.takeFindings(doc.Without(append(sifted, cuts...)))
	body, _ := l.tidy(rest)
	left := markdown.Parse(body)
	if len(labelsOf(left.Text)) == 0 && len(left.Fences) == 0 {
		return ""
	}
	return withoutPadding(left.Text).Source
}

// postTypeOf returns the first post type that fits. body is what is left of shown after the noise.
func (l *layout) postTypeOf(kind model.Kind, shown markdown.Text, labels, hidden []string, body string) (postType, bool) {
	for _, g := range l.postTypes {
		if g.kind != kind && (g.kind != "" || kind == model.ThreadKind) || g.upTo > 0 && len(body) > g.upTo {
			continue
		}
		if labels == nil {
			labels = labelsOf(shown)
		}
		if g.opening == nil && g.anywhere == nil && g.marker == "" ||
			slices.ContainsFunc(labels[:min(len(labels), openingLines)], g.opening.match) ||
			slices.ContainsFunc(labels, g.anywhere.match) ||
			g.marker != "" && slices.ContainsFunc(hidden, func(note string) bool { return strings.Contains(note, g.marker) }) {
			return g, true
		}
	}
	return postType{}, false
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
