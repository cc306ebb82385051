package bots

import (
	"slices"
	"strings"

	"copilot-review-reader/core/text/markdown"
)

// A post type says what a body is, but a bot may put anything below its usual title. So the body is sifted: titles and
// markers divide it into parts, each part has a role, and the role decides which of its lines go. Only a title or
// a marker that the bot is known to use gives a part a role.
type role int

const (
	unrecognised role = iota // it stays
	checklist                // the rows of a table that passed go
	listing                  // a table goes, but for a row that flags a fault
	verdict                  // an assessment of one line
	assessment               // a judgement that all is well; a line with a reservation stays
	description              // an account of the change; a line that flags a fault stays
	notice                   // the bot on itself; only a line labelled as a finding stays
)

// allClear is what a bot writes in a section that is empty.
var allClear = phrases{
	"none", "n/a", "no concerns", "no issues found", "no issues identified", "no findings", "no files require special attention",
	"no files require additional attention", "files needing attention: none", "files needing attention: no files require special attention",
}

// scope is a fold, a marked section or a quote. When it ends, the role from before it holds again.
type scope struct {
	end         int
	role, outer role
}

type sieve struct {
	*layout
	role       role
	beforeBold role // a bold title ends at the next one
	scopes     []scope
	cuts       []markdown.Span
	waiting    []markdown.Span // titles and table headers, which go unless a line below them stays
	follows    bool            // the last line stayed, and what comes next may belong to it
	kept       bool
}

// sift returns the spans of doc that the known sections account for, and whether anything else is left.
func (l *layout) sift(doc markdown.Document, skipped []markdown.Span) (cuts []markdown.Span, kept bool) {
	s := sieve{layout: l}
	marks := slices.DeleteFunc(markedSections(doc), func(m marked) bool { return m.bare && !l.summaryMarks.match(m.name) })
	folds := doc.Folds()
	skipped = append(slices.Clone(skipped), doc.Hidden...)
	slices.SortFunc(skipped, func(a, l markdown.Span) int { return a.Start - l.Start })
	done := 0
	for at, line := range doc.Lines() {
		s.leave(at.Start)
		for ; len(marks) > 0 && marks[0].Start < at.End; marks = marks[1:] {
			s.enterMarked(marks[0])
		}
		for ; len(folds) > 0 && folds[0].Start < at.End; folds = folds[1:] {
			if fold := folds[0]; fold.Start >= done && !covers(skipped, fold.Span) {
				done = s.enterFold(fold, doc.Slice(fold.Summary).Label())
			}
		}
		for len(skipped) > 0 && skipped[0].End <= at.Start {
			skipped = skipped[1:]
		}
		if done >= at.End {
			continue
		}
		at.Start = max(at.Start, done)
		if line = without(doc.Text, at, skipped); strings.TrimSpace(line.Source) != "" {
			s.take(at, line, doc.Source)
		}
	}
	return append(s.cuts, s.waiting...), s.kept
}

func covers(sorted []markdown.Span, inner markdown.Span) bool {
	for _, span := range sorted {
		if span.Start > inner.Start {
			break
		}
		if inner.Start < span.End {
			return true
		}
	}
	return false
}

// without returns the part of t at a span, less the sorted spans that reach into it.
func without(t markdown.Text, at markdown.Span, sorted []markdown.Span) markdown.Text {
	var cuts []markdown.Span
	for _, span := range sorted {
		if span.Start >= at.End {
			break
		}
		if span.End > at.Start {
			cuts = append(cuts, markdown.Span{Start: max(span.Start, at.Start) - at.Start, End: min(span.End, at.End) - at.Start})
		}
	}
	return t.Slice(at).Without(cuts)
}

func (s *sieve) become(r role) { s.role, s.beforeBold, s.follows = r, r, false }

func (s *sieve) enter(end int, r role) {
	s.scopes = append(s.scopes, scope{end, r, s.role})
	s.become(r)
}

func (s *sieve) leave(at int) {
	for len(s.scopes) > 0 && s.scopes[len(s.scopes)-1].end <= at {
		s.become(s.scopes[len(s.scopes)-1].outer)
		s.scopes = s.scopes[:len(s.scopes)-1]
		s.dropWaiting()
	}
}

func (s *sieve) dropWaiting() { s.cuts, s.waiting = append(s.cuts, s.waiting...), nil }

// inherited is the role below a title that says nothing: that of the fold or marked section around it.
func (s *sieve) inherited() role {
	if len(s.scopes) > 0 {
		return s.scopes[len(s.scopes)-1].role
	}
	return unrecognised
}

func (s *sieve) enterMarked(m marked) {
	r := unrecognised
	switch {
	case s.noticeMarks.match(m.name):
		r = notice
	case s.summaryMarks.match(m.name):
		r = description
	case s.inherited() == assessment, s.inherited() == checklist: // the title of the fold around it has spoken
		r = s.role
	}
	if m.closed {
		s.enter(m.End, r)
	} else {
		s.become(r)
	}
}

