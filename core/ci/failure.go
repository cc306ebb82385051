package ci

import (
	"errors"
	"regexp"
	"slices"

	"copilot-review-reader/core/model"
)

// LogNotFetched ends the body of a job whose log is ErrLogSpared.
const LogNotFetched = "Its log has not been fetched yet."

// ErrLogSpared is the LogProblem of a job whose log was not asked for.
var ErrLogSpared = errors.New("it was not asked for")

var (
	onlyExited = regexp.MustCompile(`(?i)^\W*(?:error: )?(?:process completed with exit code -?\d+|` +
		`the process '[^']*' failed with exit code -?\d+|` +
		`(?:docker )?(?:action|run) failed with exit code -?\d+|the operation was cancell?ed)\W*$`)
	// As in `The strategy configuration was canceled because "test._18" failed`.
	failFast = regexp.MustCompile(`^The (?:job|strategy configuration) was cancell?ed because .* failed`)
)

// isOnJob reports whether a is about no file. Actions puts those on ".github", with a line of the log as their line.
func isOnJob(a model.Annotation) bool { return a.Path == "" || a.Path == ".github" }

// isError reports whether a tells of a failure, and says more than that a process exited.
func isError(a model.Annotation) bool {
	return a.Level == "FAILURE" && !onlyExited.MatchString(a.Message)
}

// HasErrors reports whether an annotation tells of a failure.
func HasErrors(f *model.FailedCheck) bool { return slices.ContainsFunc(f.Annotations, isError) }

// wasCancelledForAnother reports whether a matrix stopped this job when another of its jobs failed.
func wasCancelledForAnother(f *model.FailedCheck) bool {
	saysSo := func(a model.Annotation) bool { return isOnJob(a) && failFast.MatchString(a.Message) }
	return f.Conclusion == "CANCELLED" && slices.ContainsFunc(f.Annotations, saysSo)
}

// HasTellingLog reports whether f is a job whose log may say why it failed.
func HasTellingLog(f *model.FailedCheck) bool {
	return f.State == model.CheckFailed && f.App == model.ActionsApp && f.JobID != "" && f.Conclusion != "STARTUP_FAILURE" && !wasCancelledForAnother(f)
}
