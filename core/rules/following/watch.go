package following

import (
	"time"

	"copilot-review-reader/core/model"
)

// Watch is how a pull request stood when it was last read whole. One with 500 checks takes many requests to read, too
// many to repeat all through a wait, so its pulse tells whether that read still stands.
type Watch struct {
	Fingerprint string `json:"fingerprint"`
	// Unawaited counts what was under way and is not waited for, such as a stalled check or the caller's own job.
	// IsBusy says whether anything else was.
	Unawaited int  `json:"unawaited"`
	IsBusy    bool `json:"isBusy"`
}

// NewWatch takes the number of checks and workflows that are waited for.
func NewWatch(pulse model.Pulse, awaited int) Watch {
	unawaited := max(pulse.UnderWay-awaited, 0)
	return Watch{Fingerprint: pulse.Fingerprint, Unawaited: unawaited, IsBusy: pulse.UnderWay > unawaited}
}

// IsSteady reports whether the pull request is as it was.
func (w Watch) IsSteady(pulse model.Pulse) bool {
	return pulse.Fingerprint == w.Fingerprint && (pulse.UnderWay > w.Unawaited) == w.IsBusy
}

// LongestSteady is how long a pulse may stand in for a whole read of so many requests. It shows neither the time, with
// which checks stall and requests lapse, nor the checkout, nor other pull requests. A costly read comes less often, so
// that it leaves requests for the pulse.
func LongestSteady(requests int) time.Duration {
	return max(10*time.Minute, time.Duration(requests)*2*time.Minute)
}
