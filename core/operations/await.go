package operations

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/status"
)

// awaiting is what a wait for bots' reviews carries from one look to the next.
type awaiting struct {
	watch
	Ref       github.Ref `json:"ref"`
	Bots      []string   `json:"bots"`
	JustAsked []string   `json:"justAsked"`
	Refusals  []string   `json:"refusals"`
	Message   string     `json:"message"`
	// LongestText bounds the result's message and error, if it is above 0.
	LongestText int `json:"longestText,omitempty"`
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
	if len(v.pulls) == 1 && v.pulls[0].KnowsReviewers() {
		return a.conclude(v, v.pulls[0], v.facts(v.pulls[0], time.Time{}), true, call.Options), nil
	}
	problem := "The reviews could not be read. " + strings.Join(v.failures, " ")
	a.Last, a.Pulse = a.ended(reviewResult{Status: failed}, notes.Notes{}, problem), nil
	if s.Traffic.Setbacks == 0 {
		return a.Last, nil
	}
	return a.again(s), nil
}

// again returns the last result, which says that the time is up, if it is.
func (a *awaiting) again(s *session) Result { return a.goOn(s, "awaitReview", a) }

// conclude gives the result of one whole read.
func (a *awaiting) conclude(v *survey, p *github.Pull, f status.Facts, isAwaited bool, options Options) Result {
	var pending, problems []string
	isFirstLook := a.Before == nil
	if isFirstLook {
		a.Before = map[string]time.Time{}
	}
	for _, login := range a.Bots {
		b, _ := reviewer.BotNamed(login)
		r := invitee{login, &b}.in(f.Pull)
		if isFirstLook {
			a.Before[login] = r.Signs.At
		}
		isUnheard := slices.Contains(a.JustAsked, login) && r.Signs.At.Equal(a.Before[login]) && v.Now.Sub(a.Start) < time.Minute
		switch {
		case r.State == reviewer.Running || r.State == reviewer.Requested || isUnheard && (isFirstLook || needsAsking(r)):
			pending = append(pending, b.Name)
		case r.State == reviewer.Missed:
			problems = append(problems, fmt.Sprintf("No whole review came from %s: %s.", b.Name, r.Why))
		case needsAsking(r):
			problems = append(problems, fmt.Sprintf("%s is no longer reviewing, and has not reviewed %.7s; ask again.", b.Name, p.Head()))
		}
	}

	r, n := a.withComments(v, p, options, len(pending) == 0)
	switch names := strings.Join(pending, ", "); {
	case len(pending) > 0 && isAwaited:
		r.Status, a.Progress = timedOut, "Waiting for "+names+"."
		problems = append(problems, fmt.Sprintf("No review has come from %s yet; %s can wait longer.", names, v.Door.Tool("reviewStatus")))
		a.settle(v.session, v.pulls, a.ended(r, n, problems...), time.Time{})
		return a.again(v.session)
	case len(problems)+len(a.Refusals) > 0:
		r.Status = failed
	case len(pending) > 0 || len(a.Bots) == 0:
		r.Status, r.Message = started, v.Door.Tool("reviewStatus")+" says how it is going."
	default:
		r.Status, r.Message = completed, fmt.Sprintf("The bots have %s.", notes.Count(*r.CommentsFound, "open comment"))
	}
	return a.ended(r, n, problems...)
}

// withComments gives all the open comments of the bots that were asked. They count as read only in the last result,
// as the caller sees no other.
func (a *awaiting) withComments(v *survey, p *github.Pull, options Options, isLast bool) (reviewResult, notes.Notes) {
	all, _ := p.Comments(v.states().States[p.Repository], github.Options{})
	all = slices.DeleteFunc(all, func(c *comment.Comment) bool { return !isBy(a.Bots)(c) || !c.IsOpen() && c.Review == "" })
	n := placing.PlaceFor(v.Workspace, all, func(c *comment.Comment) bool { return isLast && c.IsOpen() })
	comments := slices.DeleteFunc(mergeShown(all), func(c *comment.Comment) bool { return !c.IsOpen() })
	shown, n := firstPage(v.Workspace, comments, options, n)
	if isLast && !options.Unseen {
		rememberTwins(v.Workspace, comments)
		rememberSights(v.Workspace, shown.Comments, shown.Shortened, all)
	}
	found := len(comments)
	return reviewResult{CommentsFound: &found, Comments: shown.Comments}, n
}

func (a *awaiting) ended(r reviewResult, n notes.Notes, problems ...string) Result {
	r.Scope, r.Message, r.Error = scopePull, strings.TrimSpace(a.Message+r.Message), strings.Join(slices.Concat(a.Refusals, problems), " ")
	if r.Success = r.Error == ""; a.LongestText > 0 {
		r.Message, r.Error = clip(r.Message, a.LongestText), clip(r.Error, a.LongestText)
	}
	return result(r, n)
}
