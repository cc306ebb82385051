package status

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/check"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/reviewer"
)

// Reason is one thing that stands between a pull request and its merge. Its JSON form is public.
type Reason struct {
	Code   string `json:"code"`
	Detail string `json:"detail"`

	state State
}

// judge collects reasons in the order of their states, of which the first is the verdict.
type judge struct {
	Facts
	brevity
	reasons []Reason
}

func (j *judge) add(applies bool, state State, code, format string, args ...any) {
	if applies {
		j.reasons = append(j.reasons, Reason{code, clip(fmt.Sprintf(format, args...), j.detailBytes), state})
	}
}

func (j *judge) run() {
	p := j.Pull
	isOver := p != nil && (p.State == "MERGED" || p.State == "CLOSED")
	j.add(len(j.Unreadable) > 0 && !isOver, Unknown, "unreadable", "%s", strings.Join(j.Unreadable, " "))
	switch {
	case p == nil:
		j.add(len(j.Unreadable) == 0, noPullRequest, string(noPullRequest), "The branch has no pull request. Open one, or pass `pr`.")
	case isOver:
		state := State(strings.ToLower(p.State))
		j.add(true, state, string(state), "The pull request is %s.", state)
	}
	j.add(j.Unanswered > 0, needsWork, "comments", "%s for an answer. Read them with %s and `unanswered`.",
		agree(j.Unanswered, "comment", "waits", "wait"), j.Door.Tool("reviewComments"))
	if p != nil && !isOver {
		j.work(p)
		j.waits(p)
		j.people(p)
	}
}

func (j *judge) work(p *Pull) {
	failed := check.In(check.Failed, p.Checks)
	j.add(len(failed) > 0, needsWork, "checkFailed", "%s failed. Read why with %s and `source` \"checks\".", notes.Count(len(failed), "check"), j.Door.Tool("reviewComments"))
	j.add(p.Mergeable == "CONFLICTING" || p.MergeState == "DIRTY", needsWork, "conflict", "The branch conflicts with its base. Merge the base into it, and push.")
	j.add(p.MergeState == "BEHIND", needsWork, "behind", "The base demands an up-to-date branch. Merge the base into it, and push.")
	j.add(len(j.Uncommitted) > 0, needsWork, "uncommitted", "Files with comments have uncommitted changes: %s. Commit and push them.", j.list(j.Uncommitted))
	j.add(j.Unpushed > 0, needsWork, "unpushed", "%s not pushed. Push the branch.", agree(j.Unpushed, "commit", "is", "are"))
	j.add(j.RemoteAhead, needsWork, "remoteAhead", "The pull request has commits that this checkout lacks. Pull them first.")
}

func (j *judge) waits(p *Pull) {
	running := check.In(check.Running, p.Checks)
	j.add(len(running) > 0, Waiting, "checksRunning", "%s running. Wait with `waitSeconds`.", agree(len(running), "check", "is", "are"))
	soon, _ := p.expected(j.Now)
	j.add(j.PushUnseen, Waiting, "checksExpected", "GitHub does not show the last push yet. Wait with `waitSeconds`.")
	j.add(len(soon) > 0 && !j.PushUnseen, Waiting, "checksExpected", "Not started yet: %s. Wait with `waitSeconds`.", j.list(soon))

	var reviews []string
	for _, r := range inState(reviewer.Running, p.Reviewers) {
		if r.Signs.AskedAt.IsZero() || !r.Signs.IsRequested && !r.Signs.IsCommanded {
			reviews = append(reviews, r.Name()+" is reviewing.")
		} else {
			reviews = append(reviews, fmt.Sprintf("%s was asked %s.", r.Name(), ago(j.Now.Sub(r.Signs.AskedAt))))
		}
	}
	if j.LocalReviewRunning {
		reviews = append(reviews, "A local review is running.")
	}
	j.add(len(reviews) > 0, Waiting, "reviewRunning", "%s Wait with `waitSeconds`.", strings.Join(reviews, " "))
	isKnown := p.MergeState != "UNKNOWN" && (p.Mergeable == "MERGEABLE" || p.Mergeable == "CONFLICTING")
	j.add(!isKnown && p.Mergeable != "", Waiting, "mergeUnknown", "GitHub is still working out whether the branch can be merged. Wait with `waitSeconds`.")
}

func (j *judge) people(p *Pull) {
	j.add(j.AwaitingReply > 0, needsPerson, "awaitingReply", "%s open until a person replies or resolves.", agree(j.AwaitingReply, "answered comment", "stays", "stay"))

	var objectors, missed []string
	for _, r := range p.Reviewers {
		if r.Signs.Verdict == comment.ChangesRequested {
			objectors = append(objectors, r.Login)
		}
		if r.State == reviewer.Missed {
			missed = append(missed, fmt.Sprintf("%s (%s)", r.Name(), r.Why))
		}
	}
	if len(objectors) == 0 && p.ReviewDecision == "CHANGES_REQUESTED" {
		objectors = []string{"a reviewer"}
	}
	j.add(len(objectors) > 0, needsPerson, "changesRequested", "Changes were requested by %s, who must review again.", j.list(objectors))
	j.add(p.ReviewDecision == "REVIEW_REQUIRED", needsPerson, "approvalRequired", "The base demands an approving review. Ask a person for one.")
	j.add(len(missed) > 0, needsPerson, "reviewMissed", "No whole review came from %s. Ask again with %s, or have a person do without it.",
		strings.Join(missed, ", "), j.Door.Tool("startReview"))
	held := namesOf(check.In(check.NeedsApproval, p.Checks))
	j.add(len(held) > 0, needsPerson, "workflowApproval", "A maintainer must approve or act on: %s.", j.list(held))
	j.add(p.IsDraft || p.MergeState == "DRAFT", needsPerson, "draft", "The pull request is a draft. Its author must mark it ready for review.")

	_, never := p.expected(j.Now)
	j.add(len(never) > 0, needsPerson, "blocked", "Required checks have not reported: %s. A person must start them, or change the rule.", j.list(never))
	// UNSTABLE only repeats what the checks say, but counts runs that a later one has replaced.
	isClear := slices.Contains([]string{"CLEAN", "HAS_HOOKS", "UNSTABLE", "DIRTY", "BEHIND", "DRAFT", "UNKNOWN", ""}, p.MergeState)
	j.add(!isClear && !slices.ContainsFunc(j.reasons, mayBlock), needsPerson, "blocked", "A rule of the base blocks the merge. A person must look at the pull request's page.")
}

// mayBlock reports whether a reason can be why GitHub says BLOCKED.
func mayBlock(r Reason) bool {
	return slices.Contains([]string{"checkFailed", "checksRunning", "checksExpected", "changesRequested", "approvalRequired", "workflowApproval", "draft", "blocked"}, r.Code)
}

func inState(state reviewer.State, reviewers []reviewer.Reviewer) []reviewer.Reviewer {
	return slices.DeleteFunc(slices.Clone(reviewers), func(r reviewer.Reviewer) bool { return r.State != state })
}

// agree writes "1 check is" or "2 checks are".
func agree(count int, noun, singular, plural string) string {
	if count == 1 {
		plural = singular
	}
	return notes.Count(count, noun) + " " + plural
}

func ago(d time.Duration) string {
	if d < time.Minute {
		return "just now"
	}
	return notes.Age(d) + " ago"
}
