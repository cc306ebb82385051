package following

import (
	"fmt"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/text"
)

// Verdict is what the hook does when an agent that follows wants to end its turn.
type Verdict int

const (
	// LetGo leaves the following in place, for the agent's next turn.
	LetGo Verdict = iota
	// End lets the agent go for good, as nothing is left that it can do.
	End
	// Wait looks again later, and sends the agent back if the time runs out first.
	Wait
	// WaitOutSetback looks again later, and lets the agent go if the time runs out first.
	WaitOutSetback
	// SendBack blocks the end of the turn, if CountBlock agrees.
	SendBack
)

// JudgeStop takes the pull request's state, and whether a request has failed in a way that may pass by itself.
func JudgeStop(state readiness.State, hadSetback, isFirstLook bool) Verdict {
	switch mayPass := state == readiness.Unknown && hadSetback; {
	case mayPass && isFirstLook:
		return LetGo
	case mayPass:
		return WaitOutSetback
	case state == readiness.Waiting:
		return Wait
	case state == readiness.NeedsWork:
		return SendBack
	}
	return End
}

// mostIdleBlocks is how often an agent is sent back to work that does not move.
const mostIdleBlocks = 2

// Work is the checkout of the agent.
type Work struct {
	Head         string
	ChangedFiles []string
}

// CountBlock reports whether to send the agent back once more, and if so counts that in f.
func CountBlock(f *model.Following, j readiness.Judgement, work Work) bool {
	if standstill := standstillOf(j, work); standstill != f.Standstill {
		f.Standstill, f.Blocks = standstill, 0
	}
	if f.Blocks >= mostIdleBlocks {
		return false
	}
	f.Blocks++
	return true
}

// standstillOf changes when the work does, or the agent commits or edits another file. A check that passes meanwhile is no progress.
func standstillOf(j readiness.Judgement, work Work) string {
	parts := append([]string{j.Facts.Pull.Head, work.Head}, work.ChangedFiles...)
	for _, r := range j.Reasons {
		if r.State == readiness.NeedsWork {
			parts = append(parts, fmt.Sprint(r.Code, r.Count, r.IDs, r.Names))
		}
	}
	return text.Digest(parts...)
}
