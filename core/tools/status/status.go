// Package status is the tool #reviewStatus, with its waits and its following, and the verdict that the hook asks for.
package status

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/tools"
)

// settleSeconds is the wait for a caller that asks to settle and names no time.
const settleSeconds = 1800

// Run takes one look, and asks for another while something is waited for and there is time.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref, seconds, settles := in.Pull(), in.WaitSeconds(), in.Flag("settle", false)
	describes, wish := in.Flag("describe", false), parseWish(in)
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	if settles && seconds == 0 {
		seconds = settleSeconds
	}

	s := tools.Open(h, call)
	s.GitHub.HeadStart, s.WantsPurpose = call.Options.HeadStart, describes
	w := s.ResumeWait(seconds)
	if w.IsSteady(s) {
		return w.GoOn(s, "status", w), nil
	}
	v := w.Survey(s, ref)
	if w.IsGranted {
		wish = following.Wish{}
	}
	if wish.Begins && w.Ticket == "" {
		w.Ticket = newTicket()
	}
	var begun []*tools.Pull
	begun, w.IsGranted = grant(v, wish, ref, w.Ticket)

	each := v.JudgeEach(w.HeadAt)
	for _, p := range begun {
		noteOldWaivers(v, p, each[slices.Index(v.Pulls, p)])
	}
	j := readiness.FurthestFromReady(each)
	r, report := answer(v, j, remarksOn(h, wish, j), w.Ticket)
	awaited, isAnyAwaited := firstAwaited(each)
	switch {
	case r.Failed && s.Traffic.Setbacks > 0:
		w.Progress = report.Reasons[0].Fact
	case j.State == readiness.Waiting, j.State == readiness.NeedsWork && settles && isAnyAwaited:
		w.Progress = progressOf(awaited, s.Caller)
	default:
		return r, nil
	}
	var gapEnd time.Time
	if j.Facts.Pull != nil {
		gapEnd = j.Facts.Pull.GapEnd()
	}
	w.Keep(v, r, gapEnd)
	return w.GoOn(s, "status", w), nil
}

// answer words j, with what only a caller of the status is told.
func answer(v *tools.Survey, j readiness.Judgement, remarks note.List, ticket string) (r tools.Result, report present.Status) {
	remarks = slices.Concat(remarks, v.Doubts(j), v.WhichOfSeveral())
	most := present.ReportBytes
	var purpose *model.Purpose
	for _, p := range v.Pulls {
		if p.Link() != j.Facts.Pull.Link {
			continue
		}
		if p.HasAllPosts {
			j.Facts.Pull.Rounds = roundsOf(p)
		}
		if p.Purpose != nil {
			trusted := p.Discussion.TrustedPurpose()
			purpose, most = &trusted, most+present.PurposeBytes
			remarks.Add(present.PurposeNotes(trusted)...)
		}
	}

	r = tools.ResultOf(v.Limits().Fit(most, func(room int) present.Answer {
		report = present.StatusOf(j, v.Caller, min(room, present.ReportBytes))
		if report.Following != nil {
			report.Following.Ticket = ticket
		}
		if purpose != nil {
			report.Pull.Purpose = present.Describe(*purpose, min(room-len(rawjson.Compact(report)), present.PurposeBytes))
		}
		if purpose != nil && v.Caller.PrintsText {
			report.Pull.Purpose.MakePortable()
		}
		return v.Caller.Answer(report, remarks)
	}))
	r.Failed = j.State == readiness.Unknown
	return r, report
}

// firstAwaited returns the first judgement that has reasons to wait, with only those.
func firstAwaited(each []readiness.Judgement) (readiness.Judgement, bool) {
	for _, j := range each {
		j.Reasons = slices.DeleteFunc(slices.Clone(j.Reasons), func(r readiness.Reason) bool { return r.State != readiness.Waiting })
		if len(j.Reasons) > 0 {
			return j, true
		}
	}
	return readiness.Judgement{}, false
}

func progressOf(j readiness.Judgement, c present.Caller) string {
	var facts []string
	for _, reason := range present.StatusOf(j, c, present.ReportBytes).Reasons {
		facts = append(facts, reason.Fact)
	}
	return strings.Join(facts, " ")
}
