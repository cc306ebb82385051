package bots

import "copilot-review-reader/core/model"

var gitar = Bot{
	Name:    "Gitar",
	Logins:  []string{"gitar-bot"},
	Trusted: true,
	layout:  &gitarLayout,
	Handles: []string{"gitar", "@gitar-bot"},
	Checks:  []string{"gitar"},
}

var gitarLayout = layout{
	postTypes: []postType{
		// While it works, this line stands above its last verdict.
		{opening: phrases{"reviewing your code"}, progress: model.Reviewing, isSifted: true},
		{anywhere: gitarVerdicts, isSifted: true},
		{opening: phrases{"automatic reviews are paused*"}, upTo: aNotice, progress: model.ReviewPaused},
	},
	assessments: phrases{"code review approved", "code review approved # closed / # finding(s)", "code review approved # resolved / # finding(s)"},
	reviewed:    gitarVerdicts,
	templates:   phrases{"on it", "verification", "gitar has auto-approved this pr", "gitar has auto-approved this pr (configure)"},
	noiseFolds:  phrases{"options", "# closed", "# resolved", "functional validation not enabled"},
	noiseLines: phrases{
		"reviewing your code", "analyzing ci failures", "responding to your feedback", "rules no rules evaluated",
		"automatic reviews are paused*",
	},
	smallPrint:    phrases{"was this helpful?*", "for more verification details*"},
	severityMarks: map[string]model.Severity{"🚨": model.Critical, "⚠": model.Major, "💡": model.Minor},
}

var gitarVerdicts = phrases{"code review approved*", "code review changes requested*", "code review blocked*"}
