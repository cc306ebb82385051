package bots

import "copilot-review-reader/core/model"

var amazonQ = Bot{
	Name:    "Amazon Q",
	Logins:  []string{"amazon-q-developer"},
	Trusted: true,
	layout:  &amazonQLayout,
	Handles: []string{"/q"},
	Checks:  []string{"amazon q developer"},
}

var amazonQLayout = layout{
	postTypes: []postType{{
		opening:   phrases{"i'm reviewing this pull request*"},
		templates: phrases{"i'll provide an update when i'm done"}, upTo: aNotice, progress: model.Reviewing,
	}},
	reviewed: phrases{"i finished the code review*"},
	templates: phrases{
		"i finished the code review, and didn't find any security or code quality issues",
		"i finished the code review, and left comments with the issues i found", "i will now generate code fix suggestions",
		"review summary", "no defects found that would block merge", "no blocking issues identified", "no blocking defects identified",
	},
	noiseLines: phrases{
		"you can now have the agent implement changes and create commits directly on your pull request's source branch",
		"simply comment with /q followed by your request in natural language to ask the agent to make changes",
		"*this pr contains more than # files", "warning: this pr contains more than # files",
		"amazon q is better at reviewing smaller prs, and may miss issues in larger changesets",
	},
	severityMarks: map[string]model.Severity{":stop_sign:": model.Major, "🛑": model.Major},
}
