package bots

import "copilot-review-reader/core/model"

var sourcery = Bot{
	Name:    "Sourcery",
	Logins:  []string{"sourcery-ai"},
	Trusted: true,
	layout:  &sourceryLayout,
	Handles: []string{"@sourcery-ai"},
	Checks:  []string{"sourcery review", "sourcery"},
}

var sourceryLayout = layout{
	postTypes: []postType{
		{
			opening: phrases{"sorry *you have reached your *limit*", "sorry *you've used your*budget*"},
			templates: phrases{
				"sorry *, you have reached your *limit*", "sorry *, you've used your*budget*", "you can request another review in *",
			},
			upTo: aNotice, progress: model.QuotaReached,
		},
		{
			opening: phrases{"sorry*larger than the review limit*", "sorry*unable to review*", "the pull request * has too many files*"},
			templates: phrases{
				"sorry*, your pull request is larger than the review limit*", "sorry, we are unable to review this pull request",
				"the github api does not allow us to fetch diffs *", "the github api does not allow us to fetch diffs *, and this pull request has #",
			},
			upTo: aNotice, progress: model.ReviewSkipped,
		},
		{opening: phrases{"reviewer's guide*"}, marker: "start review_guide", leftOut: model.Walkthrough},
	},
	summaries:  phrases{"reviewer's guide*", "*diagram*", "flowchart*", "file-level changes", "possibly linked issues"},
	checklists: phrases{"assessment against linked issues"},
	noiseFolds: phrases{
		"tips and commands", "sourcery is free for open source*", "here's what i looked at during the review", "share sourcery*",
	},
	noiseLines: phrases{
		"help me be more useful", "please click or on each comment and i'll use the feedback to improve your reviews",
		"i've reviewed your changes and they look great",
	},
	templates: phrases{"hey", "hey there", "hey @*"},
}
