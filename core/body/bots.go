package body

import (
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/markdown"
)

// bots lists every bot that has rules. A bot whose findings need code to read has a file of its own.
var bots = []*bot{&codeRabbit, &copilot, &codex, &greptile, &cursor, &gemini, &qodo, &devin, &sourcery, &claude, &reporters, &vercel, &anyBot}

// Noise from any bot.
var (
	agentPrompts = phrases{
		"prompt for *agent*", "prompt to fix*", "prompt for llm*", "agent prompt", "ai prompt", "fix all issues with ai*",
	}
	feedbackRequests = phrases{"useful? react with*", "was this helpful? react with*", "did we get this right? * to inform*"}
)

var cursor = bot{
	logins:  []string{"cursor", "cursor-com"},
	handles: []string{"@cursor", "cursor", "bugbot", "@bugbot"},
	verdicts: []verdict{
		{opening: phrases{"*bugbot*usage limit*", "*bugbot*spend limit*", "*free bugbot reviews*used*", "you have run out of*"}, upTo: aNotice, missed: quotaReached},
		{opening: phrases{"skipping bugbot*", "bugbot is paused*", "bugbot*is disabled*"}, upTo: aNotice, missed: skipped},
		{opening: phrases{"bugbot couldn't run*", "bugbot failed*", "bugbot encountered an error*"}, upTo: aNotice, missed: failed},
		{opening: phrases{"this pr is being reviewed by cursor bugbot"}, upTo: aNotice, leftOut: statusReport},
		{opening: phrases{"pr summary"}, marker: "CURSOR_SUMMARY", leftOut: walkthrough},
	},
	noiseFolds: phrases{"verification test"},
	noiseLines: phrases{
		"cursor bugbot has reviewed your changes*", "bugbot reviewed your changes and found no*", "bugbot autofix is o*",
		"reviewed by cursor bugbot*", "comment @cursor review or bugbot run*", "fix in cursor*fix in web", "fix in cursor",
		"was this report helpful?*",
	},
}

var gemini = bot{
	logins:  []string{"gemini-code-assist"},
	handles: []string{"/gemini", "@gemini-code-assist", "@gemini", "@gemini-cli"},
	verdicts: []verdict{
		{opening: phrases{"you have reached your *quota*"}, upTo: aNotice, missed: quotaReached},
		{opening: phrases{"gemini is unable to generate a review*"}, upTo: aNotice, missed: skipped},
		{opening: phrases{"gemini encountered an error creating the review*"}, upTo: aNotice, missed: failed},
		{opening: phrases{"hello *, i'm gemini code assist*"}, anywhere: phrases{"using gemini code assist"}, leftOut: walkthrough},
		{opening: phrases{"gemini is unable to generate a summary*", "gemini encountered an error creating the summary*", "i will not be responding to this comment*"}, upTo: aNotice, leftOut: statusReport},
	},
	noiseFolds: phrases{"using gemini code assist"},
	noiseLines: phrases{"code review", "1: review the privacy notices*"},
}

var qodo = bot{
	logins:  []string{"qodo-code-review", "qodo-merge-pro", "qodo-merge-for-open-source", "qodo-free-for-open-source-projects", "codiumai-pr-agent-pro"},
	handles: []string{"/review", "/improve", "/describe", "/compliance", "/agentic_review", "/agentic_describe", "@qodo"},
	verdicts: []verdict{
		{opening: phrases{"*reached your qodo*limit*", "*qodo*monthly*limit*"}, upTo: aNotice, missed: quotaReached},
		{opening: phrases{"qodo reviews are paused*"}, upTo: aNotice, missed: paused},
		{opening: phrases{"failed to generate code suggestions*", "failed to review*"}, upTo: aNotice, missed: failed},
		{opening: phrases{"review summary by qodo", "pr summary by qodo"}, leftOut: walkthrough},
		{opening: phrases{"ci feedback*"}, leftOut: statusReport},
		{opening: phrases{"persistent review updated to*", "pr description updated to*", "no code suggestions found*"}, upTo: aSentence, leftOut: statusReport},
	},
	noiseFolds: phrases{
		"generic: *", "no security concerns identified", "no ticket provided", "codebase context is not defined",
		"compliance status legend", "suggestion importance*", "suggestion impact", "tool usage guide*", "need help?",
	},
	noiseLines: phrases{"learn more about managing compliance*", "update", "more", "apply / chat", "category*suggestion*"},
	salvage:    salvageQodo,
}

// salvageQodo keeps a check that did not pass, and the fix, which Qodo gives only in its prompt.
func salvageQodo(summary string, inside markdown.Text) string {
	if strings.HasPrefix(summary, "generic: ") && !strings.Contains(inside.Source, "**Status:** Passed") {
		return summary + inside.Source
	}
	if !agentPrompts.match(summary) {
		return ""
	}
	prompt := markdown.Parse(fencedText(inside))
	for at, line := range prompt.Lines() {
		if line.Source[0] == '#' && (phrases{"suggested *", "proposed *", "recommended *", "fix", "how to fix"}).match(line.Label()) {
			return prompt.Source[at.Start:]
		}
	}
	return ""
}

