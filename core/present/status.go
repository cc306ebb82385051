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
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/text/redact"
)

// Status is the answer of #reviewStatus. Its JSON form is public.
type Status struct {
	State readiness.State `json:"state"`
	Pull  *Heading        `json:"pr,omitempty"`
	// Below has the numbers of the open pull requests under this one, the nearest first.
	Below    []int    `json:"below,omitempty"`
	Reasons  []Reason `json:"reasons"`
	Comments struct {
		Unanswered int `json:"unanswered"`
		Answered   int `json:"answered"`
		Older      int `json:"older,omitempty"`
	} `json:"comments"`
	Checks        Checks     `json:"checks"`
	Reviewers     []Reviewer `json:"reviewers"`
	MoreReviewers int        `json:"moreReviewers,omitempty"`
	Rounds        *Rounds    `json:"rounds,omitempty"`
	Following     *Following `json:"following,omitempty"`
	Waivers       []Waiver   `json:"waivers,omitempty"`
	MoreWaivers   int        `json:"moreWaivers,omitempty"`
	Ended         *Ended     `json:"ended,omitempty"`
}

// Ended is when and why the last following has ended, if that was short of ready.
type Ended struct {
	At  string `json:"at"`
	Why string `json:"why"`
}

// Reviewer is how far one has come with the head commit. Its state may also be a verdict.
type Reviewer struct {
	Login string              `json:"login"`
	State turns.ReviewerState `json:"state"`
	// OnHead is false for an approval of an older commit, and else absent.
	OnHead *bool `json:"onHead,omitempty"`
}

// Rounds counts the commits on which bots have left findings, and the findings on each of the last.
type Rounds struct {
	Count    int   `json:"count"`
	Findings []int `json:"findings"`
	Lines    struct {
		First *int `json:"first,omitempty"`
		Now   *int `json:"now,omitempty"`
	} `json:"lines"`
}

// Following is the budget of the agent that follows the pull request.
type Following struct {
	Rounds    int `json:"rounds"`
	MaxRounds int `json:"maxRounds"`
	// Ticket is only in the answer to the call that asked to follow.
	Ticket string `json:"ticket,omitempty"`
}

// Checks is how the head's checks stand.
type Checks struct {
	Passed  int       `json:"passed"`
	Skipped int       `json:"skipped,omitempty"`
	Failed  []string  `json:"failed"`
	Running []string  `json:"running"`
	Neutral []Neutral `json:"neutral,omitempty"`
	// Inherited are optional, and fail as they do on the base.
	Inherited []string `json:"inherited,omitempty"`
	// Annotated have not failed, but have annotations of failures.
	Annotated []string `json:"annotated,omitempty"`
	// Absent ran on the commit before, and not on the head.
	Absent        []string `json:"absent,omitempty"`
	MoreAbsent    int      `json:"moreAbsent,omitempty"`
	MoreFailed    int      `json:"moreFailed,omitempty"`
	MoreRunning   int      `json:"moreRunning,omitempty"`
	MoreNeutral   int      `json:"moreNeutral,omitempty"`
	MoreInherited int      `json:"moreInherited,omitempty"`
	MoreAnnotated int      `json:"moreAnnotated,omitempty"`
}

// Neutral is a check that neither passed nor failed, of which only the title may say why.
type Neutral struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// Heading names a pull request.
type Heading struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	Link   string `json:"link"`
	Head   string `json:"head"`
	Branch string `json:"branch"`
	// HeadRepository holds the branch, as "owner/name". It is absent if that fork was deleted.
	HeadRepository string `json:"headRepository,omitempty"`
	Base           string `json:"base"`
	Author         string `json:"author"`
	AutoMerge      bool   `json:"autoMerge,omitempty"`
	*Purpose
}

// Reason is a readiness.Reason in words.
type Reason struct {
	Code   string   `json:"code"`
	Detail string   `json:"detail"`
	IDs    []string `json:"ids,omitempty"`
	// Fact is Detail without the advice on which tool to call.
	Fact string `json:"-"`
}

// ReportBytes leaves room for a note within 4 KB.
const ReportBytes = 3500

const (
	mostIDs    = 10
	mostRounds = 10
	// longestBranch is GitHub's limit, so that a branch's name can be used as it stands.
	longestBranch = 255
)

// brevity is how much of each list and text a report has room for.
type brevity struct{ items, nameBytes, detailBytes int }

// StatusOf words j in at most room bytes, as far as it can.
func StatusOf(j readiness.Judgement, c Caller, room int) (r Status) {
	p := cmp.Or(j.Facts.Pull, &readiness.Pull{})
	for _, b := range []brevity{{30, 120, 900}, {10, 80, 500}, {5, 60, 300}, {2, 40, 130}, {1, 30, 100}, {1, 20, 60}} {
		r = speaker{c, b, j.Facts, p, j.Has(readiness.RoundLimit), j.Reasons}.report(j)
		if len(rawjson.Compact(r)) <= room {
			break
		}
	}
	return r
}

