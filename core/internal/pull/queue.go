package pull

import (
	"slices"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/source/github/gh"
)

// queueSelection asks for the events only of a server that has a queue, as another would not know their names.
func queueSelection(d *gh.Document, ref model.Ref) string {
	entry := d.OptionalObject("PullRequest", "mergeQueueEntry", gh.Fields("position enqueuedAt"))
	if entry == "" {
		return ""
	}
	const removal = "... on RemovedFromMergeQueueEvent{createdAt reason beforeCommit{oid parents(first:3){nodes{oid}}}}"
	const events = "timelineItems(last:1,itemTypes:[REMOVED_FROM_MERGE_QUEUE_EVENT,HEAD_REF_FORCE_PUSHED_EVENT]){nodes{" + removal + "}}"
	return "queue:" + d.InPull(ref, entry+" "+events)
}

// parseQueue finds no removal after a force push, as only the later of the two events is asked for.
func parseQueue(first gh.Result) (q model.Queue, err error) {
	pull := first.Data.Get("queue.pullRequest")
	if entry := pull.Get("mergeQueueEntry"); entry.IsObject() {
		q.Entry = &model.QueueEntry{Position: int(entry.Get("position").Int()), Since: entry.Get("enqueuedAt").Time()}
	}
	if event := pull.Get("timelineItems.nodes.0"); event.Get("createdAt").Exists() {
		q.Removal = &model.QueueRemoval{At: event.Get("createdAt").Time(), Reason: event.Get("reason").Str, Group: commitOf(event.Get("beforeCommit"))}
		for _, parent := range event.Get("beforeCommit.parents.nodes").Array() {
			q.Removal.GroupParents = append(q.Removal.GroupParents, commitOf(parent))
		}
	}
	if failure := first.ProblemWith("queue"); failure != nil {
		return q, failure
	}
	return q, nil
}

// Queue returns the pull request's place in the merge queue, with a Removal only if that threw the present head out.
func (p *Pull) Queue() (model.Queue, error) {
	head := readiness.QueuedHead{Commit: p.Head, CommittedAt: p.Discussion.HeadAt}
	head.HasRequiredRun = slices.ContainsFunc(p.Checks.Runs, func(r model.CheckRun) bool { return r.IsRequired })
	for _, suite := range p.Checks.Suites {
		at, err := time.Parse(time.RFC3339, suite.CreatedAt)
		if err == nil && (head.FirstSeenAt.IsZero() || at.Before(head.FirstSeenAt)) {
			head.FirstSeenAt = at
		}
	}
	return readiness.QueueFor(p.Checks.queue, head, p.client.Now), p.Checks.queueErr
}

// GroupFailures returns the checks that failed on a commit of the merge queue.
func (p *Pull) GroupFailures(group string) ([]model.Check, error) {
	checks := p.readChecksOf(group, p.askChecksOf(group))
	failed := model.ChecksIn(model.CheckFailed, ci.Current(checks.CheckReports))
	for i := range failed {
		failed[i].IsOfQueue = true
	}
	return failed, checks.Err
}
