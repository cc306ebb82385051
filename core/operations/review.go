package operations

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/merge"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/review"
	"copilot-review-reader/core/reviewer"
	"copilot-review-reader/core/workspace"
)

// reviewResult is #startReview's result. Its JSON form is public.
type reviewResult struct {
	Success         bool               `json:"success"`
	Status          review.Status      `json:"status"`
	Scope           string             `json:"scope"`
	CommentsFound   *int               `json:"commentsFound,omitempty"`
	Comments        []*comment.Comment `json:"comments,omitzero"`
	Message         string             `json:"message,omitempty"`
	Error           string             `json:"error,omitempty"`
	UnreviewedFiles []string           `json:"unreviewedFiles,omitempty"`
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

func parseReview(object gjson.Result) (request reviewRequest, err error) {
	in := newInput("", object)
	request.Scope = in.choice("scope", review.All, review.Staged, review.Unstaged, review.Branch, scopePull)
	request.isAwaited = in.flag("waitForComments", true)
	if request.Base = in.text("base"); strings.HasPrefix(request.Base, "-") || strings.ContainsAny(request.Base, "\x00\n") {
		in.reject("base", "a branch, tag or commit")
	} else if request.Base != "" && request.Scope != review.Branch {
		in.reject("base", `left out unless scope is "branch"`)
	}
	if request.invitees = in.invitees(); request.invitees == nil {
		copilot, _ := reviewer.BotNamed("copilot")
		request.invitees = []invitee{{copilot.Login, &copilot}}
	} else if isDefault := len(request.invitees) == 1 && request.invitees[0].name() == "Copilot"; request.Scope != scopePull && !isDefault {
		in.reject("reviewers", `left out unless scope is "pr"`)
	}
	return request, in.close()
}

// checkReview only checks the input, which must not wait its turn behind another review to be rejected.
func checkReview(_ *host.Host, call Call) (Result, error) {
	_, err := parseReview(call.Input)
	return result(nil, notes.Notes{}), err
}

func startReview(h *host.Host, call Call) (Result, error) {
	request, err := parseReview(call.Input)
	if err != nil {
		return Result{}, err
	}
	w := workspace.Open(h, call.Environment)
	o := review.Run(w, request.Request)
	r := reviewResult{Success: o.Error == "", Status: o.Status, Scope: request.Scope, Error: o.Error}
	if !r.Success && o.Reviewed == 0 {
		r.Error = strings.TrimSpace(r.Error + " " + o.Notes.String())
		return result(r, notes.Notes{}), nil
	}

	w.Forget()
	o.Notes.Include(placing.Place(w, o.Comments))
	comments := merge.Merge(o.Comments)
	rememberTwins(w, comments)
	p, n := firstPage(w, comments, call.Options, notes.Notes{})

	if request.isAwaited && !call.Options.Unseen {
		rememberSights(w, p.Comments, p.Shortened, o.Comments)
	}

	found := len(comments)
	r.CommentsFound, r.Comments, r.UnreviewedFiles = &found, p.Comments, o.Unreviewed
	r.Message = fmt.Sprintf("Copilot reviewed %s and made %s.", notes.Count(o.Reviewed, "file"), notes.Count(found, "comment"))
	if o.Status == review.NothingToReview {
		r.Message = fmt.Sprintf("There are no changes to review in scope %q.", request.Scope)
	}
	r.Message = strings.TrimSpace(r.Message + " " + o.Notes.String())
	return result(r, n), nil
}

// firstPage is as many of a review's comments as its result has room for.
func firstPage(w *workspace.Workspace, comments []*comment.Comment, options Options, before notes.Notes) (page.Page, notes.Notes) {
	bounds := page.Bounds{Limit: page.DefaultLimit, Bytes: page.DefaultBytes}
	limits := Options{TokenBudget: options.TokenBudget * 9 / 10, MostBytes: options.MostBytes * 3 / 4} // the rest is for the result's other fields
	return fit(w, comments, bounds, limits, before, func(p page.Page, n *notes.Notes) {
		n.Say("Showing %d of %d comments; %s pages through all of them.", len(p.Comments), len(comments), w.Door.Tool("reviewComments"))
	})
}

func (r *reviewResult) isRunning() bool { return r != nil && r.Status == started }

// report tells a reader of comments about a review that is running, or that ended with nobody waiting.
func (r *reviewResult) report(n *notes.Notes) {
	switch {
	case r == nil:
	case r.isRunning():
		n.Say("A review (scope %s) is still running, so more comments may follow; read again shortly.", r.Scope)
	default:
		n.Say("The last review (scope %s) ended as %s. %s", r.Scope, r.Status, strings.TrimSpace(r.Error+" "+r.Message))
	}
}
