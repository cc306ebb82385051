package present

import (
	"math"
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/text/redact"
)

// Report is the answer of #reviewReport. Its JSON form is public.
type Report struct {
	Pull        *Heading        `json:"pr,omitempty"`
	State       readiness.State `json:"state"`
	Reasons     []Reason        `json:"reasons"`
	Waivers     []Waiver        `json:"waivers"`
	MoreWaivers int             `json:"moreWaivers,omitempty"`
	Ended       *Ended          `json:"ended,omitempty"`
	Items       []ReportItem    `json:"items"`
	MoreItems   int             `json:"moreItems,omitempty"`
	// SinceReview is only in a reviewer's report, and is absent if it cannot be known.
	SinceReview *SinceReview `json:"sinceReview,omitempty"`
	// Digest is only for a terminal's text and the editor's document.
	Digest *Digest `json:"digest,omitempty"`
}

// MarkdownReport is that answer for a caller who passes it on to a person.
type MarkdownReport struct {
	State    readiness.State `json:"state"`
	Markdown string          `json:"markdown"`
}

// ReportItem is a comment, and what became of it.
type ReportItem struct {
	ID        string         `json:"id"`
	Author    string         `json:"author"`
	File      string         `json:"file"`
	Line      int            `json:"line"`
	Summary   string         `json:"summary"`
	Severity  model.Severity `json:"severity,omitempty"`
	Untrusted bool           `json:"untrusted,omitempty"`
	Link      string         `json:"link,omitempty"`
	Resolved  bool           `json:"resolved"`
	FixLost   bool           `json:"fixLost,omitempty"`
	Reply     string         `json:"reply,omitempty"`
	Outcome   model.Outcome  `json:"outcome,omitempty"`
	Change    *Change        `json:"change,omitempty"`

	group      group
	isByPerson bool
}

// Account is what a report is made of.
type Account struct {
	readiness.Judgement
	// Comments have their Change, and the Outcome of their closing. A declined check is one too.
	Comments []*model.Placed
	// Commits are the pull request's own in the time that the report is about.
	Commits []model.Commit
	// Look is nil unless the report is for a reviewer.
	Look *SecondLook
}

// group is how an item stands. The first most needs a look.
type group int

const (
	toSignOff group = iota
	lostFixes
	unanswered
	leftOpen
	declined
	deferred
	closed
	fixed
	noted
)

var outcomeGroups = map[model.Outcome]group{"": closed, model.Declined: declined, model.Deferred: deferred, model.Fixed: fixed, model.Noted: noted}

func (a Account) groupOf(c *model.Placed) group {
	switch {
	case slices.ContainsFunc(a.waivers(), func(w model.Waiver) bool { return w.ID == c.ID }):
		return toSignOff
	case c.IsFixLost:
		return lostFixes
	case c.AwaitsReply:
		return leftOpen
	case c.IsOpen() && !c.Answered:
		return unanswered
	}
	return outcomeGroups[c.Outcome]
}

func (a Account) waivers() []model.Waiver {
	if a.Facts.Pull == nil {
		return nil
	}
	return a.Facts.Pull.Waivers.Value
}

const longestReply = 300

func oneLineReply(body string) string {
	return shownName(strings.Join(strings.Fields(body), " "), longestReply)
}

// items has the author's last reply for a reviewer, and else our side's.
func (a Account) items() []ReportItem {
	items := []ReportItem{}
	for _, c := range a.Comments {
		item := ReportItem{
			ID: c.ID, Author: c.Author, File: c.File, Line: c.Line, Summary: redact.Name(summaryOfText(c.Body)), Severity: c.Severity,
			Untrusted: c.Untrusted || c.IsAnswerUntrusted, Link: c.Link, Resolved: !c.IsOpen() || c.IsClosedByUs, FixLost: c.IsFixLost,
			Reply: oneLineReply(c.Answer), Outcome: c.Outcome, Change: ChangeOf(c.Change),
			group: a.groupOf(c), isByPerson: c.Request.IsByPerson,
		}
		if a.Look != nil {
			item.group, item.isByPerson, item.Resolved = closed, true, c.Resolved
			item.Reply, item.Outcome, item.Untrusted = "", "", false
			for _, reply := range c.Replies {
				if reply.Author == a.Facts.Pull.Author {
					item.Reply, item.Outcome, item.Untrusted = oneLineReply(reply.Body), reply.Outcome, reply.Untrusted
				}
			}
		}
		if item.Change != nil && !c.Untrusted { // an outsider must not choose which lines are shown
			item.Change.Diff = redact.Text(c.Change.Diff)
		}
		items = append(items, item)
	}
	slices.SortStableFunc(items, func(a, b ReportItem) int { return slices.Compare(a.urgency(), b.urgency()) })
	return items
}

// urgency puts first, within a group, what has the least change behind it, then people's, and then the most severe.
func (i ReportItem) urgency() []int {
	severity := slices.Index([]model.Severity{model.Critical, model.Major, "", model.Minor, model.Nit}, i.Severity)
	nearness, byBot := 0, 1
	if i.group == closed || i.group == fixed {
		nearness = slices.Index([]model.Where{model.Unchanged, "", model.Elsewhere, model.InFile, model.AtLines}, i.where())
	}
	if i.isByPerson {
		byBot = 0
	}
	return []int{int(i.group), nearness, byBot, severity}
}

func (i ReportItem) where() model.Where {
	if i.Change == nil {
		return ""
	}
	return i.Change.Where
}

// Report words a in at most room bytes. The diffs give way first, and then the items that least need a look.
func (a Account) Report(c Caller, room int) Report {
	r := a.whole(c)
	if c.PrintsText || c.HasNoTools {
		r.Digest = a.digest(r, math.MaxInt)
	}
	size := len(rawjson.Compact(r))
	if r.SinceReview != nil && size > room {
		r.SinceReview.cut(size - room)
		size = len(rawjson.Compact(r))
	}
	for i := len(r.Items) - 1; i >= 0 && size > room; i-- {
		if change := r.Items[i].Change; change != nil {
			size, change.Diff = size-len(change.Diff), ""
		}
	}
	for size = len(rawjson.Compact(r)); size > room && len(r.Items) > 0; r.MoreItems++ {
		last := len(r.Items) - 1
		size, r.Items = size-len(rawjson.Compact(r.Items[last])), r.Items[:last]
	}
	for ; size > room && len(r.Waivers) > 0; r.MoreWaivers++ {
		last := len(r.Waivers) - 1
		size, r.Waivers = size-len(rawjson.Compact(r.Waivers[last])), r.Waivers[:last]
	}
	return r
}

func (a Account) whole(c Caller) Report {
	status := StatusOf(a.Judgement, c, math.MaxInt)
	return Report{
		Pull: status.Pull, State: status.State, Reasons: status.Reasons, Waivers: WaiversOf(a.waivers()), Ended: status.Ended,
		Items: a.items(), SinceReview: a.Look.sinceReview(),
	}
}
