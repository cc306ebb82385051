package bots

import "copilot-review-reader/core/model"

var bugbot = Bot{
	Name:    "Bugbot",
	Logins:  []string{"cursor", "cursor-com"},
	Trusted: true,
	layout:  &bugbotLayout,
	Handles: []string{"@cursor", "cursor", "bugbot", "@bugbot"},
	Aliases: []string{"bugbot", "cursor-com"},
	Command: "bugbot run",
	Checks:  []string{"cursor bugbot"},
}

var bugbotLayout = layout{
	postTypes: []postType{
		{
			opening: phrases{"*bugbot*usage limit*", "*bugbot*spend limit*", "*free bugbot reviews*used*", "you have run out of*"},
			templates: phrases{
				"bugbot couldn't run", "usage limit reached", "bugbot is counted against cursor usage*",
				"bugbot is counted against cursor usage*, and this run hit a usage or spend limit", "a user or team admin can *",
				"this will reset on *", "to receive reviews on all of your prs, *",
			},
			upTo: aNotice, progress: model.QuotaReached,
		},
		{
			opening: phrases{
				"*too large for bugbot*", "bugbot*too large*", "skipping bugbot*", "bugbot is paused*", "bugbot*is disabled*",
			},
			templates: phrases{"skipping bugbot: *", "visit the bugbot dashboard *"}, upTo: aNotice, progress: model.ReviewSkipped,
		},
		{opening: phrases{"bugbot couldn't run*", "bugbot failed*", "bugbot encountered an error*"}, upTo: aNotice, progress: model.ReviewFailed},
		{opening: phrases{"this pr is being reviewed by cursor bugbot"}, isSifted: true},
		{opening: phrases{"pr summary"}, marker: "CURSOR_SUMMARY", leftOut: model.Walkthrough},
	},
	summaries:    phrases{"pr summary", "overview", "low risk", "medium risk", "high risk"},
	summaryMarks: phrases{"cursor_summary"},
	notices:      phrases{"this pr is being reviewed by cursor bugbot"},
	reviewed:     phrases{"cursor bugbot has reviewed your changes*", "bugbot reviewed your changes*"},
	templates:    phrases{"requestid: #", "request id: #", "details", "your team is on the bugbot free tier", "you are on the bugbot free tier"},
	commitLeads:  []string{" for commit "},
	inserts:      []string{"CURSOR_SUMMARY"},
	noiseFolds:   phrases{"verification test"},
	noiseLines: phrases{
		"cursor bugbot has reviewed your changes and found # potential issue(s)",
		"cursor bugbot has reviewed your changes using * effort and found # potential issue(s)",
		"bugbot reviewed your changes and found no bugs", "bugbot reviewed your changes and found no issues",
		"bugbot reviewed your changes and found no new issues", "bugbot autofix is on", "bugbot autofix is off",
		"to automatically fix reported issues with cloud agents, enable autofix in the cursor dashboard",
		"reviewed by cursor bugbot for commit #", "written by cursor bugbot for commit #", "configure here",
		"comment @cursor review or bugbot run to trigger another review on this pr", "fix in cursor", "fix in web",
		"fix in cursor fix in web", "was this report helpful?", "give feedback by reacting with or",
	},
	smallPrint: phrases{"reviewed by cursor bugbot*", "written by cursor bugbot*", "bugbot autofix is o*"},
}
