package github

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/reviewer"
)

// AskPerson adds a person to the reviewers. REST only ever adds, so nobody who was asked before is dropped.
func (p *Pull) AskPerson(login string) error {
	route := fmt.Sprintf("%s/pulls/%d/requested_reviewers", p.restPath(), p.Number)
	reply, failure := p.client.post(p.client.write, route, map[string][]string{"reviewers": {login}})
	if failure != nil {
		return failure
	}
	// GitHub answers 201 for a login that does not exist. It lists a bot under another name, and the wait checks on those.
	isAdded := slices.ContainsFunc(reply.body.Get("requested_reviewers.#.login").Array(), func(added gjson.Result) bool { return strings.EqualFold(added.Str, login) })
	if !isAdded && !strings.HasSuffix(login, "[bot]") {
		return errors.New("GitHub did not add this reviewer; check the spelling of the login")
	}
	return nil
}

// AskBot posts the bot's command bare, as some bots take nothing else in the comment.
func (p *Pull) AskBot(b reviewer.Bot) error {
	if b.Command == "" {
		return p.askCopilot(b)
	}
	said, err := p.addComment(b.Command)
	if err == nil {
		journal.Commands(p.Repository).Store(said.id, p.head)
	}
	return err
}

var copilotRefusals = map[string]string{
	"NO_QUOTA_REMAINING":                "your quota of Copilot reviews is spent; wait until it is renewed, or raise it",
	"ACTOR_INELIGIBLE":                  "this account has no Copilot code review; check its Copilot plan",
	"REPOSITORY_INELIGIBLE":             "Copilot code review is not enabled for this repository; ask an owner to enable it",
	"APP_NOT_INSTALLED":                 "Copilot's review app is not installed on this repository; ask an owner to enable it",
	"LICENSED_ORGANIZATION_UNAVAILABLE": "the organisation that licenses your Copilot cannot be used here; check your Copilot settings",
}

func (p *Pull) askCopilot(b reviewer.Bot) error {
	const mutation = "requestCopilotCodeReview"
	r, lacked := p.client.send(p.client.write, "mutation AskCopilot", func(d *document) string {
		d.optionals = append(d.optionals, "Mutation."+mutation)
		return fmt.Sprintf("%s(input:{pullRequestId:%s}){success failureReason}", mutation, d.variable("pull", "ID!", p.nodeID))
	})
	if len(lacked) > 0 {
		return p.AskPerson(b.Login + "[bot]") // the first wrote nothing, as this server does not know it
	}
	if failure := r.problemWith(mutation); failure != nil {
		return failure
	}
	reason := r.data.Get(mutation + ".failureReason").Str
	if isPending := reason == "REQUEST_CONFLICT"; isPending || r.data.Get(mutation+".success").Bool() {
		return nil
	}
	return errors.New(cmp.Or(copilotRefusals[reason], "GitHub refused ("+cmp.Or(notes.Quote(reason), "no reason given")+"); ask on the web"))
}
