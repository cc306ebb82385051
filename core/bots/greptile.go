package bots

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

var greptile = Bot{
	Name:    "Greptile",
	Logins:  []string{"greptile-apps", "greptile-apps-staging"},
	Trusted: true,
	layout:  &greptileLayout,
	Handles: []string{"@greptile", "@greptileai", "@greptile-apps"},
	Aliases: []string{"greptile", "greptileai"},
	Command: "@greptile review",
	Checks:  []string{"greptile", "greptile review"},

	IsAskedByMention: true,
}

var greptileLayout = layout{
	postTypes: []postType{
		{
			opening:   phrases{"too many files changed for review*", "skipped: *", "no reviewable files*"},
			templates: phrases{"# files found, # file limit)", "bypass the limit by tagging *"}, upTo: aNotice, progress: model.ReviewSkipped,
		},
		{
			opening: phrases{
				"*trial has ended*", "*has reached the *limit*", "*ve reached the *limit*", "your organization has reached*",
				"*out of *credits*", "*used all *credits*",
			},
			templates: phrases{
				"reactivate greptile *", "to continue receiving code reviews, *", "if you'd like to continue receiving code reviews, *",
			},
			upTo: aNotice, progress: model.QuotaReached,
		},
		{opening: phrases{"greptile encountered an error*"}, templates: phrases{"please reach out to *"}, upTo: aNotice, progress: model.ReviewFailed},
		// With any lower score the summary gives its reasons, which may be in no thread.
		{anywhere: phrases{"confidence score: 5/5"}, leftOut: model.Walkthrough},
	},
	summaries: phrases{
		"greptile summary", "greptile overview", "summary", "diagram", "key changes", "what we checked", "important files changed",
		"sequence diagram", "flowchart",
	},
	assessments: phrases{"confidence score: 5/5"},
	reviewed:    phrases{"confidence score: *", "*last reviewed commit*", "* reviewed, * comment*", "greptile approved these changes"},
	listed:      greptileBullets,
	noiseFolds:  phrases{"important files changed", "sequence diagram", "flowchart", "context used*"},
	noiseLines: phrases{
		"# file(s) reviewed, # comment(s)", "# file(s) reviewed, no comments", "edit code review agent settings", "edit pr review bot settings",
		"greptile", "last reviewed commit: #", "reviews (#): last reviewed commit: *", "re-trigger greptile",
		"note: if this suggestion doesn't match your team's coding style, reply to this and let me know", "i'll remember it for next time",
		"greptile approved these changes", "greptile also left # inline comment(s)*", "comments outside diff",
		"these findings *could not be posted inline", "these findings *, so they could not be posted inline",
		"each one leaves this list once its file changes", "```mermaid", "sequence diagram", "flowchart",
	},
	smallPrint:  phrases{"last reviewed commit: *", "reviews (#)*last reviewed commit*"},
	salvage:     salvageFlaggedRows,
	sections:    phrases{"comments outside diff*", "additional comments (*"},
	entries:     greptileEntries,
	commitLeads: []string{"Last reviewed commit"},
	inserts:     []string{"greptile_comment", "greptile_failed_comments", "greptile_outside_diff"},
}

// greptileEntries reads a list whose items open with "1. `a.go`, line 3-5 (link)".
func greptileEntries(section markdown.Text) ([]entry, []markdown.Span) {
	found, used := splitEntries(section, func(_ markdown.Span, line markdown.Text) (entry, bool) {
		number, rest := leadingNumber(line.Prose())
		rest, isItem := strings.CutPrefix(line.Source[len(line.Source)-len(rest):], ". `")
		path, rest, _ := strings.Cut(rest, "`")
		place, hasLines := strings.CutPrefix(rest, ", line ")
		lines, _, _ := readRange(place)
		isEntry := number > 0 && isItem && (hasLines || strings.TrimSpace(rest) == "")
		return entry{path: path, lines: lines, exact: true, commit: permalinkCommit(rest)}, isEntry
	})
	for i, e := range found {
		found[i].body = outdented(e.body)
	}
	return found, used
}

// greptileBullets reads the newer list, whose items open with "- (badge) **Title** `a.go:3` <a href=…>▶</a>".
func greptileBullets(t markdown.Text) (found []entry, used []markdown.Span) {
	inItem := false
	for at, line := range t.Lines() {
		if inItem = inItem && line.Source[0] == ' '; inItem {
			used[len(used)-1].End = at.End
			continue
		}
		head, link, _ := strings.Cut(line.Source, "` <a ")
		open := strings.LastIndex(head, "** `")
		if !strings.HasPrefix(line.Prose(), "- ") || open < len("- ") {
			continue
		}
		if path, lines := readPlace(strings.TrimSuffix(head[open+len("** `"):], "`")); !lines.IsZero() || link != "" && isPath(path) {
			title := strings.ReplaceAll(head[len("- "):open+len("**")], "&nbsp;", " ")
			found, used = append(found, entry{path: path, lines: lines, body: title, commit: permalinkCommit(link)}), append(used, at)
			inItem = true
		}
	}
	for i, item := range used {
		if _, below, _ := strings.Cut(t.Slice(item).Source, "\n"); below != "" {
			found[i].body += "\n\n" + outdented(below)
		}
	}
	return found, used
}

func outdented(item string) string {
	lines := strings.Split(strings.TrimLeft(item, "\n"), "\n")
	indent := len(lines[0]) - len(strings.TrimLeft(lines[0], " "))
	for i, line := range lines {
		lines[i] = markdown.Outdent(line, indent)
	}
	return text.Join(lines)
}
