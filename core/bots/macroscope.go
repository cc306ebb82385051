package bots

import "copilot-review-reader/core/model"

var macroscope = Bot{
	Name:    "Macroscope",
	Logins:  []string{"macroscopeapp"},
	Trusted: true,
	layout:  &macroscopeLayout,
	Handles: []string{"@macroscope-app"},
	Checks:  []string{"macroscope - correctness check"},
	done: phrases{
		"no issues identified*", "# issue(s) identified*", "no code objects were reviewed",
		"all code in this push has already been reviewed", "diff unchanged",
	},
}

var macroscopeLayout = layout{
	postTypes: []postType{
		{
			opening:   phrases{"review started; results will appear*"},
			templates: phrases{"review started", "results will appear in the pr checks"}, upTo: aNotice, progress: model.Reviewing,
		},
		{
			opening: phrases{"macroscope skipped reviewing*"},
			templates: phrases{
				"*limit exceeded (workspace setting)", "*limit reached (workspace setting)",
				"this review would cost an estimated #, which exceeds your per-review limit of #",
			},
			upTo: aNotice, progress: model.ReviewSkipped,
		},
		{anywhere: macroscopeApprovals, isSifted: true},
	},
	verdicts: macroscopeApprovals,
	templates: phrases{
		"approvability", "notes", "no code objects were reviewed", "approvability was decided on eligibility alone",
		"sorry, i'm unable to act on this request because you do not have permissions within this repository",
	},
	noiseFolds: phrases{`reply "fix it for me" or copy this ai prompt*`},
	noiseLines: phrases{"want me to fix this?", `reply ex: "fix it for me"`},
	smallPrint: phrases{"you can add or adjust custom eligibility rules*", "you can customize macroscope's *", "posted via macroscope*"},
	severityMarks: map[string]model.Severity{
		"🔴 **Critical**": model.Critical, "🟠 **High**": model.Major, "🟡 **Medium**": model.Minor, "🟢 **Low**": model.Nit,
	},
}

var macroscopeApprovals = phrases{"verdict: approved", "verdict: approved at #", "verdict: would approve"}
