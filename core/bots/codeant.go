package bots

import (
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

var codeAnt = Bot{
	Name:    "CodeAnt",
	Logins:  []string{"codeant-ai"},
	Trusted: true,
	layout:  &codeAntLayout,
	Handles: []string{"@codeant-ai"},

	Satisfied: []string{"<!-- codeant-auto-resolve-reply -->"},
}

var codeAntLayout = layout{
	postTypes: []postType{
		{
			opening: phrases{"codeant ai is reviewing your *", "codeant ai is running *review"},
			upTo:    aNotice, progress: model.Reviewing,
		},
		{
			opening: phrases{"skipping codeant ai review*"},
			templates: phrases{
				"this pr changes more than # files", "this pr changes more than # files, which usually means a migration, codemod, or vendored drop",
				"line-level review on diffs this large produces duplicate findings on the same rewrite pattern and drowns out *",
				"if you still want a review, comment @codeant-ai : review", "for better signal, consider splitting the pr into smaller chunks",
			},
			upTo: aNotice, progress: model.ReviewSkipped,
		},
		{
			opening:   phrases{"user * does not have a pr review subscription"},
			templates: phrases{"go to team management and add this email to the pr review subscription"}, upTo: aNotice, progress: model.NotSetUp,
		},
		{
			opening: phrases{"codeant ai review status"}, marker: codeAntStatus,
			templates: phrases{
				"codeant ai", "review status", "status", "commit", "started (utc)", "finished (utc)", "#", "* #, #",
				"reviewing your pr", "reviewed your pr", "running incremental review", "incremental review completed",
			},
		},
		{opening: codeAntLowRisk, isSifted: true},
	},
	assessments: codeAntLowRisk,
	reviewed:    codeAntFinished,
	progress:    codeAntProgress,
	templates: append(phrases{
		"codeant nitpicks", "no threshold-suppressed suggestions found in the latest review", "codeant pr risk", "* codeant pr risk",
	}, codeAntFinished...),
	noiseFolds: phrases{"usage guide"},
	noiseLines: phrases{
		"thanks for using codeant", "we're free for open-source projects", "if you're enjoying it, help us grow by sharing",
		"share on x", "reddit", "linkedin", "assessed commit: #",
	},
	severityLines: phrases{"severity level: *", "assessment: *"},
}

const codeAntStatus = "codeant-review-status:"

var (
	codeAntLowRisk  = phrases{"codeant pr risk: low risk", "low risk", "nbsp; low risk"}
	codeAntFinished = phrases{
		"codeant ai finished reviewing your pr", "codeant ai finished reviewing your code", "codeant ai finished running the review",
		"codeant ai incremental review completed",
	}
)

// codeAntProgress reads the hidden list of runs in the status that it edits in place. The run that started last decides.
func codeAntProgress(doc markdown.Document, _ []string) (progress model.Progress, commit string) {
	latest := ""
	for _, span := range doc.Hidden {
		_, runs, _ := strings.Cut(doc.Source[span.Start:span.End], codeAntStatus)
		for _, run := range gjson.Parse(runs).Array() {
			if started := run.Get("started").String(); started >= latest {
				latest, progress, commit = started, codeAntRunProgress(run), leadingCommit(run.Get("commit").Str)
			}
		}
	}
	return progress, commit
}

// codeAntRunProgress takes an end that it does not know for a failure, so that it never passes for a clean review.
func codeAntRunProgress(run gjson.Result) model.Progress {
	switch {
	case !run.Get("done").Bool():
		return model.Reviewing
	case phrases{"reviewed your *", "*review completed"}.match(strings.ToLower(run.Get("label").Str)):
		return model.Reviewed
	}
	return model.ReviewFailed
}
