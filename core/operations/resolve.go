package operations

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/rules/turns"
)

func previewResolve(h *host.Host, call Call) (Result, error) {
	items, err := parseItems(h, call)
	if err != nil {
		return Result{}, err
	}
	_, sources := openSession(h, call).lookUpItems(items)
	return result(map[string]string{"markdown": resolve.Preview(sources, items)}, notes.Notes{}), nil
}

func resolveComments(h *host.Host, call Call) (Result, error) {
	items, err := parseItems(h, call)
	if err != nil {
		return Result{}, err
	}
	l, sources := openForWriting(h, call).lookUpItems(items)

	var outcomes []outcome
	for _, o := range resolve.Run(l.Workspace, sources, items) {
		outcomes = append(outcomes, outcome{o.ID, o.Status, o.Success, o.Message != "", func(advice string, now *model.Comment) any {
			amended := o
			amended.Message, amended.Comment = o.Message+advice, now
			return amended
		}})
	}
	return l.report(outcomes), nil
}

func (s *session) lookUpItems(items []resolve.Item) (*lookup, resolve.Sources) {
	var ids []string
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	l := s.lookUp(ids, nil)
	return l, resolve.Sources{
		Pulls: l.reading.Pulls, Local: l.local, Find: l.findUnchanged(false), Twins: l.twinsOf, IsLate: s.isLate,
		Addressee: func() (*pull.Pull, error) { return l.addressee(ids) },
	}
}

func parseItems(h *host.Host, call Call) (items []resolve.Item, err error) {
	in := newInput("", call.Input, h.Door)
	listed := in.list("items", "objects {id?, reply?, resolve?, reopen?}", true)
	if err := in.close(); err != nil {
		return nil, err
	}
	for i, object := range listed {
		in := newInput(fmt.Sprintf("items[%d].", i), object, h.Door)
		item := resolve.Item{
			ID: in.text("id"), Reply: in.text("reply"), Resolve: in.flag("resolve", true), Reopen: in.flag("reopen", false),
		}
		if strings.TrimSpace(item.Reply) == "" {
			item.Reply = ""
		}
		switch {
		case item.Reopen && object.Get("resolve").Bool():
			in.reject("resolve", "left out when `reopen` is true")
		case strings.Contains(item.Reply, turns.Marker):
			in.reject("reply", fmt.Sprintf("free of %q, which marks what Review Reader posts", turns.Marker))
		case item.ID == "" && (item.Reply == "" || item.Reopen):
			in.reject("id", "a comment id, as "+h.Door.Tool("reviewComments")+" gives it")
		case utf8.RuneCountInString(item.Reply) > turns.MaxComment:
			in.reject("reply", fmt.Sprintf("at most %d characters", turns.MaxComment))
		case item.Reply == "" && !item.Resolve && !item.Reopen:
			in.reject("reply", "some text when `resolve` is false")
		}
		if err := in.close(); err != nil {
			return nil, err
		}
		item.Resolve = item.Resolve && !item.Reopen
		items = append(items, item)
	}
	return items, nil
}
