package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
)

// Row is a line in the editor's view of the review. All of it is plain text, and Icon is one of VS Code's.
type Row struct {
	Icon   string `json:"icon"`
	Label  string `json:"label"`
	Detail string `json:"detail,omitempty"`
}

// Outline is what that view says of one pull request, or of a window that has none. Its own Row is the state.
type Outline struct {
	Row
	Link string `json:"link,omitempty"`
	// Rows has the reasons that no group shows, and what else is worth knowing.
	Rows      []Row `json:"rows"`
	Reviewers []Row `json:"reviewers"`
}

// toldByGroups are the reasons that only count what the view lists.
var toldByGroups = []string{readiness.Comments.Code, readiness.SignOff.Code, readiness.CheckFailed.Code, readiness.AwaitingReply.Code}

// OutlineOf words j, of which r is the report. findings has their number in each round with bots.
// What could not be read is left out, as a row would cut off the cure.
func OutlineOf(j readiness.Judgement, r Status, findings []int) Outline {
	look := lookOf(r)
	state := Row{Icon: look.icon, Label: strings.ToUpper(look.words[:1]) + look.words[1:]}
	o := Outline{Row: state, Rows: []Row{}, Reviewers: []Row{}}
	if r.Pull == nil {
		return o
	}
	o.Detail, o.Link = titleOf(r.Pull), r.Pull.Link
	for i, reason := range j.Reasons {
		if reason.State != readiness.Unknown && !reason.State.IsOver() && !slices.Contains(toldByGroups, reason.Code) {
			o.Rows = append(o.Rows, Row{Icon: "circle-small-filled", Label: r.Reasons[i].Fact})
		}
	}
	o.Rows = append(o.Rows, RemarkRows(asides(r))...)
	if len(findings) > 0 {
		last := fmt.Sprintf("%s in the last", counted(findings[len(findings)-1], "finding"))
		o.Rows = append(o.Rows, Row{Icon: "history", Label: counted(len(findings), "round") + " with bots", Detail: last})
	}
	for _, one := range j.Facts.Pull.Reviewers.Value {
		o.Reviewers = append(o.Reviewers, reviewerRow(one))
	}
	return o
}

// RemarkRows gives a row for each sentence.
func RemarkRows(sentences []string) (rows []Row) {
	for _, sentence := range sentences {
		rows = append(rows, Row{Icon: "info", Label: sentence})
	}
	return rows
}

// FollowingRow says whether an agent follows the pull request with a link.
type FollowingRow struct {
	Row
	Link       string `json:"link"`
	IsFollowed bool   `json:"isFollowed"`
	// EndedAt is when the last agent stopped, if that was short of ready.
	EndedAt string `json:"endedAt,omitempty"`
}

// FollowingRowOf takes a nil budget if no agent follows.
func FollowingRowOf(link string, budget *readiness.Budget, ended *model.Ended) FollowingRow {
	if budget == nil && ended != nil {
		stopped := Row{Icon: "debug-pause", Label: "The agent stopped: " + cmp.Or(headlines[ended.Why], endingWords(ended.Why))}
		return FollowingRow{Row: stopped, Link: link, EndedAt: ended.At.UTC().Format(time.RFC3339)}
	} else if budget == nil {
		return FollowingRow{Row: Row{Icon: "eye-closed", Label: "No agent is following it"}, Link: link}
	}
	used := fmt.Sprintf("%d of %s used", budget.Rounds, counted(budget.MaxRounds, "round"))
	return FollowingRow{Row: Row{Icon: "eye", Label: "An agent is following it", Detail: used}, Link: link, IsFollowed: true}
}

var reviewerLooks = map[turns.ReviewerState]look{
	turns.Requested:           {"watch", "has been asked"},
	turns.Running:             {"watch", "is reviewing"},
	turns.Reviewed:            {"comment", "has reviewed"},
	turns.Stale:               {"history", "reviewed an earlier commit"},
	turns.Missed:              {"warning", "gave no whole review"},
	turns.HasApproved:         {"check", "approved"},
	turns.HasRequestedChanges: {"request-changes", "requested changes"},
}

func reviewerRow(r turns.Reviewer) Row {
	look := reviewerLooks[r.State]
	if r.Why != 0 {
		look.words += " (" + WhyMissed(r.Why) + ")"
	}
	return Row{Icon: cmp.Or(look.icon, "person"), Label: r.Name(), Detail: cmp.Or(look.words, string(r.State))}
}
