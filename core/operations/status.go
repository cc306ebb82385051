package operations

import (
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/fit"
	"copilot-review-reader/core/internal/readiness"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/notes"
)

const maxWaitSeconds = 3600

// readStatus takes one look, and asks for another while the pull request is waiting and there is time.
func readStatus(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input, h.Door)
	ref, seconds := in.pull(), in.count("waitSeconds", 0)
	if seconds > maxWaitSeconds {
		in.reject("waitSeconds", "at most 3600")
	}
	if err := in.close(); err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.finder.HeadStart = call.Options.HeadStart
	w := resumeWatch(s, seconds)
	if w.isSteady(s) {
		return w.goOn(s, "status", w), nil
	}

	v := s.survey(ref)
	if len(v.pulls) == 1 {
		w.saw(s, v.pulls[0])
	}
	j := v.judge(w.HeadAt)
	var report wording.Report
	r := resultOf(s.limits().Fit(wording.ReportBytes, func(room int) fit.Answer {
		report = wording.Status(j, h.Door, room)
		return fit.Answer{Value: report, Notes: v.doubts(j)}
	}))
	r.Failed = j.State == readiness.Unknown
	r.Summary = call.Options.summaryOfStatus(v.pulls, j.State)
	isSetback := r.Failed && s.traffic.Setbacks > 0
	if j.State != readiness.Waiting && !isSetback {
		return r, nil
	}

	var gapEnd time.Time
	if j.Facts.Pull != nil {
		gapEnd = j.Facts.Pull.GapEnd()
	}
	w.settle(s, v.pulls, r, gapEnd)
	w.Progress = report.Reasons[0].Fact
	return w.goOn(s, "status", w), nil
}

// judge gives the state of the pull request that is furthest from ready.
func (v *survey) judge(seenAt time.Time) readiness.Judgement {
	if len(v.pulls) == 0 {
		return readiness.Judge(v.facts(nil, seenAt))
	}
	worst := readiness.Judge(v.facts(v.pulls[0], seenAt))
	for _, p := range v.pulls[1:] {
		if j := readiness.Judge(v.facts(p, seenAt)); j.State.Outweighs(worst.State) {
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
