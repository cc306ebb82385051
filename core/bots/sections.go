package bots

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// section is a heading such as "Nitpick comments (3)" and what it covers.
type section struct {
	markdown.Span
	body   markdown.Span
	title  string // as written
	label  string
	folded bool
	depth  int // the number of folds around it
}

// sectionsIn returns disjoint sections in order. A section is a fold, or runs from a heading line
// to the next heading or section, or to the end of the fold around it.
func (l *layout) sectionsIn(t markdown.Text) []section {
	var list sectionList
	folds := t.Folds()
	var around []markdown.Fold // the folds around the current line, outermost first
	for at, line := range t.Lines() {
		for len(around) > 0 && around[len(around)-1].End <= at.Start {
			around = around[:len(around)-1]
		}
		below := markdown.Span{Start: at.End, End: len(t.Source)}
		if len(around) > 0 {
			below.End = around[len(around)-1].Body.End
		}
		isHeading := strings.HasPrefix(line.Prose(), "#")
		if (isHeading || strings.HasPrefix(line.Prose(), "**")) && below.Start <= below.End {
			if label := line.Label(); l.sections.match(label) {
				whole := markdown.Span{Start: at.Start, End: below.End}
				list.add(section{Span: whole, body: below, title: line.Source, label: label, depth: len(around)})
			} else if isHeading {
				list.endAt(at.Start, len(around))
			}
		}
		for ; len(folds) > 0 && folds[0].Start < at.End; folds = folds[1:] {
			fold := folds[0]
			around = append(around[:min(fold.Depth, len(around))], fold)
			summary := t.Slice(fold.Summary)
			if label := summary.Label(); l.sections.match(label) {
				title := withoutLayout(summary).Trim().Source
				list.add(section{Span: fold.Span, body: fold.Body, title: title, label: label, folded: true, depth: fold.Depth})
			}
		}
	}
	return list
}

type sectionList []section

// add ignores a section that lies within the last one.
func (l *sectionList) add(s section) {
	l.endAt(s.Start, s.depth)
	if len(*l) == 0 || (*l)[len(*l)-1].End <= s.Start {
		*l = append(*l, s)
	}
}

// endAt ends the last section where a heading of its own depth starts.
func (l sectionList) endAt(start, depth int) {
	if len(l) == 0 {
		return
	}
	if last := &l[len(l)-1]; last.depth == depth && last.body.Start <= start && start < last.body.End {
		last.End, last.body.End = start, start
	}
}

// count is the number in the heading, or 0.
func (s section) count() int {
	count, _ := leadingNumber(s.label[max(strings.IndexAny(s.label, "123456789"), 0):])
	return count
}

// severity is what a heading such as "Minor comments" says of all below it.
func (s section) severity() model.Severity {
	words := strings.Fields(s.label)
	if at := slices.Index(words, "comments"); at > 0 && !slices.Contains(words, "and") {
		return severityNamed(words[at-1])
	}
	return ""
}
