package present

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
)

// speaker words the reasons of one judgement.
type speaker struct {
	Caller
	brevity
	readiness.Facts
	// pull is empty if there is none.
	pull *readiness.Pull
	// isAtLimit is set when one of the reasons is RoundLimit.
	isAtLimit bool
	reasons   []readiness.Reason
}

// base is its name, which a stranger may have chosen.
func (s speaker) base() string { return cmp.Or(shownName(s.pull.Base, s.nameBytes), "the base") }

// plainBranch has nothing that a shell would read, as an agent will run the advice.
var plainBranch = regexp.MustCompile(`^\w[\w./-]*$`)

// howToPush names the remote and the branch, as a bare `git push` may go to neither.
func howToPush(to model.PushTarget) string {
	switch {
	case to.Remote == "":
		return ""
	case plainBranch.MatchString(to.Branch):
		return fmt.Sprintf(" with `git push %s HEAD:%s`", to.Remote, to.Branch)
	}
	return " to the pull request's branch on " + to.Remote
}

// fact says what stands in the way, and what anyone can do about it without a tool.
func (s speaker) fact(r readiness.Reason) string {
	switch r.Cause {
	case readiness.Unreadable:
		return s.Paragraph(s.Failures...)
	case readiness.NotKnown:
		var parts []string
		for _, part := range r.Parts {
			parts = append(parts, partNames[part])
		}
		return fmt.Sprintf("This was not read: %s. Try again.", strings.Join(parts, ", "))
	case readiness.NoPull:
		return fmt.Sprintf("The branch has no pull request. Open one%s.", s.advice(", or pass %s", s.input("pr")))
	case readiness.WasMerged, readiness.WasClosed:
		return fmt.Sprintf("The pull request is %s.", r.State)
	case readiness.Comments:
		older := r.Count - s.Facts.Comments.Value.Unanswered
		return agree(r.Count, "comment", "waits", "wait") + " for an answer" + when(older > 0, fmt.Sprintf(" (%d older)", older)) + "."
	case readiness.FixLost:
		return agree(r.Count, "comment", "was", "were") + " closed with a change that is gone from the branch. Put it back, or answer anew."
	case readiness.SignOff:
		return agree(r.Count, "waiver", "needs", "need") + " a person's sign-off" + s.either(", with `review-reader accept` in a terminal.", ", in the side bar.")
	case readiness.RoundLimit:
		return fmt.Sprintf("Bots and checks have found work after %d pushes, at least twice the budget of %d. A person must decide how to go on.",
			s.pull.Budget.Rounds, s.pull.Budget.MaxRounds)
	case readiness.AskAgain:
		return fmt.Sprintf("The changes that %s requested are answered and pushed. Ask them to review again.", s.list(loginsOf(r.Reviewers)))
	case readiness.CheckFailed:
		return counted(r.Count, "check") + " failed."
	case readiness.Conflict:
		return fmt.Sprintf("The branch conflicts with %s. %s", s.base(), s.mergeBase())
	case readiness.Behind:
		return fmt.Sprintf("The branch must be up to date with %s. %s", s.base(), s.mergeBase())
	case readiness.Uncommitted:
		return fmt.Sprintf("The pull request lacks the uncommitted changes to %s. Commit and push them%s, or undo them.", s.list(r.Names), howToPush(s.pull.Push))
	case readiness.Unpushed:
		return unpushed(r.Count) + ". Push" + cmp.Or(howToPush(s.pull.Push), " to the pull request's branch") + "."
	case readiness.RemoteAhead:
		return "The pull request has commits that this checkout lacks. Pull them first" +
			when(s.pull.Stack != nil, ", with `--ff-only`, as GitHub may have rebased the stack") + "."
	case readiness.ChecksRunning:
		return agree(r.Count, "check", "is", "are") + " running."
	case readiness.ChecksExpected:
		return fmt.Sprintf("Not started yet: %s.", s.list(r.Names))
	case readiness.PushUnseen:
		return "GitHub does not show the last push yet."
	case readiness.ReviewRunning:
		return s.runningReviews(r)
	case readiness.MergeUnknown:
		return "GitHub is still working out whether the branch can be merged."
	case readiness.AwaitingReply:
		return agree(r.Count, "answered comment", "stays", "stay") + " open until a person replies or resolves."
	case readiness.ChangesRequested:
		return s.changesRequested(r)
	case readiness.ApprovalRequired:
		return s.approvalRequired(r)
	case readiness.ReviewMissed:
		return missedReviews(r)
	case readiness.WorkflowApproval:
		return fmt.Sprintf("A maintainer must approve or act on: %s.", s.list(r.Names))
	case readiness.Draft:
		return "The pull request is a draft. Its author must mark it ready for review."
	case readiness.NeverReported:
		return fmt.Sprintf("Required checks have not reported: %s. A person must start them, or change the rule.", s.list(r.Names))
	}
	return s.gateFact(r)
}

func (s speaker) runningReviews(r readiness.Reason) string {
	var sentences []string
	for _, one := range r.Reviewers {
		isAsked := one.Signs.IsRequested || one.Signs.IsCommanded
		if isAsked && !one.Signs.AskedAt.IsZero() {
			sentences = append(sentences, fmt.Sprintf("%s was asked %s.", one.Name(), ago(s.Now.Sub(one.Signs.AskedAt))))
		} else {
			sentences = append(sentences, one.Name()+" is reviewing.")
		}
	}
	if r.Count > 0 {
		sentences = append(sentences, "A local review is running.")
	}
	return strings.Join(sentences, " ")
}

func missedReviews(r readiness.Reason) string {
	var missed []string
	for _, one := range r.Reviewers {
		missed = append(missed, fmt.Sprintf("%s (%s)", one.Name(), WhyMissed(one.Why)))
	}
	return fmt.Sprintf("No whole review came from %s.", strings.Join(missed, ", "))
}

// unpushed writes "2 commits are not pushed".
func unpushed(count int) string { return agree(count, "commit", "is", "are") + " not pushed" }

// agree writes "1 check is" or "2 checks are".
func agree(count int, noun, singular, plural string) string {
	if count == 1 {
		return counted(count, noun) + " " + singular
	}
	return counted(count, noun) + " " + plural
}

func ago(d time.Duration) string {
	if d < time.Minute {
		return "just now"
	}
	return age(d) + " ago"
}

var partNames = map[readiness.PartName]string{
	readiness.CommentsPart:       "the comments",
	readiness.PullPart:           "the pull request",
	readiness.StagePart:          "whether it is open",
	readiness.GatePart:           "whether it can be merged",
	readiness.ChecksPart:         "the checks",
	readiness.ReviewersPart:      "the reviewers",
	readiness.WaiversPart:        "what needs a sign-off",
	readiness.ClonePart:          "the checkout",
	readiness.ExpectedChecksPart: "which checks to expect",
}
