package bots

import (
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var kilo = Bot{
	Name:    "Kilo",
	Logins:  []string{"kilo-code-bot", "kiloconnect"},
	Trusted: true,
	layout:  &kiloLayout,
	Handles: []string{"@kilocode-bot", "@kilo-code-bot"},
	Checks:  []string{"kilo code review"},
}

var kiloLayout = layout{
	postTypes: []postType{
		{
			opening:   phrases{"kilo code review could not run*credits*", "*review did not run*limit*"},
			templates: phrases{"kilo code review could not run", "your account is out of credits", "add credits *"},
			marker:    "kilo-billing-notice", upTo: aNotice, progress: model.QuotaReached,
		},
		{
			opening: phrases{"kilo code review could not run*", "*review did not run*", "*review could not *"},
			upTo:    aNotice, progress: model.ReviewFailed,
		},
	},
	reviewed:   phrases{"status: *issue* found*"},
	noiseFolds: phrases{"files reviewed*", "previous review summar*"},
	noiseLines: phrases{
		"code review summary", "overview", "status: # issue(s) found", "status: # new issue(s) found", "status: no issues found",
		"status: no new issues", "status: no new issues found", "recommendation: merge", "recommendation: address before merge",
		"issue details", "issue details (click to expand)", "other observations (not in diff)",
		"issues found in unchanged code that cannot *", "fix these issues in kilo cloud",
	},
	smallPrint:   phrases{"reviewed by *", "review guidance: *"},
	noiseRegions: []region{{"<!-- kilo-review-history -->", "/kilo-review-history"}},
	listed:       kiloEntries,
}

var kiloSeverities = map[string]model.Severity{"critical": model.Critical, "warning": model.Major, "suggestion": model.Minor}

// kiloEntries reads the rows of tables with the columns File, Line and Issue, each below a heading that is a severity.
func kiloEntries(t markdown.Text) (found []entry, used []markdown.Span) {
	var severity model.Severity
	table := ""
	for at, line := range t.Lines() {
		cells := cellsOf(line)
		switch {
		case cells == nil:
			table, severity = "", kiloSeverities[line.Label()]
			if severity == "" {
				continue
			}
		case table == "":
			if table = strings.ReplaceAll(line.Label(), " ", ""); table != "file|line|issue|" && table != "severity|count|" {
				continue
			}
		case table == "severity|count|":
		case table != "file|line|issue|":
			continue
		case isDelimiterRow(line.Source), len(cells) == 3 && isTemplate(cells[2], allClear) && cells[0].Label() == "n/a":
		case len(cells) != 3:
			continue
		default:
			lines, _, _ := readRange(strings.Trim(cells[1].Source, "`~"))
			e := entry{path: strings.Trim(cells[0].Source, "`"), lines: lines, body: cells[2].Source, severity: severity}
			if strings.EqualFold(e.path, "n/a") {
				e.path = ""
			}
			if !isStruck(cells[2].Source) {
				found = append(found, e)
			}
		}
		used = append(used, at)
	}
	return found, used
}
