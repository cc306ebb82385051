package status

import (
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/tools"
)

// Stop says whether an agent that follows a pull request may end its turn, and waits while the state is `waiting`.
// `until` is that of the following that the host found, by which a wait notices that another conversation has taken over.
func Stop(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref, until, seconds := in.Pull(), in.Moment("until", call.Now()), in.Count("waitSeconds", 0)
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s, letGo := tools.Open(h, call), tools.Value(present.StopVerdict{})
	if ref == nil || len(s.Repositories) == 0 {
		return letGo, nil
	}
	if f := s.Followed(s.JournalOf(s.Repositories[0]))[ref.Link()]; f == nil || !f.Until.Equal(until) {
		return letGo, nil
	}
	w := s.ResumeWait(seconds)
	if w.IsSteady(s) {
		return w.GoOn(s, "stop", w), nil
	}

	v := w.Survey(s, ref)
	j := readiness.FurthestFromReady(v.JudgeEach(w.HeadAt))
	block := tools.Value(present.StopVerdict{Reason: present.BlockReason(j)})
	switch following.JudgeStop(j.State, s.Traffic.Setbacks > 0, call.Options.Carry == nil) {
	case following.LetGo:
		return letGo, nil
	case following.WaitOutSetback:
		w.Keep(v, letGo, time.Time{})
		return w.GoOn(s, "stop", w), nil
	case following.Wait:
		w.Keep(v, block, j.Facts.Pull.GapEnd())
		return w.GoOn(s, "stop", w), nil
	case following.SendBack:
		if countBlock(v, v.Pulls[0], j) {
			return block, nil
		}
		endFollowing(s, ref.Link(), model.NoProgress)
	case following.End:
		endFollowing(s, ref.Link(), model.Unreadable) // for any other state, the watch has the reason
	}
	return letGo, nil
}

// countBlock reports whether to block once more. Without a journal to count in, nothing would ever let the agent go.
func countBlock(v *tools.Survey, p *tools.Pull, j readiness.Judgement) bool {
	f := v.Followed(p.Journal)[p.Link()]
	if f == nil || !following.CountBlock(f, j, following.Work{Head: p.Clone.Head(), ChangedFiles: v.ChangedFiles(p.Clone)}) {
		return false
	}
	v.KeepFollowing(p, f)
	return len(store.Lapses(v.Host)) == 0
}
