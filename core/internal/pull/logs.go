package pull

import (
	"cmp"
	"errors"
	"fmt"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/ci/compare"
	"copilot-review-reader/core/ci/joblog"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/github/gh"
)

const (
	logsTable = "logs"
	// maxLogs exceeds the 256 jobs of a full matrix, and their excerpts fit in a table of the cache.
	maxLogs = 300
	// logsAtOnce is one less than the host runs, so that another call's request need not wait for a download.
	logsAtOnce = 5
	// logsPerStore bounds what a call that is cancelled has fetched in vain.
	logsPerStore = 10
)

// absence is why there is no log to be had, where trying again would not help now.
type absence string

func (a absence) Error() string { return string(a) }

var absences = map[error]absence{
	gh.ErrGone:     "it has expired; run the job again for a new one",
	gh.ErrNotFound: "GitHub has none, as when a job never started, has only just ended, or its log was deleted; see the job's page",
	gh.ErrTooLarge: "it is larger than the limit of 256 MiB; download it from the job's page",
}

// logEntry is what the cache knows of a finished job's log, which never changes: a rerun is another job.
type logEntry struct {
	Log     model.Log `json:"log"`
	Absence absence   `json:"absence,omitempty"`
	// WasNotFound is for the editor's refresh, which fetches no log. A read asks again, as a log can come late.
	WasNotFound bool `json:"wasNotFound,omitempty"`
}

func (p *Pull) logRoute(f *model.FailedCheck) string {
	return gh.Route(p.Repo) + "/actions/jobs/" + f.JobID + "/logs"
}

func (p *Pull) logKey(f *model.FailedCheck) string { return p.Host + "/" + p.logRoute(f) }

// readLogs gives each job its Log or its LogProblem.
func (p *Pull) readLogs(jobs []*model.FailedCheck, sparesLogs bool) (n notes.Notes) {
	var unread []*model.FailedCheck
	for i, f := range jobs {
		var entry logEntry
		switch {
		case i >= maxLogs:
			f.LogProblem = absence(fmt.Sprintf("only the logs of the first %d failed jobs are read; see the job's page", maxLogs))
		case !p.Repository.Cache(logsTable).Get(p.logKey(f), &entry):
			f.LogProblem = ci.ErrLogSpared
			unread = append(unread, f)
		case entry.WasNotFound:
			f.LogProblem = absences[gh.ErrNotFound]
			unread = append(unread, f)
		case entry.Absence != "":
			f.LogProblem = entry.Absence
		default:
			f.Log = entry.Log
			if !sparesLogs && !compare.IsCurrent(f.Log.Evidence) {
				unread = append(unread, f)
			}
		}
	}
	if sparesLogs {
		return n
	}
	p.downloadLogs(unread)

	var failed []model.Check
	var first error
	for _, f := range unread {
		if f.LogProblem != nil && !errors.As(f.LogProblem, new(absence)) {
			failed = append(failed, f.Check)
			first = cmp.Or(first, f.LogProblem)
		}
	}
	if first != nil {
		n.Fail("The log could not be read for %s: %v.", ci.Names(failed), first)
	}
	return n
}

func (p *Pull) downloadLogs(queue []*model.FailedCheck) {
	var batch host.Batch
	var lockout error
	fetched := 0
	p.client.Host.Each(min(logsAtOnce, len(queue)), func(int) {
		for len(queue) > 0 {
			f := queue[0]
			queue = queue[1:]
			if lockout != nil {
				f.LogProblem = lockout
				continue
			}
			if entry, isNews := p.downloadLog(f); isNews {
				batch.Put(p.Repository.Cache(logsTable), p.logKey(f), entry)
			} else if gh.IsLasting(f.LogProblem) {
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
}

// downloadLog fills in f, and reports whether there is an entry for the cache.
func (p *Pull) downloadLog(f *model.FailedCheck) (entry logEntry, isNews bool) {
	var cutter *joblog.Cutter
	err := p.client.DownloadLog(p.logRoute(f), func() func(string) {
		cutter = joblog.NewCutter()
		return cutter.Write
	})
	isLost := err == gh.ErrGone || err == gh.ErrTooLarge
	if isLost && f.Log.Text != "" { // an earlier release's excerpt outlives its log
		f.Log.Evidence = compare.Tally{}.Evidence()
		return logEntry{Log: f.Log}, true
	}
	f.LogProblem = err
	if err == nil {
		f.Log = cutter.Log()
	} else if absences[err] != "" {
		f.LogProblem = absences[err]
	}
	if err == gh.ErrNotFound {
		return logEntry{WasNotFound: true}, f.Log.Text == ""
	}
	return logEntry{Log: f.Log, Absence: absences[err]}, err == nil || isLost
}
