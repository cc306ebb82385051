package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

// This file words the reasons that come from the base: its failures, its queue, its stack and its rules.

func (s speaker) gateFact(r readiness.Reason) string {
	switch r.Cause {
	case readiness.BaseMended:
		return fmt.Sprintf("%s These failures came from %s, where they now pass, so a rerun would not help: %s.", s.mergeBase(), s.base(), s.list(r.Names))
	case readiness.BaseBroken:
		undone := s.soNotRun(s.pull.FailuresOfBase()...)
		return fmt.Sprintf("Required checks fail in the same way on %s, so a person must mend them there: %s.", s.base(), s.list(r.Names)) +
			when(undone != "", " They failed early"+undone+".")
	case readiness.LowerRunning:
		return fmt.Sprintf("Lower in the stack, checks are running on %s.", s.list(numbered(r.Numbers)))
	case readiness.HeldForBelow:
		below := cmp.Or(s.list(numbered(s.pull.Below())), "the pull request below")
		return fmt.Sprintf("A person must merge %s first. Until then this goes on running: %s.", below, s.list(r.Names))
	case readiness.SyncNeeded:
		return "GitHub has rebased the stack, so this checkout has its old commits. Leave them as they are: a person must run `gh stack sync`."
	case readiness.QueueFailed:
		return s.queueFailed(s.pull.Queue.Removal)
	case readiness.InMergeQueue:
		return fmt.Sprintf("The pull request is in the merge queue of %s, at position %d.", s.base(), s.pull.Queue.Entry.Position)
	case readiness.QueueStalled:
		return "The pull request has been in the merge queue for over six hours. A person must look at the queue."
	case readiness.MergeStalled:
		return "For over six hours GitHub has not worked out whether the branch can be merged. A person must look at the pull request's page."
	case readiness.Stalled:
		return fmt.Sprintf("No result after six hours: %s. A person must restart or remove what is stuck.", s.described(r.Checks))
	case readiness.StackBelow:
		return fmt.Sprintf("Lower in the stack, %s cannot merge, and must first.", s.list(numbered(r.Numbers)))
	case readiness.RebaseNeeded:
		return fmt.Sprintf("The stack must be rebased. Do not merge %s in: a person must run `gh stack rebase`, which force-pushes.", s.base())
	}
	return s.blocked(r)
}

// mergeBase fetches first, as the clone's copy of the base is most often too old to show what GitHub sees.
func (s speaker) mergeBase() string {
	return fmt.Sprintf("Fetch %s, merge what you fetched into the branch, and push%s.", s.base(), howToPush(s.pull.Push))
}

// numbered writes pull requests as "#7".
func numbered(numbers []int) (names []string) {
	for _, number := range numbers {
		names = append(names, fmt.Sprint("#", number))
	}
	return names
}

func (s speaker) thrownOut(r *model.QueueRemoval) string {
	return fmt.Sprintf("The merge queue threw this commit out (%s).", cmp.Or(line(r.Reason, s.nameBytes), "it gave no reason"))
}

func (s speaker) queueFailed(r *model.QueueRemoval) string {
	fact := s.thrownOut(r)
	if r.IsConflict() && s.pull.Stack == nil {
		return fact + " " + s.mergeBase()
	}
	return fact + " Push a fix" + howToPush(s.pull.Push) + ", or have a person queue it again."
}

func (s speaker) described(checks []model.Check) string {
	var names []string
	for _, c := range checks {
		name := shownName(c.Name, s.nameBytes)
		if description := line(c.Description, s.nameBytes); description != "" {
			name += " (" + description + ")"
		}
		names = append(names, name)
	}
	s.nameBytes = 2*s.nameBytes + len(" ()")
	return s.list(names)
}

func loginsOf(reviewers []turns.Reviewer) (logins []string) {
	for _, r := range reviewers {
		logins = append(logins, r.Login)
	}
	return logins
}

// people lists reviewers, with the user first and as "you".
func (s speaker) people(reviewers []turns.Reviewer) string {
	logins := loginsOf(reviewers)
	if others := slices.DeleteFunc(slices.Clone(logins), s.isViewer); len(others) < len(logins) {
		logins = append([]string{"you"}, others...)
	}
	return s.list(logins)
}

func (s speaker) isViewer(login string) bool { return strings.EqualFold(login, s.pull.Viewer) }

func (s speaker) changesRequested(r readiness.Reason) string {
	fact := fmt.Sprintf("Changes were requested by %s, who must review again.", cmp.Or(s.people(r.Reviewers), "a reviewer"))
	notAsked := slices.DeleteFunc(slices.Clone(r.Reviewers), func(one turns.Reviewer) bool { return !isNotAsked(one) })
	switch {
	case len(notAsked) > 0:
		return fmt.Sprintf("%s Not asked to yet: %s.", fact, s.people(notAsked))
	case slices.ContainsFunc(loginsOf(r.Reviewers), s.isViewer):
		return fact + " You have been asked to."
	case len(r.Reviewers) > 0:
		return fact + " They have been asked to."
	}
	return fact
}

func (s speaker) approvalRequired(r readiness.Reason) string {
	fact := fmt.Sprintf("A merge into %s needs an approving review.", s.base())
	if len(r.Breaches) > 0 {
		fact = s.breached(r)
	} else if len(r.Names) > 0 {
		fact = fmt.Sprintf("GitHub does not count the approval of %s. The likely cause is that a merge into %s needs approval of the last push "+
			"by someone other than who pushed it.", s.list(r.Names), s.base())
	}
	switch {
	case len(r.Reviewers) > 0:
		return fmt.Sprintf("%s Asked already: %s.", fact, s.people(r.Reviewers))
	case s.pull.AwaitsTeam:
		return fact + " A team has been asked."
	}
	return fact + when(len(r.Names) == 0, " Nobody has been asked yet.")
}

func (s speaker) blocked(r readiness.Reason) string {
	if len(r.Breaches) > 0 {
		return s.breached(r)
	}
	fact := fmt.Sprintf("A rule of %s blocks the merge", s.base())
	if r.Count > 0 {
		fact += ", perhaps because " + agree(r.Count, "thread", "is", "are") + " not resolved"
	}
	fact += ". A person must look at the pull request's page."
	var names []string
	for _, rule := range readiness.BlockingRules(s.pull.Rules) {
		names = append(names, line(strings.ToLower(strings.ReplaceAll(string(rule), "_", " ")), s.nameBytes))
	}
	if len(names) > 0 {
		fact += " In force: " + strings.Join(names, ", ") + "."
	}
	return fact
}

func (s speaker) breached(r readiness.Reason) string {
	var demands []string
	for _, b := range r.Breaches {
		demands = append(demands, s.demand(b, r.Count))
	}
	return fmt.Sprintf("A merge into %s needs %s.", s.base(), strings.Join(demands, ", and "))
}

func (s speaker) demand(b readiness.Breach, openThreads int) string {
	switch b.Rule {
	case model.SignaturesRule:
		var commits []string
		for _, commit := range b.Names {
			commits = append(commits, fmt.Sprintf("%.7s", commit))
		}
		return "signed commits (no valid signature on " + s.list(commits) + ")"
	case model.CodeOwnersRule:
		return "a code owner's approval"
	case model.LastPushApprovalRule:
		return "approval of the last push by someone else"
	case model.DeploymentsRule:
		return "a successful deployment to " + s.list(b.Names)
	case model.CodeScanningRule:
		return "clean results from code scanning"
	}
	return "all threads to be resolved (" + agree(openThreads, "thread", "is", "are") + " open)"
}
