package bots

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var codeRabbit = Bot{
	Name:    "CodeRabbit",
	Logins:  []string{"coderabbitai"},
	Trusted: true,
	layout:  &codeRabbitLayout,
	Handles: []string{"@coderabbitai", "@coderabbit", "@coderabbitai[bot]"},
	Aliases: []string{"coderabbit"},
	Command: "@coderabbitai review",
	Checks:  []string{"coderabbit", "coderabbit review", "coderabbit / review"},
	done:    phrases{"prior review carried forward*", "review approved"},

	Satisfied: []string{"<!-- <review_comment_addressed> -->"},
}

var codeRabbitLayout = layout{
	postTypes: []postType{
		// This limit is on chat, so no review was missed.
		{opening: chatLimit, templates: chatAdvice},
		{opening: chatLimit, templates: chatAdvice, kind: model.ThreadKind},
		{opening: phrases{"review skipped"}, marker: "skip review by coderabbit.ai", progress: model.ReviewSkipped, isSifted: true},
		{
			opening: phrases{"rate limit exceeded", "review limit reached"}, marker: "rate limited by coderabbit.ai",
			progress: model.QuotaReached, isSifted: true,
		},
		{
			opening: phrases{
				"review rate limited", "you're currently rate limited*", "you are rate limited*", "you have exceeded the *review*",
			},
			templates: phrases{"your next review will be available in *", "your next included review will be available in *"},
			upTo:      aNotice, progress: model.QuotaReached,
		},
		{opening: phrases{"review failed"}, marker: "failure by coderabbit.ai", progress: model.ReviewFailed, isSifted: true},
		{
			opening: phrases{"currently processing new changes*"}, marker: "review in progress by coderabbit.ai",
			templates: phrases{"this may take a few minutes, please wait"}, progress: model.Reviewing, isSifted: true,
		},
		{opening: phrases{"reviews paused"}, marker: "review paused by coderabbit.ai", progress: model.ReviewPaused, isSifted: true},
		{opening: phrases{"walkthrough"}, marker: "summarize by coderabbit.ai", leftOut: model.Walkthrough},
		{marker: "autofix status by CodeRabbit", isReport: true},
	},
	templates: phrases{
		"action not completed", "review finished", "review triggered", "full review triggered", "full review finished",
		"oops, something went wrong", "please try again later", "coderabbit does not re-review already reviewed commits",
		"note: coderabbit is an incremental review system and does not re-review already reviewed commits",
		"sure", "i'll review the changes", "i'll review the changes in this pull request", "i'll review the changes in this pr",
		"this command is applicable only when automatic reviews are paused",
	},
	summaries: phrases{
		"walkthrough", "changes", "summary by coderabbit", "sequence diagram*", "estimated code review effort*", "possibly related *",
		"suggested labels*", "suggested reviewers*", "poem", "finishing touches",
	},
	notices: phrases{"review skipped", "rate limit exceeded", "review limit reached", "review failed", "reviews paused"},
	checklists: phrases{
		"pre-merge checks*", "assessment against linked issues*", "out-of-scope changes", "security architecture review",
		"security review details",
	},
	assessments:  phrases{"merge risk: minimal*", "security architecture risk: minimal*", "security architecture risk: low*"},
	summaryMarks: phrases{"walkthrough", "change_assessment", "release notes by coderabbit.ai"},
	noticeMarks: phrases{
		"skip review by *", "rate limited by *", "failure by *", "review paused by *", "review in progress by *",
		"finishing_touch*", "review_stack_entry", "other_code_reviewer_warning", "autopilot", "announcements",
	},
	reviewed: phrases{"actionable comments posted: *", "no actionable comments were generated*"},
	progress: codeRabbitProgress,
	noiseFolds: phrases{
		"passed checks*", "finishing touches",
		"analysis chain", "tools", "committable suggestion", "learnings added", "learnings used", "learnings (*)", "learnings removed",
		"additional context used", "review details", "review info", "recent review details", "recent review info", "run configuration",
		"commits", "files selected for processing*", "files ignored due to*", "files skipped from review*",
		"files with no reviewable changes*",
		"context from checks skipped*", "additional comments*", "lgtm comments*", "autofix", "autofix (beta)", "share", "tips",
		"action performed", "actions performed",
	},
	noiseLines: phrases{
		"actionable comments posted: #", "no actionable comments were generated", "no actionable comments were generated in the recent review",
		"some comments are outside the diff and can't be posted inline*",
		"due to the large number of review comments, * were prioritized as inline comments", "inline review comments failed to post",
		"this is likely due to github's *", "for best results, initiate chat on the files or code changes",
		"you are interacting with an ai system", "comment @coderabbitai help to get the list of available commands*",
		"committable suggestion skipped: line range outside the pr's diff", "committable suggestion was skipped due to low confidence",
		"carefully review the code before committing", "important",
		"tip: you can configure your own custom pre-merge checks in the settings",
		"included review availability: this review used your included allowance", "included review availability: your plan provides *",
		"your plan provides up to # included review(s) per hour", "# remain(s) after this review",
		"# included review(s) remain(s) after this review", "your included pr review attempts over the past # days set your current *",
		"thanks for using coderabbit", "it's free for oss, and your support helps us grow", "if you like it, consider giving us a shout-out",
	},
	noiseRegions: []region{
		{"auto-generated comment: tweet message", "end of auto-generated comment: tweet message"},
		{"tips_start", "tips_end"},
		{"autofix_checkbox_start", "autofix_checkbox_end"},
	},
	salvage:    salvageCodeRabbit,
	categories: phrases{"potential issue", "refactor suggestion", "verification agent", "codebase verification"},
	sections: phrases{
		"nitpick comments*", "recent nitpick comments*", "outside diff range*comments*", "duplicate comments*",
		"critical comments*", "major comments*", "minor comments*", "other comments*", "comments failed to post*",
		"actionable comments outside the diff*", "review comments*", "* nitpick comment", "* nitpick comments",
	},
	entries: codeRabbitEntries,
}

