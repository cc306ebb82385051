package operations

import (
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/status"
)

const maxWaitSeconds = 3600

// readStatus takes one look, and asks for another while the pull request is waiting and there is time.
func readStatus(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input)
	ref, seconds := in.pull(), in.count("waitSeconds", 0)
	if seconds > maxWaitSeconds {
		in.reject("waitSeconds", "at most 3600")
	}
	if err := in.close(); err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.HeadStart = call.Options.HeadStart
	w := resumeWatch(s, call.Options, seconds)
	if !w.isSteady(s) {
		v := s.survey(ref)
		report, gapEnd := v.report(w, call.Options)
		r := result(report, v.doubts(report))
		r.Failed = report.State == status.Unknown
		if call.Options.Summarise {
			r.Summary = summariseStatus(v.pulls, report.State)
		}
		if isSetback := r.Failed && s.Traffic.Setbacks > 0; report.State != status.Waiting && !isSetback {
			return r, nil
		}
		w.settle(s, v.pulls, r, gapEnd)
		w.Progress = strings.TrimSuffix(report.Reasons[0].Detail, " Wait with `waitSeconds`.")
	}
	return w.goOn(s, "status", w), nil
}

// report gives the verdict on the pull request that is furthest from ready.
func (v *survey) report(w *watch, options Options) (worst status.Report, gapEnd time.Time) {
	pulls := v.pulls
	if len(pulls) == 0 {
		pulls = []*github.Pull{nil}
	}
	for i, p := range pulls {
		if len(v.pulls) == 1 {
			w.saw(v.session, p)
		}
		f := v.facts(p, w.HeadAt)
		f.LocalReviewRunning = options.Review.isRunning()
		if report := status.Judge(f); i == 0 || report.Outweighs(worst) {
			worst = report
		}
		if f.Pull != nil {
			gapEnd = f.Pull.GapEnd()
		}
	}
	return worst, gapEnd
}

// doubts are the remarks that the report does not make itself.
func (v *survey) doubts(report status.Report) (n notes.Notes) {
	if report.Pull != nil && !report.IsOver() {
		n.Sentences = slices.DeleteFunc(slices.Clone(v.remarks.Sentences), func(sentence string) bool { return slices.Contains(v.failures, sentence) })
	}
	if len(v.pulls) > 1 {
		var names []string
		for _, p := range v.pulls {
			names = append(names, p.Ref.String())
		}
		n.Say("The window has several pull requests (%s), and this is the one furthest from ready; pass `pr` for another.", notes.List(names))
	}
	return n
}
