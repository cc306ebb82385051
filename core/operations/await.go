package operations

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/review"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/text/rawjson"
)

// awaiting is what a wait for bots' reviews carries from one look to the next.
type awaiting struct {
	watch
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

func awaitReview(h *host.Host, call Call) (Result, error) {
	s := openSession(h, call)
	a := &awaiting{}
	a.Last.Value = &json.RawMessage{} // which keeps the order of its fields
	if err := rawjson.Decode(string(call.Options.Carry), a); err != nil {
		return Result{}, fmt.Errorf("there is no wait to go on with: %w", err)
	}
	if a.isSteady(s) {
		return a.again(s), nil
	}
	v := s.survey(&a.Ref)
	if len(v.pulls) == 1 {
		if f := v.facts(v.pulls[0], time.Time{}); f.Pull.Reviewers.IsWhole {
			return a.conclude(v, v.pulls[0], f.Pull, true), nil
		}
	}
	problems := append([]string{"The reviews could not be read."}, v.notes.Failures...)
	a.Last, _ = s.answerReview(a.ended(failed, "", problems), nil, notes.Notes{})
	a.Watch = nil
	if s.traffic.Setbacks == 0 {
		return a.Last, nil
	}
	return a.again(s), nil
}

// again returns the last result, which says that the time is up, if it is.
func (a *awaiting) again(s *session) Result { return a.goOn(s, "awaitReview", a) }

// standing names the bots that are still awaited, and says why others will not review.
func (a *awaiting) standing(p *readiness.Pull, now time.Time) (pending, problems []string) {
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
			problems = append(problems, fmt.Sprintf("No whole review came from %s: %s.", b.Name, r.Why))
		case needsAsking(r):
			problems = append(problems, fmt.Sprintf("%s is no longer reviewing, and has not reviewed %.7s; ask again.", b.Name, p.Head))
		}
	}
	return pending, problems
}

// conclude gives the result of one whole read, with all the open comments of the bots that were asked. They count as
// read only in the last result, as the caller sees no other.
func (a *awaiting) conclude(v *survey, p *pull.Pull, facts *readiness.Pull, isAwaited bool) Result {
	pending, problems := a.standing(facts, v.Now)
	isLast, goesOn := len(pending) == 0, len(pending) > 0 && isAwaited
	comments, _ := v.commentsOf(p, turns.Options{})
	l := v.list(slices.DeleteFunc(comments, a.isByOthers), selection{
		needsLines: func(*model.Comment) bool { return isLast }, answeredIn: []*pull.Pull{p},
	})

	var r reviewResult
	names, status := strings.Join(pending, ", "), v.Host.Door.Tool("reviewStatus")
	switch {
	case goesOn:
		r = a.ended(timedOut, "", append(problems, fmt.Sprintf("No review has come from %s yet; %s can wait longer.", names, status)))
	case len(problems)+len(a.Refusals) > 0:
		r = a.ended(failed, "", problems)
	case len(pending) > 0 || len(a.Bots) == 0:
		r = a.ended(started, status+" says how it is going.", nil)
	default:
		r = a.ended(completed, fmt.Sprintf("The bots have %s.", notes.Count(len(l.shown), "open comment")), nil)
	}
	answer, shown := v.answerReview(r, &l, l.notes)
	if isLast && !v.options.Unseen {
		rememberTwins(v.Workspace, l.shown)
		rememberSights(v.Workspace, shown.Comments, shown.Shortened, l.placed)
	}
	if !goesOn {
		return answer
	}
	a.Progress = "Waiting for " + names + "."
	a.keep(v.session, v.pulls, answer, time.Time{})
	return a.again(v.session)
}

func (a *awaiting) isByOthers(c *model.Comment) bool {
	b, isKnown := bots.ReviewerNamed(c.Author)
	return !isKnown || !c.Automated || !slices.Contains(a.Bots, b.Login())
}

func (a *awaiting) ended(status review.Status, message string, problems []string) reviewResult {
	problems = slices.Concat(a.Refusals, problems)
	return reviewResult{
		Success: len(problems) == 0, Status: status, Scope: scopePull,
		Message: strings.TrimSpace(strings.Join(a.Told, " ") + " " + message), Error: strings.Join(problems, " "),
	}
}
