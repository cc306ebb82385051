package body

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/markdown"
)

var codex = bot{
	genres: []genre{
		{
			opening: phrases{"you have reached your codex usage limit*", "codex usage limits have been reached*"},
			upTo:    aNotice, progress: QuotaReached,
		},
		{opening: phrases{"to use codex here, create*"}, upTo: aNotice, progress: NotSetUp},
		{opening: phrases{"codex review: something went wrong*", "codex couldn't complete this request*"}, upTo: aNotice, progress: Failed},
	},
	noiseFolds: phrases{"about codex in github"},
	noiseLines: phrases{
		"codex review", "here are some automated review suggestions*", "reviewed commit: *",
		"codex review: didn't find any major issues*", "view task",
		"codex review summary*", "this comment shows the latest codex review*", "codex security review",
		"security review completed. no security issues*",
	},
	reviewed:    phrases{"codex review: didn't find any major issues*", "reviewed commit: *"},
	progress:    codexProgress,
	commitLeads: []string{"Reviewed commit"},
	listed:      codexStatusTable,
	sections:    phrases{"codex review"},
	entries:     codexEntries,
}

// codexRows yields the table in Codex's summary, which has a row for each kind of review. The delimiter is a row too.
func codexRows(t markdown.Text) iter.Seq2[markdown.Span, []markdown.Text] {
	return func(yield func(markdown.Span, []markdown.Text) bool) {
		inTable := false
		for at, line := range t.Lines() {
			cells := cellsOf(line)
			inTable = len(cells) >= 3 && (inTable || cells[0].Label() == "review" && cells[1].Label() == "status" ||
				(phrases{"code review", "security review"}).match(cells[0].Label()))
			if inTable && !yield(at, cells) {
				return
			}
		}
	}
}

// codexStatusTable finds no findings, but accounts for the table.
func codexStatusTable(t markdown.Text) (_ []entry, used []markdown.Span) {
	for at := range codexRows(t) {
		used = append(used, at)
	}
	return nil, used
}

// codexProgress reads the summary's hidden state and its table. The first review that is not complete decides.
func codexProgress(doc markdown.Document, _ []string) (progress Progress, commit string) {
	see := func(status, of string) {
		if next := codexStatus(status); status != "" && (progress == 0 || progress == Reviewed && next != Reviewed) {
			progress, commit = next, leadingCommit(of)
		}
	}
	for _, span := range doc.Hidden {
		if _, state, found := strings.Cut(doc.Source[span.Start:span.End], "codex-review-state:v1"); found {
			state = strings.NewReplacer("&#123;", "{", "&#125;", "}").Replace(state)
			for _, path := range []string{"code_review.", "security_review.", ""} {
				see(strings.ToLower(gjson.Get(state, path+"status").Str), gjson.Get(state, path+"commit_sha").Str)
			}
		}
	}
	for _, cells := range codexRows(doc.Text) {
		if status := cells[1].Label(); status != "status" {
			see(status, strings.Trim(cells[2].Source, "`"))
		}
	}
	return progress, commit
}

// codexStatus takes a word that it does not know for a failure, so that it never passes for a clean review.
func codexStatus(status string) Progress {
	switch {
	case phrases{"complete*"}.match(status):
		return Reviewed
	case phrases{"running*", "in progress*", "in_progress*", "queued*", "pending*", "start*"}.match(status):
		return Running
	case phrases{"*limit*"}.match(status):
		return QuotaReached
	case phrases{"skipped*"}.match(status):
		return Skipped
	}
	return Failed
}

// codexEntries reads the findings outside the diff, each below a bare link to its lines.
func codexEntries(section markdown.Text) ([]entry, []markdown.Span) {
	return splitEntries(section, func(at markdown.Span, line markdown.Text) (entry, bool) {
		e, isLink := linkedPlace(line)
		// A link that is only cited has no title below it.
		return e, isLink && strings.HasPrefix(strings.TrimSpace(section.Source[at.End:]), "**")
	})
}
