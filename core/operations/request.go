package operations

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
	"copilot-review-reader/core/text"
)

// This file asks for reviews on GitHub, which is #startReview with the scope "pr". await.go waits for them.

const scopePull = "pr"

// invitee is someone whom the caller wants a review from.
type invitee struct {
	login string
	bot   *bots.Bot
}

func (in *input) invitees() (all []invitee) {
	const of = "GitHub logins, or the names of these bots: "
	for _, value := range in.list("reviewers", "logins", false) {
		next := invitee{login: strings.TrimPrefix(strings.TrimSpace(value.Str), "@")}
		if b, isBot := bots.ReviewerNamed(next.login); isBot {
			next = invitee{b.Login(), &b}
		} else if next.login == "" || strings.Trim(strings.ToLower(next.login), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			in.reject("reviewers", "an array of people's "+of+strings.Join(bots.ReviewerNames(), ", "))
		}
		if !slices.ContainsFunc(all, func(other invitee) bool { return strings.EqualFold(other.login, next.login) }) {
			all = append(all, next)
		}
	}
	return all
}

func (i invitee) name() string {
	if i.bot != nil {
		return i.bot.Name
	}
	return i.login
}

// in returns the zero Reviewer if the pull request shows no sign of i.
func (i invitee) in(p *readiness.Pull) turns.Reviewer {
	for _, r := range p.Reviewers.Value {
		if strings.EqualFold(r.Login, i.login) && r.Signs.IsBot == (i.bot != nil) {
			return r
		}
	}
	return turns.Reviewer{}
}

// needsAsking is false for anyone who has been asked for this head or has reviewed it, unless that review was missed.
// A person who requested changes must look again even if replies alone have dealt with their points.
func needsAsking(r turns.Reviewer) bool {
	mustLookAgain := !r.Signs.IsBot && r.Signs.Verdict == model.ChangesRequested
	return r.State != turns.Requested && r.State != turns.Running && (!r.HasReviewed || mustLookAgain)
}

// reviewable returns the one pull request whose pushed head is what the caller has checked out.
func (v *survey) reviewable() (*pull.Pull, *readiness.Pull, error) {
	open := slices.DeleteFunc(slices.Clone(v.pulls), func(p *pull.Pull) bool { return !p.IsOpen() && len(v.pulls) > 1 })
	switch {
	case len(open) == 0:
		return nil, nil, wording.Explained{Clause: "there is no pull request to review; open one first", Causes: v.notes.Failures}
	case len(open) > 1:
		return nil, nil, errors.New("the window has several pull requests; ask from a window or a terminal with only one")
	}
	p := open[0]
	f := v.facts(p, time.Time{})
	switch clone := f.Clone.Value; {
	case !p.IsOpen():
		return nil, nil, fmt.Errorf("the pull request is %s", strings.ToLower(string(p.Stage)))
	case clone.Unpushed > 0:
		return nil, nil, fmt.Errorf("%s, and would not be reviewed; run `git push` first", wording.Unpushed(clone.Unpushed))
	case clone.PushUnseen:
		return nil, nil, errors.New("GitHub does not show the last push yet; try again in a few seconds")
	case !f.Pull.Reviewers.IsWhole:
		return nil, nil, wording.Explained{Clause: "who has been asked already could not be read", Causes: f.Failures}
	}
	return p, f.Pull, nil
}

func previewRequest(h *host.Host, call Call) (Result, error) {
	request, err := parseReview(h, call)
	if err != nil {
		return Result{}, err
	}
	var lines []string
	p, facts, err := openSession(h, call).survey(nil).reviewable()
	for _, i := range request.invitees {
		switch {
		case err == nil && !needsAsking(i.in(facts)):
			lines = append(lines, i.name()+" (asked already)")
		case i.bot != nil && i.bot.Command != "":
			lines = append(lines, fmt.Sprintf("%s, by posting %q", i.name(), i.bot.Command))
		default:
			lines = append(lines, i.name())
		}
	}
	where := "the branch's pull request"
	if err == nil {
		where = text.Inert(p.Ref.String())
	}
	markdown := fmt.Sprintf("**Ask %s** to review %s.", notes.Count(len(lines), "reviewer"), where)
	for _, line := range lines {
		markdown += text.Break + "• " + text.Inert(line)
	}
	return result(map[string]string{"markdown": markdown}, notes.Notes{}), nil
}

func requestReview(h *host.Host, call Call) (Result, error) {
	request, err := parseReview(h, call)
	if err != nil {
		return Result{}, err
	}
	s := openForWriting(h, call)
	v := s.survey(nil)
	p, facts, err := v.reviewable()
	if err != nil {
		refusal := reviewResult{Status: failed, Scope: scopePull, Error: "Nobody was asked: " + wording.Failure(err)}
		answer, _ := s.answerReview(refusal, nil, notes.Notes{})
		return answer, nil
	}

	a := &awaiting{watch: *resumeWatch(s, call.Options.reviewSeconds()), Ref: p.Ref}
	a.Head = p.Head
	a.invite(s, p, facts, request.invitees)
	a.Told = append(a.Told, store.Lapses(h).Sentences...)
	return a.conclude(v, p, facts, request.isAwaited), nil
}

// invite asks those who have not been asked yet, and notes the bots to wait for.
func (a *awaiting) invite(s *session, p *pull.Pull, facts *readiness.Pull, invitees []invitee) {
	var asked, known []string
	var err error
	for _, i := range invitees {
		if needsAsking(i.in(facts)) {
			if !gh.IsLasting(err) {
				err = s.ask(p, i, i.in(facts))
			}
			if err != nil {
				a.Refusals = append(a.Refusals, fmt.Sprintf("%s could not be asked: %v.", i.name(), err))
				continue
			}
			asked = append(asked, i.name())
			a.JustAsked = append(a.JustAsked, i.login)
		} else {
			known = append(known, i.name())
		}
		if i.bot != nil {
			a.Bots = append(a.Bots, i.login)
		}
	}
	if len(asked) > 0 {
		a.Told = append(a.Told, fmt.Sprintf("Asked %s to review %.7s.", strings.Join(asked, ", "), p.Head))
	}
	if len(known) > 0 {
		a.Told = append(a.Told, fmt.Sprintf("Not asked again for this commit: %s.", strings.Join(known, ", ")))
	}
}

func (s *session) ask(p *pull.Pull, i invitee, before turns.Reviewer) error {
	switch {
	case s.isLate():
		return resolve.ErrLate
	case i.bot != nil && before.Signs.IsRequested:
		return p.AskBotAnew(*i.bot)
	case i.bot != nil:
		return p.AskBot(*i.bot)
	}
	return p.AskPerson(i.login)
}
