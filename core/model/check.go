package model

import (
	"cmp"
	"slices"

	"copilot-review-reader/core/text"
)

// CheckState is how a check stands.
type CheckState int

const (
	CheckFailed CheckState = iota // first, so that a check of which nothing is known has not passed
	CheckPassed
	CheckRunning
	CheckExpected      // it is required, and has not reported
	CheckNeedsApproval // a person must let it run, or act on it
)

// ActionsApp is the app that runs workflows.
const ActionsApp = "github-actions"

// Check is one run of a check, or a commit status.
type Check struct {
	Name            string
	App             string // the app's slug, or the login that set a commit status
	Workflow, Event string // only in Actions
	// WorkflowFile tells apart the checks of two workflows that have the same name. It is empty for all others.
	// WorkflowID is the same for every job, as another commit may have a namesake that this one lacks.
	WorkflowFile, WorkflowID string
	State                    CheckState
	Conclusion               string // such as TimedOut
	Description              string // a commit status's, or a run's title
	Link                     string
	IsRequired               bool
	StartedAt                string // ISO 8601; empty while a run is queued
	// NodeID and JobID name a run in GraphQL and in REST. Both are empty for a commit status, and for a
	// workflow that has no job.
	NodeID, JobID string
	// Attempt counts the runs of a job's workflow from 1. QueuedAt is when that attempt began, at the latest.
	Attempt  int
	QueuedAt string

	// BaseLink leads to a run on the base that failed in the same way. IsMendedOnBase is set if it has passed there since.
	BaseLink       string
	IsMendedOnBase bool
	// IsBranchesOwn is set if the base is known not to fail so. Without either, the two could not be compared.
	IsBranchesOwn bool
	// BaseFailedAt is when that run began.
	BaseFailedAt string
	// NotRun names the steps and jobs that were skipped or cancelled after such a failure, one on each line.
	NotRun string
	// StoppedIn names its step, if that has given up at the failure.
	StoppedIn string
	// IsCancelledByBase is set if it has that BaseLink only because such a failure of another job has cancelled it.
	IsCancelledByBase bool
	// IsDeclined is set if our side has said that no code can mend its failure on this head.
	IsDeclined bool
	// PassedOn is the newest earlier commit of the pull request on which a failed check passed, if that was looked for.
	PassedOn string
	// IsOfQueue is set if it ran on a group of the merge queue, and not on the head.
	IsOfQueue bool

	// Errors and Version are known only of a run on the head or on such a group.
	Errors ErrorHint
	// Version changes with a finished run's title, its times and the list of its annotations. It is "" if the run could change unseen.
	Version string
}

// Identity is the same for the runs of one check on any commit, whatever started them. The journal holds these.
func (c Check) Identity() string { return text.Digest(c.App, cmp.Or(c.WorkflowID, c.Workflow), c.Name) }

// LeftWorkUndone reports whether c's failure has kept anything else from running.
func (c Check) LeftWorkUndone() bool { return c.NotRun != "" || c.StoppedIn != "" }

// ChecksIn returns the checks that are in a state.
func ChecksIn(state CheckState, checks []Check) []Check {
	return slices.DeleteFunc(slices.Clone(checks), func(c Check) bool { return c.State != state })
}

// CheckReports is all that has been reported on a commit, with the runs that later ones have replaced. No State is set.
type CheckReports struct {
	Runs []CheckRun
	// Statuses are the commit statuses, whose Conclusion is their state.
	Statuses []Check
	Suites   []CheckSuite
}

// CheckRun is one run of a check. In a workflow, that is a job.
type CheckRun struct {
	Check
	Status      string
	CompletedAt string
	// Suite is what the run tells of the suite that holds it, which is all but how that stands.
	Suite CheckSuite
}

// CheckSuite is one run of a workflow, or the place where another app puts its runs. A rerun stays in its suite.
type CheckSuite struct {
	ID              string
	Workflow, Event string
	// File tells the workflow from others of its name. It is empty if that is not known.
	File                 string
	Attempt              int // counts from 1
	Status, Conclusion   string
	Link                 string
	CreatedAt, UpdatedAt string
	HasJobs              bool
}

// QueuedAt is when the suite's last attempt began, at the latest. GitHub has no time for a rerun.
func (s CheckSuite) QueuedAt() string {
	if s.Attempt == 1 {
		return s.CreatedAt
	}
	return max(s.CreatedAt, s.UpdatedAt)
}

// CommitReports is another commit than the head, with all that has been reported on it.
type CommitReports struct {
	ID string
	CheckReports
	// IsInHead is set if the head descends from it.
	IsInHead bool
}

// CommitChecks is such a commit, with the checks that count on it.
type CommitChecks struct {
	ID       string
	Checks   []Check
	IsInHead bool
}

// OwnJob is the job of Actions in which the caller runs. No variable of Actions has a job's name or its number.
type OwnJob struct {
	Run string `json:"run"` // GITHUB_RUN_ID
	// Key is GITHUB_JOB, the job's key in its workflow file. A matrix's jobs share it, and `name:` hides it.
	Key string `json:"key"`
}

// FailedCheck is a failed check, with what could be read about why it failed. If its State is another, only those of its
// annotations count that tell of a failure.
type FailedCheck struct {
	Check
	Untrusted   bool
	CompletedAt string
	Summary     string // Markdown
	Step        string // the first that did not pass
	// SkippedSteps are those after it that did not run.
	SkippedSteps []string
	Annotations  []Annotation
	Log          Log
	LogProblem   error // why a job's Log is empty
}

// Annotation is a check's remark on some lines of the commit. Its Title and Message are plain text.
type Annotation struct {
	Path           string
	Lines          text.Range
	Column         int
	Level          string
	Title, Message string
}

// IsOnJob reports whether a is about no file. Actions puts those on ".github", with a line of the log as their line.
func (a Annotation) IsOnJob() bool { return a.Path == "" || a.Path == ".github" }

// ErrorHint says whether a run has annotations that tell of a failure, before their messages have been read.
type ErrorHint int

const (
	HasNoErrors ErrorHint = iota
	// MayHaveErrors is for pages that were not read, and for an error on no file, which may only say that a step exited.
	MayHaveErrors
	HasErrors
)

// How a run has ended, or how a commit status stands. GitHub may add others, which count as failures.
const (
	Success        = "SUCCESS"
	Failure        = "FAILURE"
	Errored        = "ERROR"
	Neutral        = "NEUTRAL"
	Skipped        = "SKIPPED"
	Cancelled      = "CANCELLED"
	TimedOut       = "TIMED_OUT"
	StartupFailure = "STARTUP_FAILURE"
	ActionRequired = "ACTION_REQUIRED"
	Stale          = "STALE"
	Pending        = "PENDING"
	Expected       = "EXPECTED"
)

// The Status of a run or a suite. Any other is one of waiting for a runner.
const (
	RunCompleted  = "COMPLETED"
	RunWaiting    = "WAITING" // for a person
	RunDelayed    = "DELAYED" // by a timer, which GitHub calls WAITING too
	RunInProgress = "IN_PROGRESS"
)

// The Level of an annotation.
const (
	FailureLevel = "FAILURE"
	WarningLevel = "WARNING"
	NoticeLevel  = "NOTICE"
)
