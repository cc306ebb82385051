package review

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/tools"
)

// invitee is someone whom the caller wants a review from.
type invitee struct {
	login string
	bot   *bots.Bot
}

func parseInvitees(in *tools.Input) (all []invitee) {
	const of = "GitHub logins, or the names of these bots: "
	for _, value := range in.List("reviewers", "logins", false) {
		next := invitee{login: strings.TrimPrefix(strings.TrimSpace(value.Str), "@")}
		if b, isBot := bots.ReviewerNamed(next.login); isBot {
			next = invitee{b.Login(), &b}
		} else if next.login == "" || strings.Trim(strings.ToLower(next.login), "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			in.Reject("reviewers", "an array of people's "+of+strings.Join(bots.ReviewerNames(), ", "))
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

// reviewable returns the one pull request to review, unless the caller's checkout has commits of it to push.
func reviewable(v *tools.Survey) (*tools.Pull, *readiness.Pull, error) {
	open := slices.DeleteFunc(slices.Clone(v.Pulls), func(p *tools.Pull) bool { return !p.IsOpen() && len(v.Pulls) > 1 })
	switch {
	case len(open) == 0:
		return nil, nil, fault.NoPullToReview.Explained(v.Notes.Failures())
	case len(open) > 1:
		return nil, nil, fault.SeveralPullsToReview
	}
	p := open[0]
	f := v.Facts(p, time.Time{})
	switch clone := f.Clone.Value; {
	case p.Stage == model.Merged:
		return nil, nil, fault.PullMerged
	case !p.IsOpen():
		return nil, nil, fault.PullClosed
	case f.IsStackRewritten():
		return nil, nil, fault.StackRewritten
	case clone.Unpushed > 0:
		return nil, nil, &fault.Unpushed{Count: clone.Unpushed, To: f.Pull.Push}
	case clone.PushUnseen:
		return nil, nil, fault.PushUnseen
	case !f.Pull.Reviewers.IsWhole:
		return nil, nil, fault.ReviewersUnread.Explained(f.Failures)
	}
	return p, f.Pull, nil
}

// PreviewRequest describes a request for reviews on GitHub, for a person to confirm.
func PreviewRequest(h *host.Host, call tools.Call) (tools.Result, error) {
	request, err := parseRequest(call)
	if err != nil {
		return tools.Result{}, err
	}
	p, facts, err := reviewable(tools.Open(h, call).Survey(request.pull))
	var invitations []present.Invitation
	for _, i := range request.invitees {
		next := present.Invitation{Name: i.name(), IsAskedAlready: err == nil && !needsAsking(i.in(facts))}
		if i.bot != nil {
			next.Command = i.bot.Command
		}
		invitations = append(invitations, next)
	}
	var where *model.Ref
	if err == nil {
		where = &p.Ref
	}
	return tools.Value(present.PreviewRequest(invitations, where)), nil
}

// Request asks for reviews on GitHub, and takes the first look at them.
func Request(h *host.Host, call tools.Call) (tools.Result, error) {
	const usualWaitSeconds = 300
	request, err := parseRequest(call)
	if err != nil {
		return tools.Result{}, err
	}
	s := tools.OpenForWriting(h, call)
	v := s.Survey(request.pull)
	p, facts, err := reviewable(v)
	if err != nil {
		refusal := present.ReviewResult{Status: present.ReviewFailed, Scope: pullScope, Error: s.Caller.Paragraph(note.NobodyAsked{Why: err})}
		return answerWithoutComments(s, refusal), nil
	}

	a := &awaiting{Wait: *s.ResumeWait(cmp.Or(call.Options.ReviewSeconds, usualWaitSeconds)), Ref: p.Ref}
	a.Head = p.Head
	a.invite(s, p, facts, request.invitees)
	return a.conclude(v, p, facts, request.isAwaited), nil
}

// invite asks those who have not been asked yet, and notes the bots to wait for.
func (a *awaiting) invite(s *tools.Session, p *tools.Pull, facts *readiness.Pull, invitees []invitee) {
	var asked, known []string
	var told, refusals note.List
	var err error
	for _, i := range invitees {
		if needsAsking(i.in(facts)) {
			if !fault.IsLasting(err) {
				err = ask(s, p, i, i.in(facts))
			}
			if err != nil {
				refusals.Add(note.NotAsked{Reviewer: i.name(), Why: err})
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
		told.Add(note.Asked{Reviewers: asked, Head: p.Head})
	}
	if len(known) > 0 {
		told.Add(note.AskedBefore{Reviewers: known})
	}
	told.Add(store.Lapses(s.Host)...)
	a.Told, a.Refusals = s.Caller.Sentences(told), s.Caller.Sentences(refusals)
}

func ask(s *tools.Session, p *tools.Pull, i invitee, before turns.Reviewer) error {
	switch {
	case s.IsLate():
		return fault.TooLate
	case i.bot == nil:
		return p.Writer.AskPerson(i.login)
	case i.bot.Command == "" && before.Signs.IsRequested:
		return p.Writer.AskCopilotAnew(*i.bot, before.Signs.AskedAt)
	case i.bot.Command == "":
		return p.Writer.AskCopilot(*i.bot)
	}
	// The command is posted bare, as some bots take nothing else in the comment.
	post, _, err := tools.PostComment(p.Discussion, p.Writer.Comment, i.bot.Command)
	if err == nil {
		p.Journal.Commands().Store(post.ID, p.Head)
	}
	return err
}
