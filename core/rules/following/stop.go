package following

import (
	"fmt"
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/signoff"
	"copilot-review-reader/core/text"
)

// Verdict is what the hook does when an agent that follows wants to end its turn.
type Verdict int

const (
	// LetGo leaves the following in place, for the agent's next turn.
	LetGo Verdict = iota
	// End lets the agent go for good, as nothing is left that it can do.
	End
	// GiveUp lets the agent go for good, as its work does not move.
	GiveUp
	// Wait looks again later, and sends the agent back if the time runs out first.
	Wait
	// WaitOutSetback looks again later, and lets the agent go if the time runs out first.
	WaitOutSetback
	// SendBack blocks the end of the turn.
	SendBack
)

// Stop is one look at an agent that wants to end its turn.
type Stop struct {
	readiness.Judgement
	// HadSetback is set if a request has failed in a way that may pass by itself.
	HadSetback bool
	// IsBusy is set while the client says that a task of the agent's is running.
	IsBusy bool
	// Work is asked for only if it is needed.
	Work func() Work
}

// Work is the checkout of the agent.
type Work struct {
	Head         string
	ChangedFiles []string
}

// mostIdleBlocks is how often an agent is sent back to work that does not move.
const mostIdleBlocks = 2

// JudgeStop counts in f each time that it sends the agent back. It also gives the waivers that it does so for.
func JudgeStop(f *model.Following, s Stop) (Verdict, []model.Waiver) {
	if s.State != readiness.Unknown && !s.Has(readiness.RoundLimit) {
		if waivers := NoteWaivers(f, s.Judgement); len(waivers) > 0 {
			return SendBack, waivers
		}
	}
	switch {
	case s.State == readiness.Unknown && s.HadSetback:
		return WaitOutSetback, nil
	case s.State == readiness.Waiting:
		return Wait, nil
	case s.State == readiness.NeedsWork:
		return countBlock(f, s), nil
	case s.IsBusy && s.State == readiness.NeedsPerson: // the task may yet mend the cause, and its end wakes the agent
		return LetGo, nil
	}
	return End, nil
}

// NoteWaivers adds to f those that an agent can mend and that f does not know yet, and returns them.
func NoteWaivers(f *model.Following, j readiness.Judgement) (added []model.Waiver) {
	if j.Facts.Pull == nil {
		return nil
	}
	for _, w := range j.Facts.Pull.Waivers.Value {
		isMendable := w.Kind == model.ClosedUnchanged || w.Kind == model.TestsWeakened && w.Weakening.Kind != model.NotCompared
		if known := signoff.Fingerprint(w); isMendable && !slices.Contains(f.KnownWaivers, known) {
			f.KnownWaivers, added = append(f.KnownWaivers, known), append(added, w)
		}
	}
	return added
}

func countBlock(f *model.Following, s Stop) Verdict {
	standstill := standstillOf(s.Judgement, s.Work())
	if s.IsBusy {
		// The task may be the work, whose end wakes the agent. It may also be a server that never ends, so it is told once.
		if standstill == f.BusyStandstill {
			return LetGo
		}
		f.BusyStandstill = standstill
		return SendBack
	}
	if standstill != f.Standstill {
		f.Standstill, f.Blocks = standstill, 0
	}
	if f.Blocks >= mostIdleBlocks {
		return GiveUp
	}
	f.Blocks++
	return SendBack
}

// standstillOf changes when the work does, or the agent commits or edits another file. A check that passes meanwhile is no progress.
func standstillOf(j readiness.Judgement, work Work) string {
	parts := append([]string{j.Facts.Pull.Head, work.Head}, work.ChangedFiles...)
	for _, r := range j.Reasons {
		if r.State == readiness.NeedsWork {
			parts = append(parts, fmt.Sprint(r.Code, r.Count, r.IDs, r.Names))
			for _, reviewer := range r.Reviewers {
				parts = append(parts, reviewer.Login)
			}
		}
	}
	return text.Digest(parts...)
}