var (
	chatLimit  = phrases{"*exceeded the limit for the number of chat messages*"}
	chatAdvice = phrases{"rate limit exceeded", "please wait * before sending another message"}
)

// codeRabbitProgress reads "Reviewing files … between <commit> and <commit>" and the list of files that it left out.
func codeRabbitProgress(doc markdown.Document, labels []string) (progress model.Progress, commit string) {
	if slices.ContainsFunc(labels, phrases{"files not processed due to max files limit*"}.match) {
		progress = model.PartlyReviewed
	}
	_, commits, _ := strings.Cut(doc.Source, "that changed from the base of the PR and between ")
	_, last, _ := strings.Cut(firstLine(commits), " and ")
	return progress, cmp.Or(leadingCommit(last), commitNamed(doc, []string{`"coveredCommitId"`}))
}

// salvageCodeRabbit keeps the fixes that stand in folds of noise.
func salvageCodeRabbit(summary string, inside markdown.Text) string {
	switch {
	case summary == "committable suggestion": // empty if it became the Suggestion
		for at, line := range inside.Lines() {
			if !strings.HasPrefix(line.Source, ">") { // a caution stands above it
				return inside.Source[at.Start:]
			}
		}
	case summary == "analysis chain":
		// Older reviews state the problem first, then the scripts that checked it.
		for at, line := range inside.Lines() {
			if label := line.Label(); label == "script executed" || label == "web query" {
				inside = inside.Slice(markdown.Span{End: at.Start})
				break
			}
		}
		if proposesFix(inside.Source) {
			return inside.Source
		}
	case strings.HasPrefix(summary, "additional comments"), strings.HasSuffix(summary, "review details"):
		// These are mostly praise, such as "LGTM!". Only one that proposes a change is kept.
		var kept []string
		found, _ := fileFolds(inside)
		for _, e := range found {
			if proposesFix(e.body) {
				kept = append(kept, fmt.Sprintf("`%s:%d-%d`: %s", e.path, e.lines.Start, e.lines.End, e.body))
			}
		}
		return strings.Join(kept, "\n\n")
	}
	return ""
}

