package tools

import (
	"encoding/json"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/following"
	"copilot-review-reader/core/text/rawjson"
)

// Wait is what a wait on a pull request carries from one look to the next.
type Wait struct {
	following.Pace
	// Cost is the number of requests that the last whole read took. Watched is kept if that was more than one.
	Cost    int      `json:"cost"`
	Watched *watched `json:"watched"`
	// Due is when a whole read is needed, even if the pulse is steady.
	Due time.Time `json:"due"`
	// Head is the last head commit that was seen, and HeadAt when it took the place of another.
	Head   string    `json:"head"`
	HeadAt time.Time `json:"headAt"`
	// Last is the last result, which stands while the pulse is steady.
	Last     Result `json:"last"`
	Progress string `json:"progress"`
	// IsCutShort is set when the client would not wait as long as the caller asked.
	IsCutShort bool `json:"isCutShort,omitempty"`
	// IsGranted is set once the caller's wish about following is dealt with, and Ticket if that was to follow.
	IsGranted bool   `json:"isGranted,omitempty"`
	Ticket    string `json:"ticket,omitempty"`
}

// watched is a pull request whose pulse is taken, with the clone in which it was read.
type watched struct {
	following.Watch
	Ref  model.Ref `json:"ref"`
	Root string    `json:"root"`
}

// ResumeWait begins one of so many seconds if this is the first look.
func (s *Session) ResumeWait(seconds int) *Wait {
	w, options := &Wait{}, s.Options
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

// IsSteady reports whether the last result stands, as far as one request can tell. It asks nothing if a whole read is as cheap or is due.
func (w *Wait) IsSteady(s *Session) bool {
	const spare = 3 // whole reads are kept in hand for when something changes
	if w.IsEarly && w.IsCutShort {
		return true // the caller is told to call again, and that begins with a look
	}
	isDue := !s.Now.Before(w.Due)
	if w.Watched == nil || isDue || w.Affords(spare*w.Cost, s.Now) {
		return false
	}
	pulse := s.GitHub.Pulse(w.Watched.Ref, w.Watched.Root)
	return pulse != nil && w.Watched.IsSteady(*pulse) || s.Traffic.Setbacks > 0 && s.Now.Before(w.End)
}

// Survey takes a whole read, and notes when the head of its one pull request has changed.
func (w *Wait) Survey(s *Session, ref *model.Ref) *Survey {
	v := s.Survey(ref)
	if len(v.Pulls) != 1 {
		return v
	}
	head := v.Pulls[0].Head
	if w.Head != "" && w.Head != head {
		w.HeadAt = s.Now
	}
	w.Head = head
	return v
}

// Keep notes the result of a whole read, and its pull request if it had only one. Another is needed at due, unless that is zero.
func (w *Wait) Keep(v *Survey, r Result, due time.Time) {
	w.Last, w.Cost = r, v.Traffic.Requests
	w.Watched, w.Due = nil, v.Now.Add(following.LongestSteady(w.Cost))
	if len(v.Pulls) == 1 && v.Pulls[0].Standing.Pulse != nil && w.Cost > 1 && v.Traffic.Setbacks == 0 {
		p := v.Pulls[0]
		w.Watched = &watched{following.NewWatch(*p.Standing.Pulse, ci.Awaited(p.Reports, v.Now)), p.Ref, p.root()}
	}
	if due.After(v.Now) && due.Before(w.Due) {
		w.Due = due
	}
}

// GoOn returns the last result, with a request to run operation again unless the time is up.
func (w *Wait) GoOn(s *Session, operation string, carry any) Result {
	requests := 1
	if w.Watched == nil {
		requests = max(w.Cost, 1)
	}
	at, ok := w.Next(s.Now, *s.Traffic, requests)
	r := w.Last
	if ok {
		r.Again = &Again{operation, at.UnixMilli(), w.Progress, carry}
	} else if w.IsCutShort {
		closing := s.Caller.Sentences(note.List{note.WaitCutShort{}})
		return s.FitNotes(present.Answer{Value: r.Value, Notes: r.Notes, Failed: r.Failed, Closing: closing})
	}
	return r
}
