package bots

import "copilot-review-reader/core/model"

var gemini = Bot{
	Name:    "Gemini",
	Logins:  []string{"gemini-code-assist"},
	Trusted: true,
	layout:  &geminiLayout,
	Handles: []string{"/gemini", "@gemini-code-assist", "@gemini", "@gemini-cli"},
}

var geminiLayout = layout{
	postTypes: []postType{
		{
			opening: phrases{"*gemini code assist*has been sunset*", "*code review activity has officially ceased*"},
			upTo:    aNotice, progress: model.ShutDown,
		},
		{
			opening:   phrases{"you have reached your *quota*"},
			templates: phrases{"please wait up to # hours and i will start processing your requests again"}, upTo: aNotice, progress: model.QuotaReached,
		},
		{
			opening:   phrases{"gemini is unable to generate a review*"},
			templates: phrases{"gemini is unable to generate a review for this pull request due to *"}, upTo: aNotice, progress: model.ReviewSkipped,
		},
		{opening: phrases{"gemini encountered an error creating the review*"}, upTo: aNotice, progress: model.ReviewFailed},
		{opening: phrases{"summary of changes"}, leftOut: model.Walkthrough},
	},
	summaries:  phrases{"summary of changes", "highlights", "changelog", "activity"},
	noiseFolds: phrases{"using gemini code assist"},
	noiseLines: phrases{
		"code review", "the consumer version of gemini code assist*is being sunset",
		"starting *, new organization installations will be blocked, and all code review activity will officially cease on *",
		"for more details on the timeline and next steps, please review the help documentation",
		"1: review the privacy notices, generative ai prohibited use policy, terms of service, and learn how to configure *",
		"gemini can make mistakes, so double check it and use code with caution",
	},
	templates: phrases{
		"gemini is unable to generate a summary *", "gemini encountered an error creating the summary", "you can try again by commenting *",
		"i have no feedback", "i have no feedback to provide", "i have no further feedback", "i have no additional feedback",
		"there are no review comments", "no review comments were provided",
	},
}