func (s speaker) report(j readiness.Judgement) Status {
	r := Status{State: j.State, Reasons: []Reason{}}
	for _, reason := range j.Reasons {
		fact, nextStep := s.fact(reason), s.nextStep(reason)
		if s.isReviewer() {
			fact, nextStep = cmp.Or(s.factForReviewer(reason), fact), s.nextStepForReviewer(reason)
		}
		r.Reasons = append(r.Reasons, Reason{
			Code: reason.Code, Detail: text.CutEnd(fact+nextStep, s.detailBytes), Fact: text.CutEnd(fact, s.detailBytes),
			IDs: reason.IDs[:min(len(reason.IDs), 2*s.items, mostIDs)],
		})
	}
	r.Comments.Unanswered = j.Facts.Comments.Value.Unanswered
	r.Comments.Answered = j.Facts.Comments.Value.Answered
	r.Comments.Older = len(j.Facts.Comments.Value.OlderIDs)

	p := s.pull
	if j.Facts.Pull != nil {
		r.Pull = &Heading{
			Number: p.Number, Title: shownName(p.Title, 2*s.nameBytes), Link: p.Link, Head: p.Head, Base: shownName(p.Base, longestBranch), Author: p.Author,
			Branch: shownName(p.Branch, longestBranch), HeadRepository: p.HeadRepository.Path(), AutoMerge: p.HasAutoMerge,
		}
	}
	r.Rounds, r.Following = roundsOf(p.Rounds), followingOf(p.Budget)
	r.Waivers, r.MoreWaivers = s.waivers(p.Waivers.Value)
	if p.Ended != nil {
		r.Ended = &Ended{At: p.Ended.At.UTC().Format(time.RFC3339), Why: p.Ended.Why}
	}
	r.Below = p.Below()
	r.Below = r.Below[:min(len(r.Below), 5*s.items)]
	r.Checks.Inherited, r.Checks.MoreInherited = s.first(readiness.NamesOf(p.Inherited()))
	r.Checks.Passed, r.Checks.Skipped = len(p.Concluded(model.Success)), len(p.Concluded(model.Skipped))
	r.Checks.Absent, r.Checks.MoreAbsent = s.first(p.Absent())
	r.Checks.Failed, r.Checks.MoreFailed = s.first(p.NamesOf(model.CheckFailed))
	r.Checks.Running, r.Checks.MoreRunning = s.first(p.NamesOf(model.CheckRunning))
	r.Checks.Neutral, r.Checks.MoreNeutral = s.neutral(p.Concluded(model.Neutral))
	r.Checks.Annotated, r.Checks.MoreAnnotated = s.first(p.Annotated)

	r.Reviewers = []Reviewer{}
	for _, one := range p.Reviewers.Value {
		reviewer := Reviewer{Login: one.Login, State: one.State}
		if one.State == turns.HasApproved && !one.Signs.Approves(p.Head) {
			reviewer.OnHead = new(bool)
		}
		r.Reviewers = append(r.Reviewers, reviewer)
	}
	if most := 2 * s.items; len(r.Reviewers) > most {
		idleness := func(r Reviewer) int {
			return slices.Index([]turns.ReviewerState{turns.Reviewed, turns.Stale}, r.State)
		}
		slices.SortStableFunc(r.Reviewers, func(a, b Reviewer) int { return idleness(a) - idleness(b) })
		r.Reviewers, r.MoreReviewers = r.Reviewers[:most], len(r.Reviewers)-most
	}
	return r
}

func followingOf(b *readiness.Budget) *Following {
	if b == nil {
		return nil
	}
	return &Following{Rounds: b.Rounds, MaxRounds: b.MaxRounds}
}

func roundsOf(all *readiness.Rounds) *Rounds {
	if all == nil {
		return nil
	}
	r := &Rounds{Count: len(all.Findings), Findings: append([]int{}, all.Findings[max(len(all.Findings)-mostRounds, 0):]...)}
	if all.FirstLines.IsWhole {
		r.Lines.First = &all.FirstLines.Value
	}
	if all.Lines.IsWhole {
		r.Lines.Now = &all.Lines.Value
	}
	return r
}

// line filters what a stranger wrote, and cuts it to most bytes.
func line(said string, most int) string { return text.CutEnd(redact.Line(said), most) }

// shownName is line for a name or a title.
func shownName(name string, most int) string { return text.CutEnd(redact.Name(name), most) }

func (b brevity) neutral(checks []model.Check) (shown []Neutral, more int) {
	for _, c := range checks[:min(len(checks), b.items)] {
		shown = append(shown, Neutral{shownName(c.Name, b.nameBytes), line(c.Description, 2*b.nameBytes)})
	}
	return shown, len(checks) - len(shown)
}

func (b brevity) first(names []string) (shown []string, more int) {
	shown = []string{}
	for _, name := range names[:min(len(names), b.items)] {
		shown = append(shown, shownName(name, b.nameBytes))
	}
	return shown, len(names) - len(shown)
}

func (b brevity) list(names []string) string {
	b.items = min(b.items, 5)
	shown, more := b.first(names)
	if more == 0 {
		return strings.Join(shown, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), more)
}
