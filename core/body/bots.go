package body

import (
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/internal/bots"
	"copilot-review-reader/core/markdown"
)

// layouts holds the rules for each layout in the table of bots. One whose findings need code to read has a file of its own.
var layouts = [...]*bot{
	bots.Generic:    &anyBot,
	bots.Reports:    &reporters,
	bots.Claude:     &claude,
	bots.CodeRabbit: &codeRabbit,
	bots.Codex:      &codex,
	bots.Copilot:    &copilot,
	bots.Cursor:     &cursor,
	bots.Devin:      &devin,
	bots.Gemini:     &gemini,
	bots.Greptile:   &greptile,
	bots.Kilo:       &kilo,
	bots.Qodo:       &qodo,
	bots.Sourcery:   &sourcery,
	bots.Vercel:     &vercel,
}

// Noise from any bot.
var (
	agentPrompts = phrases{
		"prompt for *agent*", "prompt to fix*", "prompt for llm*", "agent prompt", "ai prompt", "fix all issues with ai*",
	}
	feedbackRequests = phrases{"useful? react with*", "was this helpful? react with*", "did we get this right? * to inform*"}
)

var cursor = bot{
	genres: []genre{
		{
			opening: phrases{"*bugbot*usage limit*", "*bugbot*spend limit*", "*free bugbot reviews*used*", "you have run out of*"},
			upTo:    aNotice, progress: QuotaReached,
		},
		{
			opening: phrases{
				"*too large for bugbot*", "bugbot*too large*", "skipping bugbot*", "bugbot is paused*", "bugbot*is disabled*",
			},
			upTo: aNotice, progress: Skipped,
		},
		{opening: phrases{"bugbot couldn't run*", "bugbot failed*", "bugbot encountered an error*"}, upTo: aNotice, progress: Failed},
		{opening: phrases{"this pr is being reviewed by cursor bugbot"}, upTo: aNotice, leftOut: statusReport},
		{opening: phrases{"pr summary"}, marker: "CURSOR_SUMMARY", leftOut: walkthrough},
	},
	summaries:   phrases{"overview", "low risk", "medium risk", "high risk"},
	reviewed:    phrases{"cursor bugbot has reviewed your changes*", "bugbot reviewed your changes*"},
	commitLeads: []string{" for commit "},
	inserts:     []string{"CURSOR_SUMMARY"},
	noiseFolds:  phrases{"verification test"},
	noiseLines: phrases{
		"cursor bugbot has reviewed your changes*", "bugbot reviewed your changes and found no*", "bugbot autofix is o*",
		"reviewed by cursor bugbot*", "written by cursor bugbot*", "comment @cursor review or bugbot run*",
		"fix in cursor*fix in web", "fix in cursor",
		"was this report helpful?*",
	},
}

var gemini = bot{
	genres: []genre{
		{
			opening: phrases{"*gemini code assist*has been sunset*", "*code review activity has officially ceased*"},
			upTo:    aNotice, progress: ShutDown,
		},
		{opening: phrases{"you have reached your *quota*"}, upTo: aNotice, progress: QuotaReached},
		{opening: phrases{"gemini is unable to generate a review*"}, upTo: aNotice, progress: Skipped},
		{opening: phrases{"gemini encountered an error creating the review*"}, upTo: aNotice, progress: Failed},
		{opening: phrases{"summary of changes", "hello *, i'm gemini code assist*"}, leftOut: walkthrough},
		{
			opening: phrases{
				"gemini is unable to generate a summary*", "gemini encountered an error creating the summary*",
				"i will not be responding to this comment*",
			},
			upTo: aNotice, leftOut: statusReport,
		},
	},
	summaries:  phrases{"highlights", "changelog", "activity"},
	noiseFolds: phrases{"using gemini code assist"},
	noiseLines: phrases{
		"code review", "1: review the privacy notices*", "the consumer version of gemini code assist*is being sunset*",
		"for more details on the timeline and next steps*",
	},
	cleanResults: phrases{
		"*i have no feedback*", "*i have no further feedback*", "*i have no additional feedback*", "*there are no review comments*",
		"*no review comments were provided*",
	},
}

