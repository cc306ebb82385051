package github

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// This file asks for reviews.

// AskPerson adds a person to the reviewers. REST only ever adds, so nobody who was asked before is dropped.
func (w *Writer) AskPerson(login string) error {
	reply, failure := w.write().Post(fmt.Sprintf("%s/pulls/%d/requested_reviewers", w.Route(), w.Number), map[string][]string{"reviewers": {login}})
	if failure != nil {
		return failure
	}
	// GitHub answers 201 for a login that does not exist. It lists a bot under another name, and the wait checks on those.
	added := reply.Body.Get("requested_reviewers.#.login").Array()
	isAdded := slices.ContainsFunc(added, func(one gjson.Result) bool { return strings.EqualFold(one.Str, login) })
	if !isAdded && !strings.HasSuffix(login, "[bot]") {
		return fault.ReviewerNotAdded
	}
	return nil
}

// AskCopilot is for a Copilot that GitHub does not list as asked.
func (w *Writer) AskCopilot(copilot bots.Bot) error {
	if err := w.requestCopilot(copilot, false); err != fault.StillRequested {
		return err
	}
	return nil // somebody has just asked it
}

// AskCopilotAnew is for a Copilot that GitHub still lists for the request of askedAt, which it missed. The ways that take
// nothing away are tried first, as a refusal must not wipe out the sign of the miss. REST cannot withdraw its request.
func (w *Writer) AskCopilotAnew(copilot bots.Bot, askedAt time.Time) error {
	if err := w.requestCopilot(copilot, true); err != fault.StillRequested {
		return err
	}
	isCopilot := func(a model.Account) bool {
		b, _ := bots.ReviewerNamed(a.Login)
		return a.IsBot && b.Name == copilot.Name
	}
	now, isWhole, err := w.setReviewers([]model.Account{{Login: copilot.Login(), IsBot: true}}, true)
	isNew := func(r model.ReviewRequest) bool { return isCopilot(r.Of) && r.At.After(askedAt) }
	switch {
	case err != nil || slices.ContainsFunc(now.Requests, isNew):
		return err
	case !isWhole: // the list could not be set without dropping someone
		return fault.StillRequested
	}

	if _, _, err = w.setReviewers(slices.DeleteFunc(now.Awaited, isCopilot), false); err != nil {
		return fault.NotWithdrawn.Because(err)
	}
	err = w.requestCopilot(copilot, false)
	if err != nil && err != fault.StillRequested {
		return fault.WithdrawnInVain.Because(err)
	}
	return err
}

// setReviewers returns who is asked afterwards. That is not whole if it has a team, whose name needs a further scope.
func (w *Writer) setReviewers(accounts []model.Account, adds bool) (now model.Activity, isWhole bool, err error) {
	const mutation = "requestReviewsByLogin"
	logins := map[bool][]string{false: {}, true: {}} // by whether they are bots
	for _, a := range accounts {
		logins[a.IsBot] = append(logins[a.IsBot], a.String())
	}
	r := w.write().Mutate("SetReviewers", gh.Variables{"pull": w.nodeID, "people": logins[false], "bots": logins[true], "union": adds})
	if failure := r.ProblemWith(mutation); failure != nil {
		return now, false, failure
	}
	pull := r.Data.Get(mutation + ".pullRequest")
	now = parseActivity(pull.Map())
	return now, pull.Get("reviewRequests.totalCount").Raw == strconv.Itoa(len(now.Awaited)), nil
}

func (w *Writer) requestCopilot(copilot bots.Bot, isListed bool) error {
	const mutation = "requestCopilotCodeReview"
	r := w.write().Mutate("AskCopilot", gh.Variables{"pull": w.nodeID})
	reason := r.Data.Get(mutation + ".failureReason").Str
	switch failure := r.ProblemWith(mutation); {
	case len(r.Lacked) > 0 && isListed:
		return fault.StillRequested // REST would report success, and do nothing
	case len(r.Lacked) > 0:
		return w.AskPerson(copilot.Login() + "[bot]") // the first wrote nothing, as this server does not know it
	case failure != nil:
		return failure
	case reason == "REQUEST_CONFLICT":
		return fault.StillRequested
	case r.Data.Get(mutation + ".success").Bool():
		return nil
	case copilotRefusals[reason] != 0:
		return copilotRefusals[reason]
	}
	return fault.CopilotRefused.Because(fault.Said(reason))
}

var copilotRefusals = map[string]fault.Code{
	"NO_QUOTA_REMAINING":                fault.CopilotQuotaSpent,
	"ACTOR_INELIGIBLE":                  fault.CopilotNotInPlan,
	"REPOSITORY_INELIGIBLE":             fault.CopilotNotEnabled,
	"APP_NOT_INSTALLED":                 fault.CopilotNotInstalled,
	"LICENSED_ORGANIZATION_UNAVAILABLE": fault.CopilotLicenceUnusable,
}
