package github

import (
	"cmp"
	"errors"

	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/ci/joblog"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
)

const (
	// maxLogs exceeds the 256 jobs of a full matrix, and their excerpts fit in a table of the cache.
	maxLogs = 300
	// logsAtOnce is one less than the host runs, so that another call's request need not wait for a download.
	logsAtOnce = 5
	// logsPerStore bounds what a call that is cancelled has fetched in vain.
	logsPerStore = 10
)

// logsTable has for each finished job the excerpt of its log and digests of its telling lines, or why it has no log.
var logsTable = host.TableSpec{Name: "logs", IsFromLogs: true}

// logEntry is what the cache knows of a finished job's log, which never changes: a rerun is another job.
type logEntry struct {
	Log        model.Log `json:"log"`
	HasExpired bool      `json:"hasExpired,omitempty"`
	IsTooLarge bool      `json:"isTooLarge,omitempty"`
	// WasNotFound is for the editor's refresh, which fetches no log. A read asks again, as a log can come late.
	WasNotFound bool `json:"wasNotFound,omitempty"`
}

func (r Failures) logRoute(f *model.FailedCheck) string {
	return r.Route() + "/actions/jobs/" + f.JobID + "/logs"
}

func (r Failures) logKey(f *model.FailedCheck) string { return r.Host + "/" + r.logRoute(f) }

// RecallLogs gives each job its Log or its LogProblem from the cache, and returns those that are worth a download.
func (r Failures) RecallLogs(jobs []*model.FailedCheck) (unread []*model.FailedCheck) {
	for i, f := range jobs {
		var entry logEntry
		switch {
		case i >= maxLogs:
			f.LogProblem = fault.TooManyLogs.Counting(maxLogs)
		case !r.table(logsTable).Get(r.logKey(f), &entry):
			f.LogProblem, unread = fault.LogSpared, append(unread, f)
		case entry.WasNotFound:
			f.LogProblem, unread = fault.LogNotFound, append(unread, f)
		case entry.HasExpired:
			f.LogProblem = fault.LogExpired
		case entry.IsTooLarge:
			f.LogProblem = fault.LogTooLarge
		default:
			f.Log = entry.Log
			if !compare.IsCurrent(f.Log.Evidence) {
				unread = append(unread, f)
			}
		}
	}
	return unread
}

// DownloadLogs gives each job its Log or its LogProblem. It fails for a log that another try might bring.
func (r Failures) DownloadLogs(jobs []*model.FailedCheck) note.List {
	var batch host.Batch
	var lockout error
	queue, fetched := jobs, 0
	r.client.Host.Each(min(logsAtOnce, len(queue)), func(int) {
		for len(queue) > 0 {
			f := queue[0]
			queue = queue[1:]
			if lockout != nil {
				f.LogProblem = lockout
				continue
			}
			if entry, isNews := r.downloadLog(f); isNews {
				batch.Put(r.table(logsTable), r.logKey(f), entry)
			} else if fault.IsLasting(f.LogProblem) {
				lockout = f.LogProblem
			}
			fetched++
			if fetched%logsPerStore == 0 {
				full := batch // the other tasks go on while this one waits for the host
				batch = host.Batch{}
				full.Store()
			}
		}
	})
	batch.Store()

	var unread note.LogsUnread
	for _, f := range jobs {
		if errors.As(f.LogProblem, new(*fault.GitHub)) {
			unread.Checks, unread.Why = append(unread.Checks, f.Check), cmp.Or(unread.Why, f.LogProblem)
		}
	}
	if unread.Why == nil {
		return nil
	}
	return note.List{unread}
}

// downloadLog fills in f, and reports whether there is an entry for the cache.
func (r Failures) downloadLog(f *model.FailedCheck) (entry logEntry, isNews bool) {
	var cutter *joblog.Cutter
	err := r.client.DownloadLog(r.logRoute(f), func() func(string) {
		cutter = joblog.NewCutter()
		return cutter.Write
	})
	isLost := err == fault.LogExpired || err == fault.LogTooLarge
	if isLost && f.Log.Text != "" { // an earlier release's excerpt outlives its log
		f.Log.Evidence = compare.Tally{}.Evidence()
		return logEntry{Log: f.Log}, true
	}
	f.LogProblem = err
	if err == nil {
		f.Log = cutter.Log()
	}
	if err == fault.LogNotFound {
		return logEntry{WasNotFound: true}, f.Log.Text == ""
	}
	return logEntry{Log: f.Log, HasExpired: err == fault.LogExpired, IsTooLarge: err == fault.LogTooLarge}, err == nil || isLost
}