var devin = bot{
	genres: []genre{
		{opening: phrases{"devin ai engineer"}, leftOut: statusReport},
		{opening: phrases{"devin review: no issues found"}, upTo: aNotice, leftOut: statusReport, assesses: true},
	},
	summaries:  phrases{"control options", "original prompt*"},
	reviewed:   phrases{"devin review: no issues found", "devin review found *"},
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
	genres: []genre{
		{
			opening: phrases{"sorry *you have reached your *limit*", "sorry *you've used your*budget*"},
			upTo:    aNotice, progress: QuotaReached,
		},
		{
			opening: phrases{"sorry *larger than the review limit*", "sorry*unable to review*", "the pull request * has too many files*"},
			upTo:    aNotice, progress: Skipped,
		},
		{opening: phrases{"reviewer's guide*"}, marker: "start review_guide", leftOut: walkthrough},
	},
	summaries: phrases{"*diagram*", "flowchart*", "file-level changes", "possibly linked issues"},
	noiseFolds: phrases{
		"tips and commands", "sourcery is free for open source*", "here's what i looked at during the review", "share sourcery*",
	},
	noiseLines: phrases{"help me be more useful*", "hey*i've reviewed your changes and they look great"},
}

var claude = bot{
	genres:      claudeGenres,
	reviewed:    claudeHeaders[:1],
	assessments: phrases{"code review"},
	headings:    phrases{"code review"},
	listed:      claudeIssues,
	noiseLines:  append(phrases{"generated with claude code", "if this code review was useful*"}, claudeHeaders...),
	sharedLogin: true,
}

// Claude's action posts as its own app or as github-actions.
var (
	claudeHeaders = phrases{"claude finished *task*view job*", "view job run"}
	claudeGenres  = []genre{
		{opening: phrases{"claude encountered an error*"}, upTo: aNotice, progress: Failed},
		{opening: phrases{"claude code is working*"}, upTo: aNotice, progress: Running},
		{opening: phrases{"code review skipped*"}, upTo: aNotice, progress: Skipped},
		// It may have written down some findings by then.
		{opening: phrases{"claude encountered an error*"}, progress: Failed, kept: true},
		{opening: phrases{"claude code is working*"}, progress: Running, kept: true},
		{opening: phrases{"no issues found. checked for *"}, upTo: aNotice, leftOut: statusReport, assesses: true, progress: Reviewed},
	}
)

var reporters = bot{
	genres:      []genre{{kind: comment.Conversation, leftOut: statusReport, isReport: true}},
	sharedLogin: true,
}

// vercel also reviews code, so only its reports are left out.
var vercel = bot{
	genres: []genre{
		{
			opening: phrases{"the latest updates on your project*", "*is attempting to deploy a commit*"},
			leftOut: statusReport, isReport: true,
		},
	},
	sharedLogin: true,
}

// anyBot stands for bots without rules, and for CI accounts, which post both reports and real reviews.
var anyBot = bot{
	genres: slices.Concat(claudeGenres, []genre{
		{
			opening: phrases{"rate limit exceeded", "quota exceeded", "you have reached your *limit*", "you've reached your *limit*"},
			upTo:    aNotice, progress: QuotaReached,
		},
		{opening: phrases{"review skipped"}, upTo: aNotice, progress: Skipped},
		{opening: phrases{"review failed"}, upTo: aNotice, progress: Failed},
		// Any sign of a review outweighs a report's title.
		{
			anywhere: phrases{"review*", "* review*", "*finding*", "*suggest*", "*recommend*", "*should *", "*consider *", "*vulnerab*"},
			kept:     true,
		},
		{opening: reportTitles, leftOut: statusReport, isReport: true},
	}),
	reviewed:    claudeHeaders[:1],
	noiseLines:  claudeHeaders,
	sharedLogin: true,
}

var reportTitles = phrases{
	"coverage", "code coverage", "test coverage", "coverage report*", "* coverage report", "code coverage report*", "coverage summary",
	"codecov report*", "test results", "* test results", "test report", "benchmark results", "lighthouse report*", "lighthouse results",
	"size-limit report", "bundle size report", "size change: *", "*bundle analysis", "quality gate passed",
	"deploy preview for *", "deploy preview ready*", "preview deployed*", "preview deployment*", "pr preview action*",
	"visit the preview url for this pr*", "azure static web apps: your stage site*",
	"build succeeded", "build successful", "build passed", "all checks passed", "all tests passed",
}
