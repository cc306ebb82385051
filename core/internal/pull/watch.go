package pull

import (
	"github.com/tidwall/gjson"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// Watch is a pull request, and how it stood when it was read. One with 500 checks takes many requests to read, too many
// to repeat all through a wait.
type Watch struct {
	Ref         model.Ref `json:"ref"`
	Root        string    `json:"root"`
	Fingerprint string    `json:"fingerprint"`
	// Unawaited counts what was under way and is not waited for, such as a stalled check or the caller's own job.
	// IsBusy says whether anything else was.
	Unawaited int  `json:"unawaited"`
	IsBusy    bool `json:"isBusy"`
}

// watchSelection changes when anything does that could end a wait.
func watchSelection(d *gh.Document, ref model.Ref) string {
	rollup := d.OptionalObject("Commit", "statusCheckRollup", func(d *gh.Document) string {
		counts := func(field string) string {
			return d.ExtraObject("StatusCheckRollupContextConnection", field, gh.Fields("state count"))
		}
		return "state contexts{__typename " + counts("checkRunCountsByState") + " " + counts("statusContextCountsByState") + "}"
	})
	run := func(d *gh.Document) string { return "url " + d.Optional("WorkflowRun", "event") }
	suites := "checkSuites(last:100){nodes{status " + d.OptionalObject("CheckSuite", "workflowRun", run) + "}}"
	const reactions = "reactions(last:1){totalCount nodes{content}}" // the count stays when 👍 takes the place of 👀
	return "pulse:" + d.InPull(ref, "state headRefOid updatedAt "+d.Optional("PullRequest", mergeFields...)+
		" baseRefOid baseRef{target{oid}} "+d.OptionalObject("PullRequest", "mergeQueueEntry", gh.Fields("state"))+
		" reviews{totalCount} reviewRequests{totalCount} "+reactions+
		" comments(last:30){totalCount nodes{updatedAt lastEditedAt "+reactions+"}}"+
		" reviewThreads(last:100){totalCount nodes{isResolved comments{totalCount}}}"+
		" commits(last:1){nodes{commit{oid "+rollup+" "+suites+"}}}")
}

func watchedIn(r gh.Result) (node gjson.Result, isRead bool) {
	return r.Data.Get("pulse.pullRequest"), r.ProblemWith("pulse") == nil
}

func (p *Pull) watchOf(r gh.Result) *Watch {
	node, isRead := watchedIn(r)
	if !isRead {
		return nil
	}
	w, underWay := &Watch{Ref: p.Ref, Root: p.Repository.Root, Fingerprint: fingerprintOf(node)}, underWayIn(node)
	if p.Checks != nil {
		w.Unawaited = max(underWay-ci.Awaited(p.Checks.CheckReports, p.client.Now), 0)
	}
	w.IsBusy = underWay > w.Unawaited
	return w
}

// IsSteady reports, in one request, whether the pull request is as it was.
func (w Watch) IsSteady(f *find.Finder) bool {
	repository := f.Workspace.RepositoryOf(w.Root)
	if repository == nil {
		return false
	}
	r := f.Client(repository, w.Ref.Host).Query("Pulse", func(d *gh.Document) string { return watchSelection(d, w.Ref) })
	node, isRead := watchedIn(r)
	isBusy := underWayIn(node) > w.Unawaited
	return isRead && fingerprintOf(node) == w.Fingerprint && isBusy == w.IsBusy
}
