package bots

import (
	"slices"

	"copilot-review-reader/core/model"
)

// Noise from any bot.
var (
	agentPrompts = phrases{
		"prompt for *agent*", "prompt to fix*", "prompt for llm*", "agent prompt", "ai prompt", "fix all issues with ai*",
	}
	feedbackRequests = phrases{
		"useful?", "was this helpful?", "react with /", "react with or", "react with or to provide feedback", "did we get this right?",
		"to inform future reviews", "1: / :-1: to inform future reviews",
	}
)

// plainBots have no layout of their own.
var plainBots = []Bot{
	{Name: "GitHub Code Quality", Logins: []string{"github-code-quality"}, Trusted: true},
	{Name: "GitHub Actions", Logins: []string{"github-actions"}, Trusted: true},
	{Name: "Dependabot", Logins: []string{"dependabot"}, Trusted: true, Handles: []string{"@dependabot"}},
	{Name: "Prow", Handles: []string{"/retest"}}, // each project runs it under a login of its own
}

// reporters say nothing in the conversation but the state of a build, a deployment or a measurement.
var reporters = []Bot{
	{Name: "Argos", Logins: []string{"argos-ci"}, Trusted: true, layout: &reportLayout},
	{Name: "AWS Amplify", Logins: []string{"aws-amplify-us-east-1"}, Trusted: true, layout: &reportLayout},
	{Name: "Azure Pipelines", Logins: []string{"azure-pipelines"}, Trusted: true, layout: &reportLayout},
	{Name: "Changesets", Logins: []string{"changeset-bot"}, Trusted: true, layout: &reportLayout},
	{Name: "Cloudflare", Logins: []string{"cloudflare-workers-and-pages", "cloudflare-pages"}, Trusted: true, layout: &reportLayout},
	{Name: "Codecov", Logins: []string{"codecov", "codecov-commenter"}, Trusted: true, layout: &reportLayout},
	{Name: "CodeSandbox", Logins: []string{"codesandbox", "codesandbox-ci"}, Trusted: true, layout: &reportLayout},
	{Name: "CodSpeed", Logins: []string{"codspeed-hq"}, Trusted: true, layout: &reportLayout},
	{Name: "Coveralls", Logins: []string{"coveralls"}, Trusted: true, layout: &reportLayout},
	{Name: "Cypress", Logins: []string{"cypress"}, Trusted: true, layout: &reportLayout},
	{Name: "Linear", Logins: []string{"linear", "linear-code"}, Trusted: true, layout: &reportLayout},
	{Name: "Mintlify", Logins: []string{"mintlify"}, Trusted: true, layout: &reportLayout},
	{Name: "Netlify", Logins: []string{"netlify"}, Trusted: true, layout: &reportLayout},
	{Name: "Nx Cloud", Logins: []string{"nx-cloud"}, Trusted: true, layout: &reportLayout},
	{Name: "pkg.pr.new", Logins: []string{"pkg-pr-new"}, Trusted: true, layout: &reportLayout},
	{Name: "Qlty", Logins: []string{"qltysh", "codeclimate"}, Trusted: true, layout: &reportLayout},
	{Name: "Railway", Logins: []string{"railway-app"}, Trusted: true, layout: &reportLayout},
	{Name: "Read the Docs", Logins: []string{"read-the-docs-community"}, Trusted: true, layout: &reportLayout},
	{Name: "RelativeCI", Logins: []string{"relativeci"}, Trusted: true, layout: &reportLayout},
	{Name: "Render", Logins: []string{"render"}, Trusted: true, layout: &reportLayout},
	{Name: "Supabase", Logins: []string{"supabase"}, Trusted: true, layout: &reportLayout},
}

var reportLayout = layout{
	postTypes:   []postType{{kind: model.ConversationKind, isReport: true}},
	sharedLogin: true,
}

// genericLayout stands for bots without rules, and for CI accounts, which post both reports and real reviews.
var genericLayout = layout{
	postTypes: slices.Concat(claudePostTypes, []postType{
		{
			opening: phrases{"rate limit exceeded", "quota exceeded", "you have reached your *limit*", "you've reached your *limit*"},
			upTo:    aNotice, progress: model.QuotaReached,
		},
		{opening: phrases{"review skipped"}, upTo: aNotice, progress: model.ReviewSkipped},
		{opening: phrases{"review failed"}, upTo: aNotice, progress: model.ReviewFailed},
	}),
	reviewed:    claudeFinished,
	noiseLines:  claudeHeaders,
	sharedLogin: true,
	isUnknown:   true,
}
