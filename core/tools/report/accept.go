package report

import (
	"math"
	"slices"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/signoff"
	"copilot-review-reader/core/tools"
)

// No tool has these operations. A client runs them for a person, whom it asks in between.

// PreviewAccept gives the waivers with the input's ids, or all of them.
func PreviewAccept(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref, ids := in.Pull(), in.IDs(false)
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	v, j, p := judge(tools.Open(h, call), ref)
	preview := present.Acceptance{Waivers: []present.Waiver{}, Shown: []string{}, Status: present.StatusOf(j, v.Caller, math.MaxInt)}
	if p == nil || j.State == readiness.Unknown {
		return tools.Value(preview), nil
	}

	waivers := j.Facts.Pull.Waivers.Value
	for _, id := range ids {
		if !slices.ContainsFunc(waivers, func(w model.Waiver) bool { return w.ID == id }) {
			return tools.Result{}, fault.NoSuchWaiver.Of(id)
		}
	}
	waivers = slices.DeleteFunc(waivers, func(w model.Waiver) bool { return ids != nil && !slices.Contains(ids, w.ID) })
	for _, w := range waivers {
		preview.Shown = append(preview.Shown, signoff.Fingerprint(w))
	}
	preview.Waivers = present.WaiversOf(waivers)
	return v.Result(preview, v.WhichOfSeveral()), nil
}

// Accept allows those of the waivers that the person was shown which are still the same, and gives the status after that.
func Accept(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref := in.Pull()
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	if call.Options.Shown == nil {
		return tools.Result{}, fault.NotByPerson
	}
	v, j, p := judge(tools.OpenForWriting(h, call), ref)
	if p != nil && j.State != readiness.Unknown {
		p.Accept(slices.DeleteFunc(slices.Clone(j.Facts.Pull.Waivers.Value), func(w model.Waiver) bool {
			return !slices.Contains(call.Options.Shown, signoff.Fingerprint(w))
		}))
		j = readiness.FurthestFromReady(v.JudgeEach(time.Time{}))
	}
	notes := store.Lapses(h)
	r := v.Result(present.StatusOf(j, v.Caller, math.MaxInt), notes)
	r.Failed = j.State == readiness.Unknown || len(notes) > 0
	return r, nil
}

// Withdraw takes back the acceptance of the waivers with the input's ids.
func Withdraw(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref, ids := in.Pull(), in.IDs(true)
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	v := tools.OpenForWriting(h, call).Survey(ref)
	for _, p := range v.Pulls {
		p.Withdraw(ids, v.ChecksOf(p))
	}
	return v.Result(nil, slices.Concat(v.Notes.Failures(), store.Lapses(h))), nil
}