// enterFold returns the offset up to which it has dealt with the fold.
func (s *sieve) enterFold(fold markdown.Fold, title string) int {
	if fold.Closed && (s.isNoiseFold(title) || s.sections.match(title)) {
		s.kept = s.kept || s.salvage != nil // the usual rules read these
		return fold.End
	}
	r, _ := s.roleBelow(title)
	s.enter(fold.End, r)
	s.title(fold.Summary, title)
	return fold.Body.Start
}

func (s *sieve) roleBelow(title string) (r role, known bool) {
	byRole := [...]phrases{
		checklist: s.checklists, listing: s.listings, verdict: s.verdicts, assessment: s.assessments, description: s.summaries, notice: s.notices,
	}
	if i := slices.IndexFunc(byRole[:], func(titles phrases) bool { return titles.match(title) }); i >= 0 {
		return role(i), true
	}
	if faultTitles.match(title) || s.sections.match(title) {
		return unrecognised, true
	}
	return s.inherited(), false
}

// title keeps one that may itself be a remark, as in "### The token is logged".
func (s *sieve) title(at markdown.Span, label string) {
	r, known := s.roleBelow(label)
	switch {
	case r > assessment:
		s.cuts = append(s.cuts, at)
	case r == assessment, r != unrecognised && known, label == "", s.noiseLines.covers(label), s.templates.covers(label):
		s.waiting = append(s.waiting, at)
	default:
		s.keep()
	}
}

func (s *sieve) take(at markdown.Span, line markdown.Text, source string) {
	label, prose := line.Label(), strings.TrimLeft(line.Prose(), "> ")
	_, isBold := unwrap(strings.TrimSuffix(strings.TrimSpace(prose), ":"), "**")
	isBold = isBold || strings.HasPrefix(prose, "<strong>") && strings.HasSuffix(prose, "</strong>")
	isHeading := strings.HasPrefix(prose, "#") && strings.HasPrefix(strings.TrimLeft(prose, "#"), " ") ||
		strings.HasPrefix(prose, "<h") && !strings.HasPrefix(prose, "<hr")
	// A plain sentence that only starts like a title is none.
	hasLead := strings.Contains(prose, "**") || strings.Contains(prose, "<strong>") || strings.Contains(prose, "<b>")
	isRow := strings.HasPrefix(prose, "|")
	r, known := s.roleBelow(label)
	switch {
	case isHeading && s.sections.match(label):
		s.become(unrecognised) // it stays, so that its findings are taken out with it
	case isHeading || known && r != unrecognised && !isRow && (hasLead || s.assessments.covers(label) || s.notices.covers(label)):
		s.dropWaiting()
		if line.Prose()[0] == '>' && (len(s.scopes) == 0 || s.role != r) {
			s.enter(quoteEnd(source, at.End), r)
		}
		s.become(r)
		if !isHeading && r <= description && hasReservation(line) { // "**Merge Risk:** Minimal, but the lock is never released."
			s.keep()
		} else {
			s.title(at, label)
		}
	case isBold && known:
		s.role = unrecognised
		s.title(at, label)
	case isBold && s.beforeBold >= assessment && !flagsFault(line):
		s.role, s.follows = s.beforeBold, false
		s.cuts = append(s.cuts, at)
	case isRow && s.role != unrecognised && (isDelimiterRow(prose) || isDelimiterRow(firstLine(strings.TrimPrefix(source[at.End:], "\n")))):
		s.waiting = append(s.waiting, at)
	case label == "" && !line.IsCodeBlock() && !hasImage(line), isAlertMarker(line): // layout
	case s.isNoise(line) || isTemplate(line, allClear) || !s.stays(line):
		if isRow && strings.HasSuffix(source[:at.Start], "|\n") {
			at.Start-- // a blank line would end the table
		}
		s.cuts, s.follows = append(s.cuts, at), false
		s.endVerdict()
	default:
		s.keep()
		s.endVerdict()
	}
}

func (s *sieve) endVerdict() {
	if s.role == verdict {
		s.become(unrecognised)
	}
}

func (s *sieve) stays(line markdown.Text) bool {
	isCode := line.IsCodeBlock()
	switch {
	case s.role == unrecognised, isCode && proposesFix(line.Source):
		return true
	case s.role == checklist:
		return !isPassedRow(line)
	case s.role == listing:
		return cellsOf(line) == nil || flagsFault(line)
	case s.follows && (isCode || strings.ContainsAny(line.Source[:1], " -*123456789")):
		return true
	case s.role <= assessment:
		return flagsFault(line) || hasReservation(line)
	case s.role == description:
		return flagsFault(line)
	}
	return findingLabels.match(line.Label())
}

func (s *sieve) keep() { s.waiting, s.kept, s.follows = nil, true, true }

func hasImage(line markdown.Text) bool {
	return slices.ContainsFunc(line.Images(), func(image markdown.Image) bool { return !isBadge(image, line) })
}

func quoteEnd(source string, lineEnd int) int {
	for strings.HasPrefix(source[lineEnd:], "\n>") {
		lineEnd += 1 + len(firstLine(source[lineEnd+1:]))
	}
	return lineEnd
}
