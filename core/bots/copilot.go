package bots

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var copilot = Bot{
	Name:            "Copilot",
	Logins:          []string{"copilot-pull-request-reviewer", "copilot"},
	Account:         "copilot",
	Trusted:         true,
	layout:          &copilotLayout,
	checksInActions: true,
	Handles:         []string{"@copilot"},
	Aliases:         []string{"copilot"},
	Checks:          []string{"copilot-pull-request-reviewer"},
}

var copilotLayout = layout{
	postTypes: []postType{
		{opening: phrases{"copilot *unable to review*quota*", "copilot *unable to review*limit*"}, progress: model.QuotaReached},
		{
			opening:   phrases{"copilot encountered an error*"},
			templates: phrases{"you can try again by re-requesting a review"}, upTo: aNotice, progress: model.ReviewFailed,
		},
		{
			opening:   phrases{"copilot wasn't able to review*", "copilot was unable to review*", "copilot reviewed 0 out of*"},
			templates: phrases{"copilot wasn't able to review this pull request because it exceeds *", "try reducing the number of *"},
			upTo:      aNotice, progress: model.ReviewSkipped,
		},
		// An overview with one of these headings is kept, as the sentence below it may be the only mention of a problem.
		{opening: copilotDoubts},
		{
			opening: slices.Concat(copilotApprovals, copilotOverviews, phrases{"copilot review overview"}),
			kind:    model.ReviewKind, leftOut: model.Walkthrough,
		},
		{
			opening: phrases{"copilot reviewed # out of # changed files in this pull request and generated *comment(s)"},
			kind:    model.ReviewKind, leftOut: model.Walkthrough,
		},
	},
	summaries: append(phrases{"changes", "key changes", "changes made", "summary", "overview"}, copilotOverviews...),
	verdicts:  copilotApprovals,
	listings:  phrases{"reviewed changes"},
	reviewed:  slices.Concat(copilotDoubts, copilotApprovals, copilotOverviews),
	progress:  copilotProgress,
	noiseFolds: phrases{
		"show a summary per file", "file summaries", "pull request overview", "what changed in this pr", "review details",
		"files not reviewed*",
		"open (*)", "* open issue", "* open issues", "* open finding", "* open findings", "resolved since last review*",
		"* resolved since last review*",
	},
	noiseLines: phrases{
		"copilot review overview", "review effort: *", "review effort level: *", "review tier: *", "findings: none", "0 open findings",
		"no open issues", "files reviewed: # changed file(s)", "comments generated: #", "comments generated: # new",
		"copilot reviewed # out of # changed file(s)", "copilot reviewed # out of # changed file(s) in this pull request",
		"copilot reviewed # out of # changed file(s) in this pull request and generated # comment(s)",
		"copilot reviewed # out of # changed file(s) in this pull request and generated no comments",
		"copilot reviewed # out of # changed file(s) in this pull request and generated no new comments",
		"copilot was unable to run its full *", "note: copilot was unable to run its full *",
		"copilot was unable to complete this review at the selected tier due to *", "findings: #", "findings: # #", "findings: # # #",
		"previously missed (#)", "in code that hasn't changed since *", "in code that is unchanged",
		"add copilot custom instructions*", "add copilot custom instructions for smarter, more guided reviews", "learn how to get started",
		"add a code-review agent skill or configure mcp servers for context-aware, tailored reviews", "learn more in the docs", "learn more",
		"give feedback about copilot *", "tip: *copilot*", "tip: customize your code reviews with *", "create the file or learn how to get started",
		"once you've addressed the issues copilot identified, you can request another copilot review",
		"get a fresh assessment by requesting another copilot review",
	},
	smallPrint: phrases{"tip: *"},
	salvage:    salvageFlaggedRows,
	sections:   phrases{"comment*suppressed due to low confidence*", "suppressed comment*", "previously missed*", "* previously missed*"},
	entries:    copilotEntries,
}

var (
	copilotDoubts    = phrases{"changes recommended", "needs a closer look", "not ready to approve", "human review recommended"}
	copilotApprovals = phrases{"approval recommended", "ready to approve"}
	copilotOverviews = phrases{"pull request overview", "pr overview"}
	// Copilot never reads such a file, however often it is asked.
	copilotExemptions = phrases{"*: language not supported", "*: generated file", "*: evaluated as low risk"}
)

// copilotProgress reads "Copilot reviewed 12 out of 30 changed files" and "Files reviewed: 12/30 changed files".
func copilotProgress(_ markdown.Document, labels []string) (progress model.Progress, _ string) {
	unread := 0
	for _, label := range labels {
		if (phrases{"*copilot was unable to run its full*"}).match(label) {
			return model.PartlyReviewed, ""
		}
		_, counts, found := strings.Cut(strings.Replace(label, "files reviewed: ", "copilot reviewed ", 1), "copilot reviewed ")
		read, rest := leadingNumber(strings.ReplaceAll(counts, ",", ""))
		if all, _ := leadingNumber(strings.TrimPrefix(strings.TrimPrefix(rest, " out of "), "/")); found {
			unread = max(unread, all-read)
		}
	}
	for _, label := range labels {
		if copilotExemptions.match(label) {
			unread--
		}
	}
	if unread > 0 {
		return model.PartlyReviewed, ""
	}
	return 0, ""
}

// copilotEntries reads a fold for each finding, or the older "**a.go:3**" above a bullet and the code in question.
func copilotEntries(section markdown.Text) ([]entry, []markdown.Span) {
	if found, used := placedFolds(section, true); len(found) > 0 {
		return found, used
	}
	found, used := splitEntries(section, func(_ markdown.Span, line markdown.Text) (entry, bool) {
		place, isBold := unwrap(line.Source, "**")
		path, lines := readPlace(place)
		return entry{path: path, lines: lines}, isBold && !line.IsCodeBlock() && (!lines.IsZero() || isPath(path))
	})
	for i, e := range found {
		body := strings.TrimSpace(e.body)
		if strings.HasPrefix(body, "* ") || strings.HasPrefix(body, "- ") {
			body = body[len("* "):]
		}
		found[i].body, found[i].code = body, quotedCode(body, e.lines.Len())
	}
	return found, used
}

// quotedCode is the code that ends a finding, if it has as many lines as the finding's place.
// A longer quote does not say which of its lines is meant.
func quotedCode(body string, lineCount int) []string {
	fences := markdown.Parse(body).Fences
	if len(fences) == 0 || lineCount == 0 {
		return nil
	}
	last := fences[len(fences)-1]
	if code := last.Code(); last.Closed && !last.Quoted && last.Language() == "" && len(code) == lineCount {
		return code
	}
	return nil
}
