package bots

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var claude = Bot{
	Name:    "Claude",
	Logins:  []string{"claude"},
	Trusted: true,
	layout:  &claudeLayout,
	Handles: []string{"@claude"},
	Checks:  []string{"claude code review"},
	done:    phrases{"code review found no issues", "code review found # *"},
}

var claudeLayout = layout{
	postTypes: claudePostTypes,
	reviewed:  claudeFinished,
	templates: phrases{"code review"},
	listed:    claudeIssues,
	noiseLines: append(phrases{
		"generated with claude code", "if this code review was useful, please react with", "otherwise, react with",
	}, claudeHeaders...),
	sharedLogin: true,
}

// Claude's action posts as its own app or as github-actions.
var (
	claudeFinished = phrases{"claude finished *task*view job*"}
	claudeHeaders  = phrases{
		"claude finished *'s task", "claude finished *'s task in *", "claude finished *'s task view job", "view job", "view job run",
	}
	claudePostTypes = []postType{
		{opening: phrases{"claude encountered an error*"}, templates: claudeAtWork, progress: model.ReviewFailed},
		{opening: phrases{"claude code is working*"}, templates: claudeAtWork, progress: model.Reviewing},
		{
			opening:   phrases{"code review skipped*"},
			templates: phrases{"code review skipped: *", "your organization*limit*", "an organization admin can *"},
			upTo:      aNotice, progress: model.ReviewSkipped,
		},
		{
			opening:   phrases{"no issues found. checked for *"},
			templates: phrases{"code review", "checked for bugs and claude.md compliance"}, upTo: aNotice, progress: model.Reviewed,
		},
	}
	claudeAtWork = phrases{"i'll analyze this and get back to you"}
)

// claudeIssues reads the numbered list below "Found 2 issues:", in which an item ends with a bare permalink to its lines.
// An item with several such links has no one place, and stays in the body.
func claudeIssues(t markdown.Text) (found []entry, used []markdown.Span) {
	var lead, item markdown.Span
	var places []entry
	items, textStart, textEnd := 0, 0, 0
	finish := func() {
		if len(places) == 1 && places[0].commit != "" {
			places[0].body = t.Source[textStart:textEnd]
			found, used = append(found, places[0]), append(used, item)
		}
	}
	for at, line := range t.Lines() {
		number, rest := leadingNumber(line.Source)
		if lead.End == 0 {
			if (phrases{"found * issue:", "found * issues:", "found * issue", "found * issues"}).match(line.Label()) {
				lead = at
			}
		} else if number == items+1 && strings.HasPrefix(rest, ". ") && !line.IsCodeBlock() {
			finish()
			items, item, places, textStart = items+1, at, nil, at.Start+len(line.Source)-len(rest)+len(". ")
		} else if place, isLink := linkedPlace(line); isLink && items > 0 {
			places, textEnd, item.End = append(places, place), at.Start, at.End
		}
	}
	if finish(); items > 0 && len(found) == items {
		used = append([]markdown.Span{lead}, used...)
	}
	return found, used
}
