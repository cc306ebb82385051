// Package review is the tool #startReview. The files local*.go have Copilot review changes in the editor, request.go asks
// for reviews on GitHub, and await.go waits for those.
package review

import (
	"errors"
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/tools"
)

// The scopes of a review. All but the last are local.
const (
	allScope      = "all"
	stagedScope   = "staged"
	unstagedScope = "unstaged"
	branchScope   = "branch"
	pullScope     = "pr"
)

// request is the tool's input.
type request struct {
	scope, base string
	isAwaited   bool
	invitees    []invitee
	pull        *model.Ref
}

func parseRequest(call tools.Call) (r request, err error) {
	in := tools.NewInput(call)
	r.scope = in.Choice("scope", allScope, stagedScope, unstagedScope, branchScope, pullScope)
	r.isAwaited = in.Flag("waitForComments", true)
	r.base = in.Text("base")
	if strings.HasPrefix(r.base, "-") || strings.ContainsAny(r.base, "\x00\n") {
		in.Reject("base", "a branch, tag or commit")
	} else if r.base != "" && r.scope != branchScope {
		in.Reject("base", `left out unless scope is "branch"`)
	}

	usual, _ := bots.ReviewerNamed("copilot")
	r.invitees = parseInvitees(in)
	if r.invitees == nil {
		r.invitees = []invitee{{usual.Login(), &usual}}
	}
	isUsual := len(r.invitees) == 1 && r.invitees[0].login == usual.Login()
	if r.scope != pullScope && !isUsual {
		in.Reject("reviewers", `left out unless scope is "pr"`)
	}
	if r.pull = in.Pull(); r.pull != nil && r.scope != pullScope {
		in.Reject("pr", `left out unless scope is "pr"`)
	}
	return r, in.Close()
}

// CheckInput only checks the input, which must not wait behind another review to be rejected.
func CheckInput(_ *host.Host, call tools.Call) (tools.Result, error) {
	_, err := parseRequest(call)
	return tools.Value(nil), err
}

// RunLocal has Copilot review the changes in a scope, and keeps its comments.
func RunLocal(h *host.Host, call tools.Call) (tools.Result, error) {
	request, err := parseRequest(call)
	if err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	o := &localReview{Session: s, request: request}
	err = o.run()
	r := present.ReviewResult{Success: err == nil, Status: statusOf(err, o.reviewed), Scope: request.scope}
	if err != nil && o.reviewed == 0 {
		r.Error = s.Caller.Paragraph(slices.Insert(o.notes, 0, note.Note(note.ReviewFailed{Why: err}))...)
		return answerWithoutComments(s, r), nil
	}
	if err != nil {
		r.Error = s.Caller.Paragraph(note.ReviewFailed{Why: err, Unreviewed: o.unreviewed})
	}

	s.Forget()
	list := s.List(o.comments, tools.Selection{WithResolved: true})
	s.RememberTwins(list.Shown)
	summary := note.List{note.Reviewed{Files: o.reviewed, Comments: len(list.Shown)}}
	if r.Status == present.NothingToReview {
		summary = note.List{note.NothingToReview{Scope: request.scope}}
	}
	r.Message, r.UnreviewedFiles = s.Caller.Paragraph(slices.Concat(summary, o.notes, list.Notes)...), o.unreviewed
	return answer(s, r, list.Shown, nil, request.isAwaited), nil
}

func statusOf(err error, reviewed int) present.ReviewStatus {
	switch {
	case err == nil && reviewed == 0:
		return present.NothingToReview
	case err == nil:
		return present.ReviewCompleted
	case errors.Is(err, fault.ReviewCancelled):
		return present.ReviewCancelled
	case errors.Is(err, fault.ReviewTimedOut):
		return present.ReviewTimedOut
	}
	return present.ReviewFailed
}

// answer gives r as many of the comments as it has room for. With isRead, those count as seen by the caller.
func answer(s *tools.Session, r present.ReviewResult, comments []*model.Placed, notes note.List, isRead bool) tools.Result {
	r = shortened(s, r)
	s.MarkFit(comments)
	pager, found := s.Pager(comments, false), len(comments)
	var page present.Page
	result := s.FitPage(present.DefaultBytes, notes, func(room int) present.Answer {
		page = pager.Cut(present.Bounds{Limit: present.DefaultLimit, Bytes: room})
		r.CommentsFound, r.Comments = &found, page.Comments
		a := s.Caller.Answer(r, slices.Concat(notes, page.Notes()))
		if page.Remaining > 0 && !s.Caller.HasNoTools {
			a.Closing = []string{s.Caller.MoreOfReview(page, found)}
		}
		return a
	})
	if isRead && !s.Options.Unseen {
		s.RememberSeen(pager.PlacedOn(page), page.Shortened)
	}
	return result
}

// answerWithoutComments is for a review whose comments were not read.
func answerWithoutComments(s *tools.Session, r present.ReviewResult) tools.Result {
	return tools.Value(shortened(s, r))
}

// shortened keeps r's own texts and lists within the caller's limit.
func shortened(s *tools.Session, r present.ReviewResult) present.ReviewResult {
	longest := s.Options.MostBytes / 12
	if longest == 0 {
		return r
	}
	r.Message, r.Error = text.CutMiddle(r.Message, longest), text.CutMiddle(r.Error, longest)
	for s.Limits().Size(r.UnreviewedFiles) > 2*longest {
		kept := len(r.UnreviewedFiles) * 3 / 4
		r.MoreUnreviewedFiles += len(r.UnreviewedFiles) - kept
		r.UnreviewedFiles = r.UnreviewedFiles[:kept]
	}
	return r
}
