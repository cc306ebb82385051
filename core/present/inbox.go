package present

import (
	"cmp"
	"fmt"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/rules/moves"
	"copilot-review-reader/core/rules/readiness"
)

// InboxRow is one pull request in the answer of #reviewInbox. Its JSON form is public.
type InboxRow struct {
	Repository string `json:"repository"`
	Number     int    `json:"number"`
	Title      string `json:"title"`
	Link       string `json:"link"`
	Branch     string `json:"branch"`
	// Role is "author" or "reviewer", and Move is "you" or "others".
	Role    string          `json:"role"`
	State   readiness.State `json:"state"`
	Reasons []string        `json:"reasons"`
	Move    string          `json:"move"`
	// Why says in a few words what the move is, or whom it waits for.
	Why       string     `json:"why"`
	Below     []int      `json:"below,omitempty"`
	Worktree  string     `json:"worktree,omitempty"`
	Following *Following `json:"following,omitempty"`
	// IsNews marks the rows that have ended a wait.
	IsNews bool `json:"news,omitempty"`
}

const (
	yourMove        = "you"
	othersMove      = "others"
	longestRowTitle = 120
)

// InboxRows words rows, of which some may be news.
func (c Caller) InboxRows(rows []moves.Row, news []model.Ref) []InboxRow {
	all := []InboxRow{}
	for _, r := range rows {
		row := InboxRow{
			Repository: r.Path(), Number: r.Number, Title: shownName(r.Title, longestRowTitle), Link: r.Link(), Branch: shownName(r.Branch, longestBranch),
			Role: "reviewer", State: r.State, Reasons: []string{}, Move: othersMove, Why: whyOf(r), Worktree: r.Worktree, IsNews: slices.Contains(news, r.Ref),
		}
		if r.IsOwn {
			row.Role = "author"
		}
		if r.IsYours() {
			row.Move = yourMove
		}
		for _, reason := range r.Reasons {
			if !slices.Contains(row.Reasons, reason.Code) {
				row.Reasons = append(row.Reasons, reason.Code)
			}
		}
		if p := r.Facts.Pull; p != nil {
			row.Below, row.Following = p.Below(), followingOf(p.Budget)
		}
		all = append(all, row)
	}
	return all
}

// CutInbox keeps the first rows that fit into room bytes, and any that is news before the others.
func CutInbox(rows []InboxRow, limits Limits, room int) (kept []InboxRow, n note.List) {
	isKept := make([]bool, len(rows))
	for _, isNews := range []bool{true, false} {
		for i, row := range rows {
			if row.IsNews == isNews {
				room -= limits.Size(row)
				isKept[i] = room >= 0 || i == 0 && len(rows) == 1
			}
		}
	}
	kept = []InboxRow{}
	var left note.InboxShortened
	for i, row := range rows {
		switch {
		case isKept[i]:
			kept = append(kept, row)
		case row.Move == yourMove:
			left.Yours++
		default:
			left.Others++
		}
	}
	if len(kept) < len(rows) {
		n.Add(left)
	}
	return kept, n
}

// InboxProgress is said during a wait.
func InboxProgress(rows []moves.Row) string {
	return fmt.Sprintf("Waiting for news on %s.", counted(len(rows), "pull request"))
}

var callWords = map[moves.Call]string{moves.Asked: "your review is requested", moves.Pushed: "pushed since your review", moves.Answered: "the author has answered you"}

func whyOf(r moves.Row) string {
	const most = 2
	var parts []string
	for _, call := range r.Calls() {
		parts = append(parts, callWords[call])
	}
	reasons := r.Reasons
	switch {
	case r.State == readiness.Unknown:
		return joinSome(append(parts, "could not be read")...)
	case len(parts) > 0:
		return joinSome(parts...)
	case r.State == readiness.Ready:
		return "ready to merge"
	case !r.IsOwn && r.State == readiness.NeedsWork:
		return "waits for the author"
	case r.IsYours():
		reasons = r.OwnReasons()
	}
	for _, reason := range reasons {
		if words := inBrief(reason, r.Facts.Pull); !slices.Contains(parts, words) {
			parts = append(parts, words)
		}
	}
	return joinSome(parts[:min(len(parts), most)]...) + when(len(parts) > most, fmt.Sprintf(" and %d more", len(parts)-most))
}

var briefWords = map[string]string{
	readiness.Conflict.Code:         "conflicts with its base",
	readiness.Behind.Code:           "behind its base",
	readiness.Uncommitted.Code:      "changes not committed",
	readiness.Unpushed.Code:         "commits not pushed",
	readiness.RemoteAhead.Code:      "commits to pull",
	readiness.AskAgain.Code:         "ask for another review",
	readiness.ChecksRunning.Code:    "checks are running",
	readiness.ChecksExpected.Code:   "checks have not started",
	readiness.ReviewRunning.Code:    "a review is running",
	readiness.MergeUnknown.Code:     "GitHub is checking the merge",
	readiness.AwaitingReply.Code:    "waits for a reply",
	readiness.ReviewMissed.Code:     "a bot's review is missing",
	readiness.WorkflowApproval.Code: "waits for a maintainer",
	readiness.Draft.Code:            "draft",
	readiness.Blocked.Code:          "blocked by a rule",
}

// inBrief is a reason in a few words.
func inBrief(r readiness.Reason, p *readiness.Pull) string {
	names := brevity{items: 2, nameBytes: 40}.list(loginsOf(r.Reviewers))
	switch r.Cause {
	case readiness.Comments:
		return counted(r.Count, "comment") + " to answer"
	case readiness.CheckFailed:
		return counted(r.Count, "check") + " failed"
	case readiness.ChangesRequested:
		if len(r.Reviewers) > 0 && !slices.ContainsFunc(r.Reviewers, isNotAsked) {
			return "waits for " + names
		}
		return "changes requested"
	case readiness.ApprovalRequired:
		if who := cmp.Or(names, when(p.AwaitsTeam, "a team")); who != "" {
			return "waits for " + who
		}
		return "needs an approval, and nobody is asked"
	}
	return cmp.Or(briefWords[r.Code], headlines[r.Code])
}
