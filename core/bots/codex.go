package bots

import (
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var codex = Bot{
	Name:    "Codex",
	Logins:  []string{"chatgpt-codex-connector"},
	Trusted: true,
	layout:  &codexLayout,
	Handles: []string{"@codex"},
	Aliases: []string{"codex"},
	Command: "@codex review",
	Reacts:  true,
}

var codexLayout = layout{
	postTypes: []postType{
		// Security reviews have a quota and results of their own.
		{opening: phrases{"*usage limit*for security review*"}, templates: codexQuotaAdvice, upTo: aNotice, isOtherKind: true},
		{opening: phrases{"codex security review*", "security review completed*"}, isOtherKind: true},
		{
			opening:   phrases{"you have reached your codex usage limit*", "codex usage limits have been reached*"},
			templates: codexQuotaAdvice, upTo: aNotice, progress: model.QuotaReached,
		},
		{opening: phrases{"to use codex here, create*"}, upTo: aNotice, progress: model.NotSetUp},
		{
			opening:   phrases{"codex review: something went wrong*", "codex couldn't complete this request*"},
			templates: phrases{"unknown error"}, upTo: aNotice, progress: model.ReviewFailed,
		},
	},
	noiseFolds: phrases{"about codex in github", "about codex security reviews in github"},
	noiseLines: phrases{
		"codex review", "here are some automated review suggestions for this pull request", "reviewed commit: #", "view task",
		"codex review summary", "this comment shows the latest codex review *", "codex security review", "automatically triggered",
		"security review completed", "no security issues were found", "no security issues were found in this pull request",
		"only the user who started this review can view the report in codex",
	},
	templates: phrases{
		"codex review: didn't find any major issues", "view security finding report",
		// One of these follows a clean result.
		"already looking forward to the next diff", "another round soon, please", "bravo", "breezy", "can't wait for the next one",
		"chef's kiss", "delightful", "hooray", "keep it up", "keep them coming", "more of your lovely prs please", "nice", "nice work",
		"rocket", "swish", "tada", "what shall we delve into next?", "you're on a roll",
	},
	reviewed:    phrases{"codex review: didn't find any major issues*", "reviewed commit: *"},
	progress:    codexProgress,
	commitLeads: []string{"Reviewed commit"},
	listed:      codexStatusTable,
	sections:    phrases{"codex review"},
	entries:     codexEntries,
}

var codexQuotaAdvice = phrases{
	"you can see your limits in the codex usage dashboard", "please check with the admins of this repo *",
	"to continue using *, you can upgrade your account or add credits to your account and enable them *",
	"repo admins can enable using credits *", "credits must be used to enable *",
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
// A security review counts only while it runs, as how it ended says nothing of the review of the code.
func codexProgress(doc markdown.Document, _ []string) (progress model.Progress, commit string) {
	see := func(kind, status, of string) {
		next := codexStatus(status)
		counts := status != "" && (next == model.Reviewing || !strings.HasPrefix(kind, "security"))
		if counts && (progress == 0 || progress == model.Reviewed && next != model.Reviewed) {
			progress, commit = next, leadingCommit(of)
		}
	}
	for _, span := range doc.Hidden {
		if _, state, found := strings.Cut(doc.Source[span.Start:span.End], "codex-review-state:v1"); found {
			state = strings.NewReplacer("&#123;", "{", "&#125;", "}").Replace(state)
			paths := []string{"code_review.", "security_review."}
			if !gjson.Get(state, "code_review.status").Exists() {
				paths = append(paths, "")
			}
			for _, path := range paths {
				see(path, strings.ToLower(gjson.Get(state, path+"status").Str), gjson.Get(state, path+"commit_sha").Str)
			}
		}
	}
	for _, cells := range codexRows(doc.Text) {
		if status := cells[1].Label(); status != "status" {
			see(cells[0].Label(), status, strings.Trim(cells[2].Source, "`"))
		}
	}
	return progress, commit
}

// codexStatus takes a word that it does not know for a failure, so that it never passes for a clean review.
func codexStatus(status string) model.Progress {
	switch {
	case phrases{"complete*"}.match(status):
		return model.Reviewed
	case phrases{"running*", "in progress*", "in_progress*", "queued*", "pending*", "start*"}.match(status):
		return model.Reviewing
	case phrases{"*limit*"}.match(status):
		return model.QuotaReached
	case phrases{"skipped*"}.match(status):
		return model.ReviewSkipped
	}
	return model.ReviewFailed
}

// codexEntries reads the findings outside the diff, each below a bare link to its lines.
func codexEntries(section markdown.Text) ([]entry, []markdown.Span) {
	return splitEntries(section, func(at markdown.Span, line markdown.Text) (entry, bool) {
		e, isLink := linkedPlace(line)
		// A link that is only cited has no title below it.
		return e, isLink && strings.HasPrefix(strings.TrimSpace(section.Source[at.End:]), "**")
	})
}
