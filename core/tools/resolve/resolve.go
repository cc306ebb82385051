// Package resolve is the tool #resolveReviewComments. It replies to comments, and settles or reopens them, wherever they live.
package resolve

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/guard"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/tools"
)

// item is one thing to do. Without an ID, Reply is a plain comment in the conversation.
type item struct {
	ID, Reply       string
	Resolve, Reopen bool
	Outcome         model.Outcome
	Commit          string
	// IsOlder stands for all the older comments that were read.
	IsOlder bool

	// refusal is why nothing of it is done, and hold why only its reply is posted. isLeftToPerson is no failure.
	refusal, hold  error
	isLeftToPerson bool
}

// Run carries out the items.
func Run(h *host.Host, call tools.Call) (tools.Result, error) {
	ref, items, err := parseItems(call)
	if err != nil {
		return tools.Result{}, err
	}
	l, done := carryOutChecked(tools.OpenForWriting(h, call), ref, items)
	var outcomes []present.Outcome
	for _, o := range done {
		o.Message = call.Caller.Paragraph(o.notes...)
		outcomes = append(outcomes, present.Outcome{ResolveOutcome: o.ResolveOutcome})
	}
	return l.Answer(outcomes, func(o present.Outcome) any { return o.ResolveOutcome }), nil
}

func carryOutChecked(s *tools.Session, ref *model.Ref, items []item) (*tools.Lookup, []outcome) {
	l, places, claims := lookUp(s, ref, items)
	older := findOlder(l, items)
	outcomes := carryOutAll(places, claims.check(older.spelledOut(items)))
	claims.record(outcomes)
	return l, older.summedUp(items, outcomes)
}

// Preview describes the items for a person to confirm.
func Preview(h *host.Host, call tools.Call) (tools.Result, error) {
	ref, items, err := parseItems(call)
	if err != nil {
		return tools.Result{}, err
	}
	s := tools.Open(h, call)
	s.Keeps = tools.KeepsNothing
	l, places, _ := lookUp(s, ref, items)
	return tools.Value(present.PreviewSteps(places.stepsOf(findOlder(l, items).spelledOut(items)))), nil
}

var commitID = regexp.MustCompile(`^[0-9a-f]{7,64}$`)

func parseItems(call tools.Call) (ref *model.Ref, items []item, err error) {
	in := tools.NewInput(call)
	listed := in.List("items", "objects {id?, reply?, resolve?, reopen?, outcome?, commit?, older?}", true)
	ref = in.Pull()
	if err := in.Close(); err != nil {
		return nil, nil, err
	}
	for i, object := range listed {
		in := in.Item(fmt.Sprintf("items[%d]", i), object)
		next := item{
			ID: in.Text("id"), Reply: in.Text("reply"), Resolve: in.Flag("resolve", true), Reopen: in.Flag("reopen", false),
			Outcome: model.Outcome(in.OptionalChoice("outcome", "fixed", "declined", "deferred", "noted")), Commit: strings.ToLower(in.Text("commit")),
			IsOlder: in.Flag("older", false),
		}
		if next.Commit != "" && next.Outcome == "" {
			next.Outcome = model.Fixed
		}
		if strings.TrimSpace(next.Reply) == "" {
			next.Reply = ""
		}
		switch {
		case next.IsOlder && next != item{IsOlder: true, Resolve: true} && next != item{IsOlder: true, Resolve: true, Outcome: model.Noted}:
			in.Reject("older", "alone in its item, as it notes all the older comments that were read")
		case next.IsOlder:
		case next.Reopen && object.Get("resolve").Bool():
			in.Reject("resolve", "left out when `reopen` is true")
		case strings.Contains(next.Reply, turns.Marker):
			in.Reject("reply", fmt.Sprintf("free of %q, which marks what Review Reader posts", turns.Marker))
		case next.ID == "" && (next.Reply == "" || next.Reopen):
			in.Reject("id", "a comment id, as "+call.Caller.Tool("reviewComments")+" gives it")
		case utf8.RuneCountInString(next.Reply) > turns.MaxComment:
			in.Reject("reply", fmt.Sprintf("at most %d characters", turns.MaxComment))
		case next.Commit != "" && !commitID.MatchString(next.Commit):
			in.Reject("commit", "the hash of a commit, with at least 7 digits")
		case next.Commit != "" && next.Outcome != model.Fixed:
			in.Reject("commit", "left out unless the outcome is `fixed`")
		case next.Outcome != "" && (next.ID == "" || next.Reopen):
			in.Reject("outcome", "left out for a plain comment, and when reopening")
		case next.Reply == "" && !next.Resolve && !next.Reopen:
			in.Reject("reply", "some text when `resolve` is false")
		}
		if err := in.Close(); err != nil {
			return nil, nil, err
		}
		next.Resolve = next.Resolve && !next.Reopen
		items = append(items, next)
	}
	return ref, items, nil
}

func lookUp(s *tools.Session, ref *model.Ref, items []item) (*tools.Lookup, places, *claims) {
	var ids []string
	for _, it := range items {
		ids = append(ids, it.ID)
	}
	s.WantsParents = true
	claims := &claims{ref: ref, ids: ids}
	s.Host.Parallel(func() { claims.Lookup = s.LookUp(ref, ids, nil) }, func() { claims.readSettings(s) })
	l := claims.Lookup
	all := places{
		find:         func(id string) (*model.Placed, error) { return l.Find(id, guard.MaySettle) },
		twinsOf:      claims.twinsOf,
		declineCheck: claims.declineCheck,
		dismiss:      func(c *model.Comment) error { return l.Local.Dismiss(s.Workspace, c) },
		bringBack:    func(c *model.Comment) error { return l.Local.Reopen(s.Workspace, c) },
		isLate:       s.IsLate,
		log:          s.Host.Log,
	}
	for _, p := range l.Pulls {
		p.Discussion.Footer = claims.settings[p.Clone].Footer
		all.pulls = append(all.pulls, &pull{Discussion: p.Discussion, github: p.Writer, journal: p.Journal})
	}
	all.addressee = func() (*pull, error) {
		p, err := l.Addressee(ids)
		if err != nil {
			return nil, err
		}
		return all.pulls[slices.Index(l.Pulls, p)], nil
	}
	return l, all, claims
}
