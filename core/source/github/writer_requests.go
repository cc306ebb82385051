package github

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github/gh"
)

// This file asks for reviews.

func (w *Writer) reviewersRoute() string {
	return fmt.Sprintf("%s/pulls/%d/requested_reviewers", w.Route(), w.Number)
}

// AskPerson adds a person to the reviewers. REST only ever adds, so nobody who was asked before is dropped.
func (w *Writer) AskPerson(login string) error {
	reply, failure := w.write().Post(w.reviewersRoute(), map[string][]string{"reviewers": {login}})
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

// AskCopilotAnew is for a Copilot that GitHub still lists for a request that it missed. GitHub takes no second request,
// so the first is withdrawn. It is tried without that first, as a refusal must not wipe out the sign of the miss.
func (w *Writer) AskCopilotAnew(copilot bots.Bot) error {
	if err := w.requestCopilot(copilot, true); err != fault.StillRequested {
		return err
	}
	reply, failure := w.write().Delete(w.reviewersRoute(), map[string][]string{"reviewers": {copilot.Login() + "[bot]"}})
	if failure != nil {
		return fault.NotWithdrawn.Because(failure)
	}
	for _, login := range reply.Body.Get("requested_reviewers.#.login").Array() {
		if left, _ := bots.ReviewerNamed(login.Str); left.Name == copilot.Name {
			return fault.StillRequested
		}
	}
	err := w.requestCopilot(copilot, false)
	if err != nil && err != fault.StillRequested {
		return fault.WithdrawnInVain.Because(err)
	}
	return err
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
