package bots

import "copilot-review-reader/core/model"

var cubic = Bot{
	Name:    "cubic",
	Logins:  []string{"cubic-dev-ai"},
	Trusted: true,
	layout:  &cubicLayout,
	Handles: []string{"@cubic-dev-ai"},
	Checks:  []string{"cubic · ai code reviewer", "cubic"},
	done:    phrases{"ai review completed", "ai review not needed for merge commit"},
}

var cubicLayout = layout{
	postTypes: []postType{
		{
			opening:   phrases{"*i have started the ai code review*"},
			templates: phrases{"it will take a few minutes to complete"}, upTo: aNotice, progress: model.Reviewing,
		},
		{
			opening:   phrases{"you've reached your plan's *limit*", "cubic has reviewed # of the # allowed lines*"},
			templates: phrases{"reviews resume on *"}, upTo: aNotice, progress: model.QuotaReached,
		},
		// With any lower score it gives its reasons, which may be in no thread.
		{anywhere: phrases{"confidence score: 5/5"}, isSifted: true},
	},
	assessments: phrases{"confidence score: 5/5"},
	reviewed:    phrases{"*issue(s) found across # file*", "all reported issues were addressed*"},
	noiseLines: phrases{
		"no issues found across # file(s)", "no issues found across # file(s) (changes from recent commits)",
		"# issue(s) found across # file(s)", "# issue(s) found across # file(s) (changes from recent commits)",
		"# existing issue(s) remain(s) and # new issue(s) found across # file(s)",
		"# existing issue(s) remain(s) and no new issues found across # file(s)",
		"all reported issues were addressed", "all reported issues were addressed across # file(s)",
		"all reported issues were addressed across # file(s) (changes from recent commits)", "re-trigger cubic",
	},
	smallPrint: phrases{
		"reply with feedback*", "tip: *", "requires human review: *", "you're at about # of the monthly*", "view guided diff*",
		"react with*", "turn on auto-fix*",
	},
}
