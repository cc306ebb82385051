package bots

import "copilot-review-reader/core/model"

var codacy = Bot{Name: "Codacy", Logins: []string{"codacy-production"}, Trusted: true, layout: &codacyLayout}

var codacyLayout = layout{
	postTypes: []postType{
		{opening: phrases{"coverage summary from codacy"}, isReport: true},
		{opening: codacyPassed, isSifted: true},
	},
	summaries: phrases{"issues 0 issues", "issues 0 new issues", "metrics*", "coverage*"},
	notices:   phrases{"ai reviewer: *"},
	templates: append(phrases{
		"codacy's analysis summary", "0 new issue(s)", "0 new issue(s) (*)", "0 new security issue(s)", "0 new security issue(s) (*)",
		"# complexity", "# duplication(s)", "review pull request in codacy", "view in codacy",
	}, codacyPassed...),
	smallPrint: phrases{"tip *", "new get contextual insights*"},
	severityMarks: map[string]model.Severity{
		":red_circle: HIGH": model.Major, ":yellow_circle: MEDIUM": model.Minor, ":white_circle: LOW": model.Nit,
		"🔴 HIGH": model.Major, "🟡 MEDIUM": model.Minor, "⚪ LOW": model.Nit,
	},
}

var codacyPassed = phrases{"up to standards", "up to standards :whitecheckmark"}