var devin = bot{
	logins:  []string{"devin-ai-integration"},
	handles: []string{"/devin", "@devin"},
	verdicts: []verdict{
		{opening: phrases{"devin ai engineer"}, leftOut: statusReport},
		{opening: phrases{"devin review: no issues found"}, upTo: aNotice, leftOut: statusReport},
	},
	noiseLines: phrases{"devin review found * issue*", "view * in devin review", "open in devin review"},
	// Devin writes a prompt in place of a suggestion, and only there says what to change.
	salvage: func(_ string, inside markdown.Text) string { return fencedText(inside) },
	severity: func(body string) comment.Severity {
		switch {
		case strings.HasPrefix(body, "🔴"): // its mark for a severe bug
			return comment.Major
		case strings.HasPrefix(body, "🟡"):
			return comment.Minor
		}
		return ""
	},
}

var sourcery = bot{
	logins:  []string{"sourcery-ai"},
	handles: []string{"@sourcery-ai"},
	verdicts: []verdict{
		{opening: phrases{"sorry *you have reached your *limit*", "sorry *you've used your*budget*"}, upTo: aNotice, missed: quotaReached},
		{opening: phrases{"sorry *larger than the review limit*", "sorry*unable to review*", "the pull request * has too many files*"}, upTo: aNotice, missed: skipped},
		{opening: phrases{"reviewer's guide*"}, marker: "start review_guide", leftOut: walkthrough},
	},
	noiseFolds: phrases{"sourcery is free for open source*", "here's what i looked at during the review", "share sourcery*"},
	noiseLines: phrases{"help me be more useful*", "hey*i've reviewed your changes and they look great"},
}

var claude = bot{
	logins:      []string{"claude"},
	handles:     []string{"@claude"},
	verdicts:    claudeVerdicts,
	noiseLines:  claudeHeaders,
	sharedLogin: true,
}

// Claude's action posts as its own app or as github-actions.
var (
	claudeHeaders  = phrases{"claude finished *task*view job*", "view job run"}
	claudeVerdicts = []verdict{
		{opening: phrases{"claude encountered an error*"}, upTo: aNotice, missed: failed},
		{opening: phrases{"claude code is working*"}, upTo: aNotice, missed: unfinished},
		{opening: phrases{"code review skipped*"}, upTo: aNotice, missed: skipped},
	}
)

// reporters say nothing in the conversation but the state of a build, a deployment or a measurement.
var reporters = bot{
	logins: []string{
		"codecov", "codecov-commenter", "coveralls", "sonarcloud", "sonarqubecloud", "codacy-production", "codeclimate", "qltysh",
		"netlify", "cloudflare-workers-and-pages", "cloudflare-pages", "render", "railway-app", "aws-amplify-us-east-1",
		"supabase", "mintlify", "read-the-docs-community", "changeset-bot", "pkg-pr-new", "codesandbox", "codesandbox-ci",
		"codspeed-hq", "nx-cloud", "cypress", "argos-ci", "relativeci", "azure-pipelines", "linear", "linear-code",
	},
	verdicts:    []verdict{{kind: comment.Conversation, leftOut: statusReport}},
	sharedLogin: true,
}

// vercel also reviews code, so only its reports are left out.
var vercel = bot{
	logins: []string{"vercel"},
	verdicts: []verdict{
		{opening: phrases{"the latest updates on your project*", "*is attempting to deploy a commit*", "deployment failed with*"}, leftOut: statusReport},
	},
	sharedLogin: true,
}

// anyBot stands for bots without rules, and for CI accounts, which post both reports and real reviews.
var anyBot = bot{
	logins:  []string{"github-actions", "dependabot"},
	handles: []string{"@dependabot", "@cubic-dev-ai", "@codeant-ai", "/retest"},
	verdicts: []verdict{
		claudeVerdicts[0], claudeVerdicts[1], claudeVerdicts[2],
		{opening: phrases{"rate limit exceeded", "quota exceeded", "you have reached your *limit*", "you've reached your *limit*"}, upTo: aNotice, missed: quotaReached},
		{opening: phrases{"review skipped"}, upTo: aNotice, missed: skipped},
		{opening: phrases{"review failed"}, upTo: aNotice, missed: failed},
		// Any sign of a review outweighs a report's title.
		{anywhere: phrases{"review*", "* review*", "*finding*", "*suggest*", "*recommend*", "*should *", "*consider *", "*vulnerab*"}},
		{opening: reportTitles, leftOut: statusReport},
	},
	noiseLines:  claudeHeaders,
	sharedLogin: true,
}

var reportTitles = phrases{
	"coverage", "code coverage", "test coverage", "coverage report*", "* coverage report", "code coverage report*", "coverage summary",
	"codecov report*", "test results", "* test results", "test report", "benchmark results", "lighthouse report*", "lighthouse results",
	"size-limit report", "bundle size report", "size change: *", "*bundle analysis", "quality gate passed", "quality gate failed",
	"deploy preview for *", "deploy preview ready*", "preview deployed*", "preview deployment*", "pr preview action*",
	"visit the preview url for this pr*", "azure static web apps: your stage site*",
	"build succeeded", "build successful", "build passed", "all checks passed", "all tests passed",
}
