package ci

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/model"
)

// job is a Run with its State. It need not be of Actions.
type job struct {
	model.CheckRun
	// in is nil if it is in no workflow, or if that is not known.
	in *workflowRun
	// isRerun is set if it may have been started long after its workflow.
	isRerun bool
}

func (j *job) isSkipped() bool   { return j.Conclusion == model.Skipped }
func (j *job) isCancelled() bool { return j.Conclusion == model.Cancelled }

// hasBegun is false for a job that was cancelled before its turn, which GitHub starts and ends at once.
func (j *job) hasBegun() bool {
	started, startErr := time.Parse(time.RFC3339, j.StartedAt)
	ended, endErr := time.Parse(time.RFC3339, j.CompletedAt)
	return startErr != nil || endErr != nil || ended.Sub(started) > time.Second
}

// startedAfter falls back on ids, as a rerun has no time while it is queued. Of equals, j is the later.
func (j *job) startedAfter(other *job) bool {
	if j.StartedAt != "" && other.StartedAt != "" && j.StartedAt != other.StartedAt {
		return j.StartedAt > other.StartedAt
	}
	return compareIDs(j.JobID, other.JobID) >= 0
}

// isRerunSince reports whether j was started again after the run r was created.
func (j *job) isRerunSince(r *workflowRun) bool {
	isQueued := j.StartedAt == "" && j.State == model.CheckRunning
	return j.isRerun && (isQueued || j.StartedAt > r.CreatedAt)
}

// counting returns the one that counts of two runs of a check.
func counting(a, b *job) *job {
	earlier, later := a, b
	if !b.startedAfter(a) {
		earlier, later = b, a
	}
	isOfOlderRun := later.in != nil && earlier.in != nil && earlier.in.isNewerThan(later.in)
	switch {
	case later.isSkipped() && !earlier.isSkipped() && (earlier.in != nil || earlier.State == model.CheckFailed):
		return earlier
	case earlier.isSkipped():
		return later
	// The older run was only slower. But if the newer run's job was cancelled, the older one's has taken its place.
	case isOfOlderRun && !later.isRerun && (later.isCancelled() || !earlier.isCancelled()):
		return earlier
	}
	return later
}

// countingAmong keeps one run of each check.
func countingAmong(jobs []*job) (kept []*job) {
	index := map[[5]string]int{}
	for _, j := range jobs {
		identity := [5]string{j.Name, j.App, j.Workflow, j.WorkflowFile, j.Event}
		if i, isKnown := index[identity]; isKnown {
			kept[i] = counting(kept[i], j)
		} else {
			index[identity] = len(kept)
			kept = append(kept, j)
		}
	}
	return kept
}

// GitHub expands a job's name only when the job starts.
var unexpanded = regexp.MustCompile(`\$\{\{|\bmatrix\.`)

// standsFor reports whether the skipped job j would have had that name. A job "test" becomes "test (linux)" in a
// matrix, and "test / unit" if it calls another workflow.
func (j *job) standsFor(name string) bool {
	if at := unexpanded.FindStringIndex(j.Name); at != nil {
		return strings.HasPrefix(name, j.Name[:at[0]])
	}
	rest, isPrefix := strings.CutPrefix(name, j.Name)
	return isPrefix && (rest == "" || strings.HasPrefix(rest, " (") || strings.HasPrefix(rest, " / "))
}

// standingJobs returns the jobs that nothing has replaced.
func (h history) standingJobs() []*job {
	jobs := slices.DeleteFunc(slices.Clone(h.jobs), isPlaceholder)
	return slices.DeleteFunc(countingAmong(jobs), isReplaced)
}

// isPlaceholder reports whether j only shows that its run was cancelled early, and the work has been taken up again.
// Such a run cancels even the jobs that it would have skipped.
func isPlaceholder(j *job) bool {
	if j.in == nil || !j.isCancelled() {
		return false
	}
	wasRerun := unexpanded.MatchString(j.Name) && j.in.Conclusion == model.Success
	next := j.in.successor
	return wasRerun || next != nil && !j.hasBegun() && !j.isRerunSince(next) && next.takesOver(j.in)
}

// isReplaced judges the run that counts of its check by the newest run of its workflow. If that has a job of this
// name and event, the two have been compared already.
func isReplaced(j *job) bool {
	if j.in == nil || j.in.successor == nil {
		return false
	}
	next := j.in.successor
	wasCompared := next.Event == j.Event && next.worked[j.Name]
	return !wasCompared && !j.isRerunSince(next) && !next.skips(j)
}
