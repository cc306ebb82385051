package operations

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/internal/fit"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/text/rawjson"
)

const (
	maxWaitSeconds = 3600
	// settleSeconds is the wait for a caller that asks to settle and names no time.
	settleSeconds = 1800
)

// readStatus takes one look, and asks for another while something is waited for and there is time.
func readStatus(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input, h.Door)
	ref, seconds, settles := in.pull(), in.count("waitSeconds", 0), in.flag("settle", false)
	describes, wish := in.flag("describe", false), parseFollowing(in)
	if seconds > maxWaitSeconds {
		in.reject("waitSeconds", "at most 3600")
	}
	if err := in.close(); err != nil {
		return Result{}, err
	}
	if settles && seconds == 0 {
		seconds = settleSeconds
	}
	s := openSession(h, call)
	s.finder.HeadStart, s.wantsPurpose = call.Options.HeadStart, describes
	w := resumeWatch(s, seconds)
	if w.isSteady(s) {
		return w.goOn(s, "status", w), nil
	}

	v := w.survey(s, ref)
	if w.IsGranted {
		wish = followingWish{}
	}
	w.IsGranted = v.grant(wish, ref)
	each := v.judgeEach(w.HeadAt)
	j := furthestFromReady(each)
	r, report := v.answer(j, v.remarksOn(wish, j))
	awaited, isAnyAwaited := firstAwaited(each)
	switch {
	case r.Failed && s.traffic.Setbacks > 0:
		w.Progress = report.Reasons[0].Fact
	case j.State == readiness.Waiting, j.State == readiness.NeedsWork && settles && isAnyAwaited:
		w.Progress = progressOf(awaited, h.Door)
	default:
		return r, nil
	}

	var gapEnd time.Time
	if j.Facts.Pull != nil {
		gapEnd = j.Facts.Pull.GapEnd()
	}
	w.keep(s, v.pulls, r, gapEnd)
	return w.goOn(s, "status", w), nil
}

// answer words j, with what only a caller of the status is told.
func (v *survey) answer(j readiness.Judgement, remarks notes.Notes) (r Result, report wording.Report) {
	remarks.Include(v.doubts(j))
	remarks.Include(v.whichOfSeveral())
	var purpose *model.Purpose
	for _, p := range v.pulls {
		if p.Link() == j.Facts.Pull.Link {
			purpose = p.Purpose
			if p.Discussion.IsWhole {
				j.Facts.Pull.Rounds = roundsOf(p)
			}
		}
	}
	most := wording.ReportBytes
	if purpose != nil {
		most += wording.PurposeBytes
		remarks.Include(wording.PurposeNotes(*purpose))
	}
	r = resultOf(v.limits().Fit(most, func(room int) fit.Answer {
		report = wording.Status(j, v.Host.Door, min(room, wording.ReportBytes))
		if purpose != nil {
			report.Pull.Purpose = wording.Describe(*purpose, min(room-len(rawjson.Compact(report)), wording.PurposeBytes))
		}
		if purpose != nil && v.Host.Door.PrintsText {
			report.Pull.Purpose.MakePortable()
		}
		return fit.Answer{Value: report, Notes: remarks}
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

func progressOf(j readiness.Judgement, d door.Door) string {
	var facts []string
	for _, reason := range wording.Status(j, d, wording.ReportBytes).Reasons {
		facts = append(facts, reason.Fact)
	}
	return strings.Join(facts, " ")
}

// judge gives the state of the pull request that is furthest from ready.
func (v *survey) judge(seenAt time.Time) readiness.Judgement {
	return furthestFromReady(v.judgeEach(seenAt))
}

// judgeEach judges the window itself if it has no pull request.
func (v *survey) judgeEach(seenAt time.Time) (each []readiness.Judgement) {
	if len(v.pulls) == 0 {
		return []readiness.Judgement{readiness.Judge(v.facts(nil, seenAt))}
	}
	for _, p := range v.pulls {
		each = append(each, readiness.Judge(v.facts(p, seenAt)))
	}
	return each
}

func furthestFromReady(each []readiness.Judgement) readiness.Judgement {
	worst := each[0]
	for _, j := range each[1:] {
		if j.State.Outweighs(worst.State) {
			worst = j
		}
	}
	return worst
}

// doubts are the remarks that the report does not make itself.
func (v *survey) doubts(j readiness.Judgement) (n notes.Notes) {
	if j.Facts.Pull != nil && !j.State.IsOver() {
		n = v.reading.Remarks
	}
	if p := j.Facts.Pull; p != nil && len(p.Annotated) > 0 {
		n.Say("%s", wording.Annotated(p.Annotated, v.Host.Door))
	}
	if j.State == readiness.Ready {
		v.sayUncommitted(&n)
	}
	return n
}

func (v *survey) whichOfSeveral() (n notes.Notes) {
	if len(v.pulls) > 1 {
		var names []string
		for _, p := range v.pulls {
			names = append(names, p.Ref.String())
		}
		d := v.Host.Door
		n.Say("The window has several pull requests (%s), and this is the one furthest from ready%s.",
			notes.List(names), d.Advice("; pass %s for another", d.Input("pr")))
	}
	return n
}

// sayUncommitted tells of changes to tracked files. They may be a fix that was forgotten, or nothing to do with the pull request.
func (v *survey) sayUncommitted(n *notes.Notes) {
	var changed []string
	for _, p := range v.pulls {
		if !p.IsOpen() || !p.IsCheckedOut() {
			continue
		}
		files, err := p.Repository.DirtyTracked()
		if err != nil {
			n.Say("Whether there are uncommitted changes could not be read: %v.", err)
		}
		for _, file := range files {
			changed = append(changed, v.Display(paths.Join(p.Repository.Root, file)))
		}
	}
	if len(changed) > 0 {
		n.Say("%s", wording.Uncommitted(changed))
	}
}