func proposesFix(body string) bool {
	return slices.ContainsFunc(markdown.Parse(body).Fences, func(fence markdown.Fence) bool {
		return fence.Language() == "diff" || fence.Language() == "suggestion"
	})
}

// codeRabbitEntries reads both layouts: a fold for each file, or the newer fold for each finding.
func codeRabbitEntries(section markdown.Text) ([]entry, []markdown.Span) {
	if found, used := fileFolds(section); len(found) > 0 {
		return found, used
	}
	return placedFolds(section, false)
}

// fileFolds reads folds with summaries such as "src/a.go (2)".
func fileFolds(t markdown.Text) (found []entry, used []markdown.Span) {
	files := slices.DeleteFunc(t.Folds(), func(fold markdown.Fold) bool { return fileNamed(t.Slice(fold.Summary)) == "" })
	for i, file := range files {
		if i+1 < len(files) && files[i+1].Start < file.End { // it lacks a closing tag, or is no file
			file.End, file.Body.End = files[i+1].Start, max(files[i+1].Start, file.Body.Start)
		}
		path := fileNamed(t.Slice(file.Summary))
		entries, read := lineEntries(t.Slice(file.Body))
		for _, e := range entries {
			// Some sections name a fold "src/a.go-3-5".
			e.path = strings.TrimSuffix(path, fmt.Sprintf("-%d-%d", e.lines.Start, e.lines.End))
			found = append(found, e)
		}
		if len(read) == 0 {
			continue
		}
		if preamble := t.Slice(file.Body).Slice(markdown.Span{End: read[0].Start}); len(labelsOf(preamble)) > 0 {
			file.Start = file.Body.Start + read[0].Start
		}
		used = append(used, file.Span)
	}
	return found, used
}

func fileNamed(summary markdown.Text) string {
	name := strings.TrimSpace(summary.Source)
	open := strings.LastIndex(name, " (")
	if open < 0 {
		return ""
	}
	if count, rest := leadingNumber(name[open+len(" ("):]); count == 0 || rest != ")" {
		return ""
	}
	return strings.TrimSuffix(strings.TrimPrefix(name[:open], "<code>"), "</code>")
}

// lineEntries reads the findings on one file, which open with "`3-5`:", "Line range hint `3-5`:" or "3-5:".
func lineEntries(file markdown.Text) ([]entry, []markdown.Span) {
	folds := file.Folds()
	afterRule := true
	return splitEntries(file, func(at markdown.Span, line markdown.Text) (entry, bool) {
		for len(folds) > 0 && folds[0].End <= at.Start {
			folds = folds[1:]
		}
		// Tool logs have the bare form too, but inside a fold.
		mayBeBare := afterRule && (len(folds) == 0 || at.Start < folds[0].Start)
		afterRule = isRule(line) || afterRule && line.Label() == "" && !line.IsCodeBlock()

		header, isHint := strings.CutPrefix(line.Source, "Line range hint ")
		header, isCode := strings.CutPrefix(header, "`")
		lines, rest, ok := readRange(header)
		rest = strings.TrimPrefix(rest, "`")
		switch {
		case !ok || !isCode && !mayBeBare || line.IsCodeBlock():
		case strings.HasPrefix(rest, ":"):
			return entry{lines: lines, body: strings.TrimLeft(rest[1:], " "), exact: !isHint}, true
		case mayBeBare && strings.HasPrefix(rest, ","): // several ranges, which only the text can give
			return entry{lines: lines, body: line.Source}, true
		}
		return entry{}, false
	})
}
