package pull

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/github/gh"
)

func (p *Pull) reviewersRoute() string {
	return fmt.Sprintf("%s/pulls/%d/requested_reviewers", gh.Route(p.Repo), p.Number)
}

// AskPerson adds a person to the reviewers. REST only ever adds, so nobody who was asked before is dropped.
func (p *Pull) AskPerson(login string) error {
	reply, failure := p.writer().Post(p.reviewersRoute(), map[string][]string{"reviewers": {login}})
	if failure != nil {
		return failure
	}
	// GitHub answers 201 for a login that does not exist. It lists a bot under another name, and the wait checks on those.
	added := reply.Body.Get("requested_reviewers.#.login").Array()
	isAdded := slices.ContainsFunc(added, func(one gjson.Result) bool { return strings.EqualFold(one.Str, login) })
	if !isAdded && !strings.HasSuffix(login, "[bot]") {
		return errors.New("GitHub did not add this reviewer; check the spelling of the login")
	}
	return nil
}

// AskBot posts the bot's command bare, as some bots take nothing else in the comment.
func (p *Pull) AskBot(b bots.Bot) error {
	if b.Command == "" {
		if err := p.askCopilot(b, false); !errors.Is(err, errStillRequested) {
			return err
		}
		return nil // somebody has just asked it
	}
	post, err := p.addComment(b.Command)
	if err == nil {
		store.Commands(p.Repository).Store(post.ID, p.Head)
	}
	return err
}

var errStillRequested = errors.New("GitHub keeps the old request, which was never answered; remove the reviewer on the web, and ask again")

// AskBotAnew is for a bot that GitHub still lists for a request that it missed. GitHub takes no second request for
// Copilot, so the first is withdrawn. It is tried without that first, as a refusal must not wipe out the sign of the miss.
func (p *Pull) AskBotAnew(b bots.Bot) error {
	if b.Command != "" {
		return p.AskBot(b)
	}
	if err := p.askCopilot(b, true); !errors.Is(err, errStillRequested) {
		return err
	}
	reply, failure := p.writer().Delete(p.reviewersRoute(), map[string][]string{"reviewers": {b.Login() + "[bot]"}})
	if failure != nil {
		return fmt.Errorf("remove it from the reviewers on the web first, as its old request could not be withdrawn: %w", failure)
	}
	for _, login := range reply.Body.Get("requested_reviewers.#.login").Array() {
		if left, _ := bots.ReviewerNamed(login.Str); left.Name == b.Name {
			return errStillRequested
		}
	}
	err := p.askCopilot(b, false)
	if err != nil && !errors.Is(err, errStillRequested) {
		return fmt.Errorf("its old request was withdrawn, but %w", err)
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

func (p *Pull) askCopilot(b bots.Bot, isListed bool) error {
	const mutation = "requestCopilotCodeReview"
	r := p.writer().Mutate("AskCopilot", func(d *gh.Document) string {
		// A lack is learnt only by a query, so Optional always keeps this field.
		field := d.Optional("Mutation", mutation)
		return fmt.Sprintf("%s(input:{pullRequestId:%s}){success failureReason}", field, d.Variable("pull", "ID!", p.nodeID))
	})
	if len(r.Lacked) > 0 && isListed {
		return errStillRequested // REST would report success, and do nothing
	}
	if len(r.Lacked) > 0 {
		return p.AskPerson(b.Login() + "[bot]") // the first wrote nothing, as this server does not know it
	}
	if failure := r.ProblemWith(mutation); failure != nil {
		return failure
	}
	reason := r.Data.Get(mutation + ".failureReason").Str
	if reason == "REQUEST_CONFLICT" {
		return errStillRequested
	}
	if r.Data.Get(mutation + ".success").Bool() {
		return nil
	}
	unexplained := fmt.Sprintf("GitHub refused (%s); ask on the web", cmp.Or(notes.Quote(reason), "no reason given"))
	return errors.New(cmp.Or(copilotRefusals[reason], unexplained))
}
