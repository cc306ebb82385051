package operations

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/status"
	"copilot-review-reader/core/text"
)

// This file asks for reviews on GitHub, which is #startReview with the scope "pr". await.go waits for them.

const scopePull = "pr"

// invitee is someone whom the caller wants a review from.
type invitee struct {
	login string
	bot   *reviewer.Bot
}

func (in *input) invitees() (all []invitee) {
	const of = "GitHub logins, or the names of these bots: "
	for _, value := range in.list("reviewers", "logins", false) {
		next := invitee{login: strings.TrimPrefix(strings.TrimSpace(value.Str), "@")}
		if b, isBot := reviewer.BotNamed(next.login); isBot {
			next = invitee{b.Login, &b}
		} else if next.login == "" || strings.Trim(strings.ToLower(next.login), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			in.reject("reviewers", "an array of people's "+of+strings.Join(reviewer.BotNames(), ", "))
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
func (i invitee) in(p *status.Pull) reviewer.Reviewer {
	for _, r := range p.Reviewers {
		if strings.EqualFold(r.Login, i.login) && r.Signs.IsBot == (i.bot != nil) {
			return r
		}
	}
	return reviewer.Reviewer{}
}

// needsAsking is false for anyone who has been asked for this head or has reviewed it, unless that review was missed.
func needsAsking(r reviewer.Reviewer) bool {
	return r.State != reviewer.Requested && r.State != reviewer.Running && !r.HasReviewed
}

// reviewable returns the one pull request whose pushed head is what the caller has checked out.
func (v *survey) reviewable() (*github.Pull, status.Facts, error) {
	open := slices.DeleteFunc(slices.Clone(v.pulls), func(p *github.Pull) bool { return !p.IsOpen() && len(v.pulls) > 1 })
	switch {
	case len(open) == 0:
		return nil, status.Facts{}, errors.New(strings.TrimSuffix("there is no pull request to review; open one first. "+strings.Join(v.failures, " "), "."))
	case len(open) > 1:
		return nil, status.Facts{}, errors.New("the window has several pull requests; ask from a window or a terminal with only one")
	}
	p := open[0]
	f := v.facts(p, time.Time{})
	switch {
	case !p.IsOpen():
		return nil, f, fmt.Errorf("the pull request is %s", strings.ToLower(f.Pull.State))
	case f.Unpushed > 0:
		return nil, f, fmt.Errorf("%s not pushed, and would not be reviewed; run `git push` first", map[bool]string{true: "1 commit is", false: fmt.Sprintf("%d commits are", f.Unpushed)}[f.Unpushed == 1])
	case f.PushUnseen:
		return nil, f, errors.New("GitHub does not show the last push yet; try again in a few seconds")
	case !p.KnowsReviewers():
		return nil, f, errors.New(strings.TrimSuffix("who has been asked already could not be read. "+strings.Join(f.Unreadable, " "), "."))
	}
	return p, f, nil
}

func previewRequest(h *host.Host, call Call) (Result, error) {
	request, err := parseReview(call.Input)
	if err != nil {
		return Result{}, err
	}
	var lines []string
	p, f, err := openSession(h, call).survey(nil).reviewable()
	for _, i := range request.invitees {
		switch {
		case err == nil && !needsAsking(i.in(f.Pull)):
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
	markdown := fmt.Sprintf("**Ask %s to review %s.**\n", notes.Count(len(lines), "reviewer"), where)
	for _, line := range lines {
		markdown += "\n- " + text.Inert(line)
	}
	return result(map[string]string{"markdown": markdown}, notes.Notes{}), nil
}

func requestReview(h *host.Host, call Call) (Result, error) {
	request, err := parseReview(call.Input)
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.TakeTurn()
	v := s.survey(nil)
	p, f, err := v.reviewable()
	if err != nil {
		return result(reviewResult{Status: failed, Scope: scopePull, Error: fmt.Sprintf("Nobody was asked: %s.", strings.TrimSpace(err.Error()))}, notes.Notes{}), nil
	}

	a := &awaiting{watch: *resumeWatch(s, call.Options, call.Options.reviewSeconds()), Ref: p.Ref, LongestText: call.Options.MostBytes / 12}
	var asked, known []string
	var lockout error
	for _, i := range request.invitees {
		switch err := lockout; {
		case !needsAsking(i.in(f.Pull)):
			known = append(known, i.name())
		default:
			if err == nil && call.Options.isLate(h) {
				err = resolve.ErrLate
			}
			if err == nil {
				err = ask(p, i)
			}
			if err != nil {
				a.Refusals = append(a.Refusals, fmt.Sprintf("%s could not be asked: %v.", i.name(), err))
				if github.IsLasting(err) {
					lockout = err
				}
				continue
			}
			asked, a.JustAsked = append(asked, i.name()), append(a.JustAsked, i.login)
		}
		if i.bot != nil {
			a.Bots = append(a.Bots, i.login)
		}
	}
	if len(asked) > 0 {
		a.Message = fmt.Sprintf("Asked %s to review %.7s. ", strings.Join(asked, ", "), p.Head())
	}
	if len(known) > 0 {
		a.Message += fmt.Sprintf("Not asked again for this commit: %s. ", strings.Join(known, ", "))
	}
	for _, lapse := range journal.Lapses(h).Sentences {
		a.Message += lapse + " "
	}
	a.Head = p.Head()
	return a.conclude(v, p, f, request.isAwaited, call.Options), nil
}

func ask(p *github.Pull, i invitee) error {
	if i.bot != nil {
		return p.AskBot(*i.bot)
	}
	return p.AskPerson(i.login)
}

func isBy(bots []string) func(*comment.Comment) bool {
	return func(c *comment.Comment) bool {
		b, isKnown := reviewer.BotNamed(c.Author)
		return isKnown && c.Automated && !c.Source.IsPrivate() && slices.Contains(bots, b.Login)
	}
}
