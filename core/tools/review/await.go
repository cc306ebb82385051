package review

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/text/rawjson"
	"copilot-review-reader/core/tools"
)

// awaiting is what a wait for bots' reviews carries from one look to the next.
type awaiting struct {
	tools.Wait
	Ref       model.Ref `json:"ref"`
	Bots      []string  `json:"bots"`
	JustAsked []string  `json:"justAsked"`
	// Refusals and Told begin the error and the message of every result.
	Refusals []string `json:"refusals"`
	Told     []string `json:"told"`
	// Before holds the time of each bot's last sign when it was asked. GitHub can take a moment to show a request,
	// and until then that old sign must not pass for the answer.
	Before map[string]time.Time `json:"before"`
}

// Await takes each later look at the reviews that Request has asked for.
func Await(h *host.Host, call tools.Call) (tools.Result, error) {
	s := tools.Open(h, call)
	a := &awaiting{}
	a.Last.Value = &json.RawMessage{} // which keeps the order of its fields
	if err := rawjson.Decode(string(call.Options.Carry), a); err != nil {
		return tools.Result{}, fault.NoWait.Because(err)
	}
	if a.IsSteady(s) {
		return a.again(s), nil
	}
	v := s.Survey(&a.Ref)
	if len(v.Pulls) == 1 {
		if f := v.Facts(v.Pulls[0], time.Time{}); f.Pull.Reviewers.IsWhole {
			return a.conclude(v, v.Pulls[0], f.Pull, true), nil
		}
	}

	problems := append(note.List{note.ReviewsUnread{}}, v.Notes.Failures()...)
	a.Last, a.Watched = answerWithoutComments(s, a.ended(s, present.ReviewFailed, problems)), nil
	if s.Traffic.Setbacks == 0 {
		return a.Last, nil
	}
	return a.again(s), nil
}

// again returns the last result, which says that the time is up, if it is.
func (a *awaiting) again(s *tools.Session) tools.Result { return a.GoOn(s, "awaitReview", a) }

// conclude gives the result of one whole read, with all the open comments of the bots that were asked. They count as
// read only in the last result, as the caller sees no other.
func (a *awaiting) conclude(v *tools.Survey, p *tools.Pull, facts *readiness.Pull, isAwaited bool) tools.Result {
	s := v.Session
	pending, problems := a.standing(facts, v.Now)
	isLast, goesOn := len(pending) == 0, len(pending) > 0 && isAwaited
	comments, _ := s.CommentsOf(p, turns.Options{})
	list := s.List(slices.DeleteFunc(comments, a.isByOthers), tools.Selection{
		NeedsLines: func(*model.Comment) bool { return isLast }, AnsweredIn: []*tools.Pull{p},
	})

	var r present.ReviewResult
	switch {
	case goesOn:
		r = a.ended(s, present.ReviewTimedOut, append(problems, note.NoReviewYet{Bots: pending}))
	case len(problems)+len(a.Refusals) > 0:
		r = a.ended(s, present.ReviewFailed, problems)
	case len(pending) > 0 || len(a.Bots) == 0:
		r = a.ended(s, present.ReviewStarted, nil, note.ReviewsStarted{})
	default:
		r = a.ended(s, present.ReviewCompleted, nil, note.BotsReviewed{Comments: len(list.Shown)})
	}
	if isLast && !s.Options.Unseen {
		s.RememberTwins(list.Shown)
	}
	result := answer(s, r, list.Shown, list.Notes, isLast)
	if !goesOn {
		return result
	}
	a.Progress = s.Caller.Paragraph(note.WaitingForReviews{Bots: pending})
	a.Keep(v, result, time.Time{})
	return a.again(s)
}

func (a *awaiting) ended(s *tools.Session, status present.ReviewStatus, problems note.List, message ...note.Note) present.ReviewResult {
	errs := slices.Concat(a.Refusals, s.Caller.Sentences(problems))
	return present.ReviewResult{
		Success: len(errs) == 0, Status: status, Scope: pullScope,
		Message: strings.Join(slices.Concat(a.Told, s.Caller.Sentences(message)), " "), Error: strings.Join(errs, " "),
	}
}

// standing names the bots that are still awaited, and says why others will not review.
func (a *awaiting) standing(p *readiness.Pull, now time.Time) (pending []string, problems note.List) {
	isFirstLook := a.Before == nil
	if isFirstLook {
		a.Before = map[string]time.Time{}
	}
	for _, login := range a.Bots {
		b, _ := bots.ReviewerNamed(login)
		r := invitee{login, &b}.in(p)
		if isFirstLook {
			a.Before[login] = r.Signs.At
		}
		isUnheard := slices.Contains(a.JustAsked, login) && r.Signs.At.Equal(a.Before[login]) && now.Sub(a.Start) < time.Minute
		switch {
		case r.State == turns.Running || r.State == turns.Requested || isUnheard && (isFirstLook || needsAsking(r)):
			pending = append(pending, b.Name)
		case r.State == turns.Missed:
			problems.Add(note.ReviewMissed{Bot: b.Name, Why: r.Why})
		case needsAsking(r):
			problems.Add(note.NoLongerReviewing{Bot: b.Name, Head: p.Head})
		}
	}
	return pending, problems
}

func (a *awaiting) isByOthers(c *model.Comment) bool {
	b, isKnown := bots.ReviewerNamed(c.Author)
	return !isKnown || !c.Automated || !slices.Contains(a.Bots, b.Login())
}
