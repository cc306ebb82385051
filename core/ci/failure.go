package ci

import (
	"regexp"
	"slices"

	"copilot-review-reader/core/model"
)

var (
	onlyExited = regexp.MustCompile(`(?i)^\W*(?:error: )?(?:process completed with exit code -?\d+|` +
		`the process '[^']*' failed with exit code -?\d+|` +
		`(?:docker )?(?:action|run) failed with exit code -?\d+|the operation was cancell?ed)\W*$`)
	// As in `The strategy configuration was canceled because "test._18" failed`.
	failFast = regexp.MustCompile(`^The (?:job|strategy configuration) was cancell?ed because .* failed`)
)

// isError reports whether a tells of a failure, and says more than that a process exited.
func isError(a model.Annotation) bool {
	return a.Level == model.FailureLevel && !onlyExited.MatchString(a.Message)
}

// HasErrors reports whether an annotation tells of a failure.
func HasErrors(f *model.FailedCheck) bool { return slices.ContainsFunc(f.Annotations, isError) }

// WasCancelledForAnother reports whether a matrix stopped this job when another of its jobs failed.
func WasCancelledForAnother(f *model.FailedCheck) bool {
	saysSo := func(a model.Annotation) bool { return a.IsOnJob() && failFast.MatchString(a.Message) }
	return f.Conclusion == model.Cancelled && slices.ContainsFunc(f.Annotations, saysSo)
}

// HasTellingLog reports whether f is a job whose log may say why it failed.
func HasTellingLog(f *model.FailedCheck) bool {
	return f.State == model.CheckFailed && f.App == model.ActionsApp && f.JobID != "" && f.Conclusion != model.StartupFailure && !WasCancelledForAnother(f)
}

// ToExplain returns those of checks that may give comments: the failed, and those with annotations of failures.
func ToExplain(checks []model.Check) []model.Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c model.Check) bool { return c.State != model.CheckFailed && c.Errors == model.HasNoErrors })
}
