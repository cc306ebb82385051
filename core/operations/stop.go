package operations

import (
	"fmt"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text"
)

// mostIdleBlocks is how often an agent is sent back to work that does not move.
const mostIdleBlocks = 2

// stopVerdict lets the agent go unless it has a Reason.
type stopVerdict struct {
	Reason string `json:"reason,omitempty"`
}

func letGo() Result { return result(stopVerdict{}, notes.Notes{}) }

// judgeStop says whether an agent that follows a pull request may end its turn, and waits while the state is `waiting`.
// `until` is that of the following that the host found, by which a wait notices that another conversation has taken over.
func judgeStop(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input, h.Door)
	ref, until, seconds := in.pull(), in.moment("until", call.now()), in.count("waitSeconds", 0)
	if err := in.close(); err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	if ref == nil || len(s.Repositories) == 0 {
		return letGo(), nil
	}
	r, link := s.Repositories[0], ref.Link()
	if f, isFollowed := store.Followed(h, r, s.Now)[link]; !isFollowed || !f.Until.Equal(until) {
		return letGo(), nil
	}
	w := resumeWatch(s, seconds)
	if w.isSteady(s) {
		return w.goOn(s, "stop", w), nil
	}

	v := w.survey(s, ref)
	j := v.judge(w.HeadAt)
	block := result(stopVerdict{wording.Block(j)}, notes.Notes{})
	mayPass := j.State == readiness.Unknown && s.traffic.Setbacks > 0
	switch {
	case mayPass && call.Options.Carry == nil:
		return letGo(), nil
	case mayPass: // in the middle of a wait, which outlasts it if it can
		w.keep(s, v.pulls, letGo(), time.Time{})
		return w.goOn(s, "stop", w), nil
	case j.State == readiness.Waiting:
		w.keep(s, v.pulls, block, j.Facts.Pull.GapEnd())
		return w.goOn(s, "stop", w), nil
	case j.State == readiness.NeedsWork && v.countBlock(v.pulls[0], j):
		return block, nil
	}
	var batch host.Batch
	store.Followings(r).Remove(&batch, link)
	batch.Store()
	return letGo(), nil
}

// countBlock reports whether to block once more. Without a journal to count in, nothing would ever let the agent go.
func (v *survey) countBlock(p *pull.Pull, j readiness.Judgement) bool {
	f, isFollowed := v.followedIn(p.Repository)[p.Link()]
	if standstill := v.standstillOf(p, j); standstill != f.Standstill {
		f.Standstill, f.Blocks = standstill, 0
	}
	if !isFollowed || f.Blocks >= mostIdleBlocks {
		return false
	}
	f.Blocks++
	v.keepFollowing(p, f)
	return len(store.Lapses(v.Host).Sentences) == 0
}

// standstillOf changes when the work does, or the agent commits or edits another file. A check that passes meanwhile is no progress.
func (v *survey) standstillOf(p *pull.Pull, j readiness.Judgement) string {
	parts := append([]string{p.Head, p.Repository.Head()}, v.cloneOf(p.Repository).changes().files...)
	for _, r := range j.Reasons {
		if r.State == readiness.NeedsWork {
			parts = append(parts, fmt.Sprint(r.Code, r.Count, r.IDs, r.Names))
		}
	}
	return text.Digest(parts...)
}
