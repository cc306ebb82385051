package operations

import (
	"encoding/json"
	"time"

	"copilot-review-reader/core/internal/fit"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/text/rawjson"
)

// Again asks the host to sleep, and then to run an operation with the same input and Carry in its options. That
// operation only reads. The result's value is what stands if the host does not.
type Again struct {
	Operation string `json:"operation"`
	At        int64  `json:"at"` // milliseconds since 1970
	Progress  string `json:"progress"`
	Carry     any    `json:"carry"`
}

// longestSteady is how long a fingerprint may stand in for a whole read of so many requests. It shows neither the time,
// with which checks stall and requests lapse, nor the checkout, nor other pull requests. A costly read comes less often,
// so that it leaves requests for the fingerprint.
func longestSteady(requests int) time.Duration {
	return max(10*time.Minute, time.Duration(requests)*2*time.Minute)
}

// watch is what a wait on a pull request carries from one look to the next.
type watch struct {
	following.Pace
	// Cost is the number of requests that the last whole read took. Watch is kept if that was more than one.
	Cost  int         `json:"cost"`
	Watch *pull.Watch `json:"watch"`
	// Due is when a whole read is needed, even if Watch is steady.
	Due time.Time `json:"due"`
	// Head is the last head commit that was seen, and HeadAt when it took the place of another.
	Head   string    `json:"head"`
	HeadAt time.Time `json:"headAt"`
	// Last is the last result, which stands while Watch is steady.
	Last     Result `json:"last"`
	Progress string `json:"progress"`
	// IsCutShort is set when the client would not wait as long as the caller asked.
	IsCutShort bool `json:"isCutShort,omitempty"`
	// IsGranted is set once the caller's wish about following is dealt with.
	IsGranted bool `json:"isGranted,omitempty"`
}

// resumeWatch begins one if this is the first look.
func resumeWatch(s *session, seconds int) *watch {
	w, options := &watch{}, s.options
	w.Last.Value = &json.RawMessage{} // which keeps the order of its fields
	if options.Carry == nil || rawjson.Decode(string(options.Carry), w) != nil {
		asked := seconds
		if options.MostWaitSeconds > 0 {
			seconds = min(seconds, options.MostWaitSeconds)
		}
		if options.StopAt > 0 {
			seconds = min(seconds, max(int(time.UnixMilli(options.StopAt).Sub(s.Now).Seconds()), 0))
		}
		w.Pace, w.IsCutShort = following.BeginWait(s.Now, seconds), seconds < asked
	}
	return w
}

// isSteady reports whether the last result stands, as far as one request can tell. It asks nothing if a whole read is as cheap or is due.
func (w *watch) isSteady(s *session) bool {
	const spare = 3 // whole reads are kept in hand for when something changes
	if w.IsEarly && w.IsCutShort {
		return true // the caller is told to call again, and that begins with a look
	}
	isDue := !s.Now.Before(w.Due)
	if w.Watch == nil || isDue || w.Affords(spare*w.Cost, s.Now) {
		return false
	}
	return w.Watch.IsSteady(s.finder) || s.traffic.Setbacks > 0 && s.Now.Before(w.End)
}

// survey takes a whole read, and notes when the head of its one pull request has changed.
func (w *watch) survey(s *session, ref *model.Ref) *survey {
	v := s.survey(ref)
	if len(v.pulls) != 1 {
		return v
	}
	head := v.pulls[0].Head
	if w.Head != "" && w.Head != head {
		w.HeadAt = s.Now
	}
	w.Head = head
	return v
}

// keep notes the result of a whole read, and the pull request if it was the only one.
func (w *watch) keep(s *session, pulls []*pull.Pull, r Result, due time.Time) {
	w.Last, w.Cost = r, s.traffic.Requests
	w.Watch, w.Due = nil, s.Now.Add(longestSteady(w.Cost))
	if len(pulls) == 1 && w.Cost > 1 && s.traffic.Setbacks == 0 {
		w.Watch = pulls[0].Gate.Watch
	}
	if due.After(s.Now) && due.Before(w.Due) {
		w.Due = due
	}
}

// goOn returns the last result with a request to run operation again unless the time is up.
func (w *watch) goOn(s *session, operation string, carry any) Result {
	requests := 1
	if w.Watch == nil {
		requests = max(w.Cost, 1)
	}
	at, ok := w.Next(s.Now, s.traffic, requests)
	r := w.Last
	if ok {
		r.Again = &Again{operation, at.UnixMilli(), w.Progress, carry}
	} else if w.IsCutShort {
		const goOn = "The wait ended early, as this client would give up on a longer call. Call again with the same input to go on waiting."
		return s.fitNotes(fit.Answer{Value: r.Value, Notes: notes.Notes{Sentences: r.Notes, Failed: r.Failed}, Closing: []string{goOn}})
	}
	return r
}
