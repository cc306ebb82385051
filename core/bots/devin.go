package bots

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var devin = Bot{
	Name:    "Devin",
	Logins:  []string{"devin-ai-integration"},
	Trusted: true,
	layout:  &devinLayout,
	Handles: []string{"/devin", "@devin"},
	Checks:  []string{"devin review"},
	done:    phrases{"completed analysis*", "found # potential issue(s)"},
}

var devinLayout = layout{
	postTypes: []postType{{opening: phrases{"devin ai engineer"}, isSifted: true}},
	notices:   phrases{"devin ai engineer", "control options", "original prompt*"},
	reviewed:  phrases{"devin review: no issues found", "devin review found *"},
	templates: phrases{
		"devin review: no issues found", "devin review analyzed this pr and found no potential bugs to report",
		"devin review analyzed this pr and found no bugs or issues to report",
	},
	noiseLines: phrases{
		"devin review found # potential issue(s)", "devin review found # new potential issue(s)", "open in devin review",
		"view # additional finding(s) in devin review", "view in devin review to see # additional *",
		"view issue(s) and # additional flag(s) in devin review",
	},
	// Devin writes a prompt in place of a suggestion, and only there says what to change.
	salvage:       func(_ string, inside markdown.Text) string { return fencedText(inside) },
	severityMarks: map[string]model.Severity{"🔴": model.Major, "🟡": model.Minor},
}
