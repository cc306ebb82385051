package github

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/joblog"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rawjson"
)

const (
	logsTable = "logs"
	// maxLogs exceeds the 256 jobs of a full matrix, and their excerpts fit in a table of the cache.
	maxLogs = 300
	// logsAtOnce is one less than the host runs, so that another call's request need not wait for a download.
	logsAtOnce = 5
	// logsPerStore bounds what a call that is cancelled has fetched in vain.
	logsPerStore = 10

	// A new gh prints no colour codes without this flag, and an old one does not know it.
	escapesFlag     = "--allow-escape-sequences"
	lacksEscapesKey = "ghLacksEscapesFlag"
)

// absence is why there is no log to be had, where trying again would not help now.
type absence string

func (a absence) Error() string { return string(a) }

const (
	logExpired  absence = "it has expired; run the job again for a new one"
	logNotFound absence = "GitHub has none, as when a job never started, has only just ended, or its log was deleted; see the page at `link`"
	logTooLarge absence = "it is larger than the limit of 256 MiB; download it from the page at `link`"
)

// logEntry is what the cache knows of a finished job's log, which never changes: a rerun is another job.
type logEntry struct {
	Log     check.Log `json:"log"`
	Absence absence   `json:"absence,omitempty"`
}

// readLogs gives each job its Log or its LogProblem.
func (p *Pull) readLogs(jobs []*check.Failure, sparesLogs bool, n *notes.Notes) {
	table := p.Repository.Cache(logsTable)
	keyOf := func(f *check.Failure) string { return p.Host + "/" + p.logEndpoint(f) }
	var unread []*check.Failure
	for i, f := range jobs {
		var entry logEntry
		switch {
		case i >= maxLogs:
			f.LogProblem = absence(fmt.Sprintf("only the logs of the first %d failed jobs are read; see the page at `link`", maxLogs))
		case !table.Get(keyOf(f), &entry):
			unread = append(unread, f)
		case entry.Absence != "":
			f.LogProblem = entry.Absence
		default:
			f.Log = entry.Log
		}
	}

	if sparesLogs {
		for _, f := range unread {
			f.LogProblem = check.ErrLogSpared
		}
		return
	}

	var batch host.Batch
	var lockout error
	fetched := 0
	p.client.host.Each(min(logsAtOnce, len(unread)), func(int) {
		for len(unread) > 0 {
			f := unread[0]
			if unread, f.LogProblem = unread[1:], lockout; lockout != nil {
				continue
			}
			switch f.Log, f.LogProblem = p.client.readLog(p.logEndpoint(f)); {
			case f.LogProblem == nil:
				batch.Put(table, keyOf(f), logEntry{Log: f.Log})
			case f.LogProblem == logExpired || f.LogProblem == logTooLarge:
				batch.Put(table, keyOf(f), logEntry{Absence: f.LogProblem.(absence)})
			case IsLasting(f.LogProblem):
				lockout = f.LogProblem
			}
			if fetched++; fetched%logsPerStore == 0 {
				full := batch // the other tasks go on while this one waits for the host
				batch = host.Batch{}
				full.Store()
			}
		}
	})
	batch.Store()
	reportUnreadLogs(jobs, n)
}

func (p *Pull) logEndpoint(f *check.Failure) string {
	return fmt.Sprintf("repos/%s/%s/actions/jobs/%s/logs", p.Owner, p.Name, f.JobID)
}

func reportUnreadLogs(jobs []*check.Failure, n *notes.Notes) {
	var unread []check.Check
	var first error
	for _, f := range jobs {
		if f.LogProblem == nil || errors.As(f.LogProblem, new(absence)) {
			continue
		}
		if unread = append(unread, f.Check); first == nil {
			first = f.LogProblem
		}
	}
	if first != nil {
		n.Fail("The log could not be read for %s: %v.", check.Names(unread), first)
	}
}

// readLog tries the flag first, because an old gh refuses it before it has asked GitHub for anything.
func (c *client) readLog(endpoint string) (check.Log, error) {
	var lacksFlag bool
	c.host.Memory.Recall(lacksEscapesKey, &lacksFlag)
	d := c.download(endpoint, lacksFlag)
	if d.out.ExitCode != 0 && strings.Contains(d.out.Stderr, escapesFlag) { // it is unknown, or needed since an upgrade
		c.host.Memory.Remember(lacksEscapesKey, !lacksFlag)
		d = c.download(endpoint, !lacksFlag)
	}
	if err := d.problem(c); err != nil {
		return check.Log{}, err
	}
	return check.CutLog(d.cutter), nil
}

// download is one run of gh for a log.
type download struct {
	response
	cutter *joblog.Cutter
	out    host.Output
	err    error
}

func (c *client) download(endpoint string, lacksFlag bool) download {
	args := []string{"api", endpoint, "--hostname", c.hostname, "--include"}
	if !lacksFlag {
		args = append(args, escapesFlag)
	}
	d := download{cutter: joblog.NewCutter()}
	d.out, d.err = c.host.GhInPieces(host.Command{Dir: c.dir, Args: args}, func(piece string) {
		if d.headers == nil {
			if d.response, piece = splitResponse(piece); d.status/100 != 2 {
				d.body, _ = rawjson.Parse(piece) // the storage's errors are XML, and then the status must do
			}
		}
		d.cutter.Write(piece)
	})
	d.now = c.now
	return d
}

// signature is the part of a link to the storage that grants access. gh quotes the link when it cannot connect.
var signature = regexp.MustCompile(`\?[^\s"]+`)

func (d download) problem(c *client) error {
	switch {
	case host.Is(d.err, host.TooLarge):
		return logTooLarge
	case d.status == 410:
		return logExpired
	case d.status == 404:
		return logNotFound
	case d.err != nil || d.status == 0 || d.status/100 == 2 && d.out.ExitCode != 0: // a download that broke off lacks the error at its end
		d.out.Stderr = signature.ReplaceAllString(d.out.Stderr, "")
		return processProblem(c.login, d.out, d.err)
	case d.status/100 == 2:
		return nil
	}
	failure := d.httpProblem(c.login)
	if d.status == 403 && !failure.lasting {
		return refusal("GitHub refused it (%s); a fine-grained or an app's token needs read access to Actions, and any other the `repo` scope",
			notes.Quote("HTTP 403 "+d.body.Get("message").Str))
	}
	return failure
}
