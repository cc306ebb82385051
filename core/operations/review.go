package operations

import (
	"fmt"
	"strings"

	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/internal/fit"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/review"
	"copilot-review-reader/core/text"
)

// reviewResult is #startReview's result. Its JSON form is public.
type reviewResult struct {
	Success             bool             `json:"success"`
	Status              review.Status    `json:"status"`
	Scope               string           `json:"scope"`
	CommentsFound       *int             `json:"commentsFound,omitempty"`
	Comments            []*model.Comment `json:"comments,omitzero"`
	Message             string           `json:"message,omitempty"`
	Error               string           `json:"error,omitempty"`
	UnreviewedFiles     []string         `json:"unreviewedFiles,omitempty"`
	MoreUnreviewedFiles int              `json:"moreUnreviewedFiles,omitempty"`
}

// How a review ends. review.Outcome has the same words for a local one.
const (
	started   review.Status = "started"
	completed review.Status = "completed"
	timedOut  review.Status = "timedOut"
	failed    review.Status = "failed"
)

type reviewRequest struct {
	review.Request
	isAwaited bool
	invitees  []invitee
}

func parseReview(h *host.Host, call Call) (request reviewRequest, err error) {
	in := newInput("", call.Input, h.Door)
	request.Scope = in.choice("scope", review.All, review.Staged, review.Unstaged, review.Branch, scopePull)
	request.isAwaited = in.flag("waitForComments", true)
	request.Base = in.text("base")
	if strings.HasPrefix(request.Base, "-") || strings.ContainsAny(request.Base, "\x00\n") {
		in.reject("base", "a branch, tag or commit")
	} else if request.Base != "" && request.Scope != review.Branch {
		in.reject("base", `left out unless scope is "branch"`)
	}
	copilot, _ := bots.ReviewerNamed("copilot")
	request.invitees = in.invitees()
	if request.invitees == nil {
		request.invitees = []invitee{{copilot.Login(), &copilot}}
	}
	isDefault := len(request.invitees) == 1 && request.invitees[0].login == copilot.Login()
	if request.Scope != scopePull && !isDefault {
		in.reject("reviewers", `left out unless scope is "pr"`)
	}
	return request, in.close()
}

// checkReview only checks the input, which must not wait behind another review to be rejected.
func checkReview(h *host.Host, call Call) (Result, error) {
	_, err := parseReview(h, call)
	return result(nil, notes.Notes{}), err
}

func startReview(h *host.Host, call Call) (Result, error) {
	request, err := parseReview(h, call)
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	o := review.Run(s.Workspace, request.Request)
	r := reviewResult{Success: o.Error == "", Status: o.Status, Scope: request.Scope, Error: o.Error}
	if !r.Success && o.Reviewed == 0 {
		r.Error = strings.TrimSpace(r.Error + " " + o.Notes.String())
		answer, _ := s.answerReview(r, nil, notes.Notes{})
		return answer, nil
	}

	s.Forget()
	l := s.list(o.Comments, selection{withResolved: true})
	o.Notes.Include(l.notes)
	rememberTwins(s.Workspace, l.shown)

	r.UnreviewedFiles = o.Unreviewed
	r.Message = fmt.Sprintf("Copilot reviewed %s and made %s.", notes.Count(o.Reviewed, "file"), notes.Count(len(l.shown), "comment"))
	if o.Status == review.NothingToReview {
		r.Message = fmt.Sprintf("There are no changes to review%s.", h.Door.Advice(" in scope %q", request.Scope))
	}
	r.Message = strings.TrimSpace(r.Message + " " + o.Notes.String())
	answer, p := s.answerReview(r, &l, notes.Notes{})
	if request.isAwaited && !call.Options.Unseen {
		rememberSights(s.Workspace, p.Comments, p.Shortened, l.placed)
	}
	return answer, nil
}

// answerReview gives r as many of l's comments as it has room for. l is nil if they were not read.
func (s *session) answerReview(r reviewResult, l *list, n notes.Notes) (answer Result, p page.Page) {
	if longest := s.options.MostBytes / 12; longest > 0 {
		r.Message, r.Error = text.CutMiddle(r.Message, longest), text.CutMiddle(r.Error, longest)
		for s.limits().Size(r.UnreviewedFiles) > 2*longest {
			kept := len(r.UnreviewedFiles) * 3 / 4
			r.MoreUnreviewedFiles += len(r.UnreviewedFiles) - kept
			r.UnreviewedFiles = r.UnreviewedFiles[:kept]
		}
	}
	if l == nil {
		return result(r, n), p
	}
	apply.MarkApplied(s.Workspace, l.shown)
	shown, found := s.forDoor(l.shown, false), len(l.shown)
	answer = s.fitPage(page.DefaultBytes, n, func(room int) (a fit.Answer) {
		p, a.Notes = s.cut(shown, page.Bounds{Limit: page.DefaultLimit, Bytes: room}, n)
		r.CommentsFound, r.Comments = &found, p.Comments
		a.Value = r
		if p.Remaining > 0 && !s.Host.Door.HasNoTools {
			reader := s.Host.Door.Tool("reviewComments")
			a.Closing = []string{fmt.Sprintf("Showing %d of %d comments; %s pages through all of them.", len(p.Comments), found, reader)}
		}
		return a
	})
	return answer, p
}

func (r *reviewResult) isRunning() bool { return r != nil && r.Status == started }

// report tells a reader of comments about a review that is running, or that ended with nobody waiting.
func (r *reviewResult) report(d door.Door, n *notes.Notes) {
	if r == nil {
		return
	}
	scope := d.Advice(" (scope %s)", r.Scope)
	if r.isRunning() {
		n.Say("A review%s is still running, so more comments may follow; read again shortly.", scope)
	} else {
		n.Say("The last review%s ended%s. %s", scope, d.Advice(" as %s", r.Status), strings.TrimSpace(r.Error+" "+r.Message))
	}
}
