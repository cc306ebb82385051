// Package report is the tool #reviewReport, by which a person checks what an agent has done, and the accepting of waivers.
package report

import (
	"cmp"
	"math"
	"slices"
	"time"

	"copilot-review-reader/core/ci"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/readiness"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/tools"
)

// Run changes nothing.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	in := tools.NewInput(call)
	ref, since := in.Pull(), in.Moment("since", call.Now())
	isMine, file, wantsMarkdown := in.Flag("mine", false), in.Text("file"), in.Flag("markdown", false)
	if file != "" && !isMine {
		in.Reject("file", "left out unless `mine` is set")
	}
	if err := in.Close(); err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	s.Keeps, s.WantsParents = tools.KeepsNothing, isMine
	v, j, p := judge(s, ref)
	account, notes := present.Account{Judgement: j}, slices.Concat(v.Doubts(j), v.WhichOfSeveral())
	if p != nil && isMine {
		look, remarks := secondLook(p, file)
		account.Comments, account.Look, notes = ownComments(v, p, since), look, slices.Concat(remarks, slices.DeleteFunc(notes, isAboutCheckout))
	} else if p != nil {
		account.Comments, account.Commits = commentsOf(v, p, since), commitsOf(p, since)
	}
	if j.State.IsOver() { // then no reason tells of them
		notes.Add(v.Notes.Failures()...)
	}
	if (len(account.Comments) > 0 || account.Look != nil) && !s.Caller.PrintsText && !s.Caller.HasNoTools && !wantsMarkdown {
		notes.Add(note.ReportIsData{})
	}

	draft := func(room int) present.Answer {
		if wantsMarkdown {
			return s.Caller.Answer(account.Markdown(s.Caller, room), notes)
		}
		report := account.Report(s.Caller, room)
		a := s.Caller.Answer(report, notes)
		if report.SinceReview != nil && report.SinceReview.IsCut {
			a.Closing = s.Caller.Sentences(note.List{note.DiffCut{}})
		}
		return a
	}
	var r tools.Result
	if s.Options.Unbounded {
		r = tools.ResultOf(draft(math.MaxInt))
	} else {
		r = s.FitPage(present.DefaultBytes, notes, draft)
	}
	r.Failed = r.Failed || j.State == readiness.Unknown
	return r, nil
}

// judge gives the pull request that is furthest from ready, or nil if none was read.
func judge(s *tools.Session, ref *model.Ref) (v *tools.Survey, j readiness.Judgement, p *tools.Pull) {
	v = s.Survey(ref)
	j = readiness.FurthestFromReady(v.JudgeEach(time.Time{}))
	for _, one := range v.Pulls {
		if one.Link() == j.Facts.Pull.Link {
			p = one
		}
	}
	return v, j, p
}

// commentsOf gives what waits for our side, and what that has dealt with.
func commentsOf(v *tools.Survey, p *tools.Pull, since time.Time) []*model.Placed {
	var comments []*model.Comment
	for _, c := range slices.Concat(v.Comments, declinedChecks(v, p)) {
		if c.Pull != p.Ref || turns.IsNoise(c) {
			continue
		}
		closing, _ := p.ClosingOf(c)
		isWaiting, isDealtWith := c.IsOpen() && c.LeftOut == "" && !c.Answered, c.Answer != "" || c.IsClosedByUs
		if isRecent := since.IsZero() || c.Active.After(since) || closing.At.After(since); isWaiting || isDealtWith && isRecent {
			comments = append(comments, c)
		}
	}
	list := v.List(comments, tools.Selection{WithResolved: true, IsUnmerged: true})
	v.MarkChanges(list.Shown, []*tools.Pull{p})
	return list.Shown
}

// declinedChecks gives one comment for each.
func declinedChecks(v *tools.Survey, p *tools.Pull) (comments []*model.Comment) {
	for _, c := range v.ChecksOf(p) {
		if d, _ := p.Declination(c.Identity()); c.IsDeclined {
			comments = append(comments, &model.Comment{
				ID: ci.CommentID(p.Ref, c), Source: model.ChecksSource, Kind: model.CheckKind, Pull: p.Ref, Author: c.App, Body: ci.ShownName(c.Name), Active: d.At,
				Turn: model.Turn{Answered: true, Answer: d.Reply, Outcome: model.Declined},
			})
		}
	}
	return comments
}

// commitsOf gives those since a time, or else since the last following began.
func commitsOf(p *tools.Pull, since time.Time) []model.Commit {
	w := p.Record.Watch()
	if since.IsZero() && w.Since.IsZero() {
		return nil
	}
	line := p.Code.Line(p.Head)
	if i := slices.IndexFunc(line, func(c model.Commit) bool { return c.ID == w.Start }); since.IsZero() && i >= 0 {
		return line[:i]
	}
	since = cmp.Or(since, w.Since)
	return slices.DeleteFunc(slices.Clone(line), func(c model.Commit) bool { return c.AuthoredAt < since.Unix() })
}
