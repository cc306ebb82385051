package operations

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/workspace"
)

func previewApply(h *host.Host, call Call) (Result, error) {
	ids, err := parseIDs(call)
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.editsLines = true
	l := lookUp(s, ids)
	return result(apply.NewPlan(s.Workspace, ids, l.findUnchanged(true)).PreviewOn(l.pull.pulls), notes.Notes{}), nil
}

func applySuggestions(h *host.Host, call Call) (Result, error) {
	ids, err := parseIDs(call)
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.editsLines = true
	s.TakeTurn()
	l := lookUp(s, ids)
	plan := apply.NewPlan(s.Workspace, ids, l.findUnchanged(true))
	plan.Write(s.Workspace, call.Options.Shown)
	outcomes, n := fitOutcomes(plan.Outcomes, func(o apply.Outcome) gist { return gist{o.Status, o.Success, o.Message != ""} }, call.Options, &l.changes)
	for i, o := range outcomes {
		now, advice := l.explain(s.Workspace, o.ID)
		outcomes[i].Comment, outcomes[i].Message = now, o.Message+advice
	}
	l.rememberChanges()
	n.Include(journal.Lapses(h))
	return result(outcomes, n), nil
}

func parseIDs(call Call) ([]string, error) {
	in := newInput("", call.Input)
	ids := in.ids(true, call.Environment.Door)
	return ids, in.close()
}

func previewResolve(h *host.Host, call Call) (Result, error) {
	items, err := parseItems(call.Input, call.Environment.Door)
	if err != nil {
		return Result{}, err
	}
	_, sources := lookUpItems(openSession(h, call), items)
	return result(map[string]string{"markdown": resolve.Preview(sources, items)}, notes.Notes{}), nil
}

func resolveComments(h *host.Host, call Call) (Result, error) {
	items, err := parseItems(call.Input, call.Environment.Door)
	if err != nil {
		return Result{}, err
	}
	s := openSession(h, call)
	s.TakeTurn()
	l, sources := lookUpItems(s, items)
	sources.IsLate = func() bool { return call.Options.isLate(h) }
	outcomes, n := fitOutcomes(resolve.Run(s.Workspace, sources, items), func(o resolve.Outcome) gist { return gist{o.Status, o.Success, o.Message != ""} }, call.Options, &l.changes)
	for i, o := range outcomes {
		now, advice := l.explain(s.Workspace, o.ID)
		outcomes[i].Comment, outcomes[i].Message = now, o.Message+advice
	}
	l.rememberChanges()
	n.Include(journal.Lapses(h))
	return result(outcomes, n), nil
}

func lookUpItems(s *session, items []resolve.Item) (*lookup, resolve.Sources) {
	var ids []string
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	l := lookUp(s, ids)
	return l, resolve.Sources{
		Pulls: l.pull.pulls, Local: l.local.reviews, Find: l.findUnchanged(false), Twins: l.twinsOf,
		Addressee: func() (*github.Pull, error) { return l.addressee(ids) },
	}
}

func parseItems(object gjson.Result, door workspace.Door) (items []resolve.Item, err error) {
	in := newInput("", object)
	listed := in.list("items", "objects {id?, reply?, resolve?, reopen?}", true)
	if err := in.close(); err != nil {
		return nil, err
	}
	for i, object := range listed {
		in := newInput(fmt.Sprintf("items[%d].", i), object)
		item := resolve.Item{ID: in.text("id"), Reply: in.text("reply"), Resolve: in.flag("resolve", true), Reopen: in.flag("reopen", false)}
		if strings.TrimSpace(item.Reply) == "" {
			item.Reply = ""
		}
		switch {
		case item.Reopen && object.Get("resolve").Bool():
			in.reject("resolve", "left out when `reopen` is true")
		case strings.Contains(item.Reply, github.Marker):
			in.reject("reply", fmt.Sprintf("free of %q, which marks what this tool posts", github.Marker))
		case item.ID == "" && (item.Reply == "" || item.Reopen):
			in.reject("id", "a comment id, as "+door.Tool("reviewComments")+" gives it")
		case utf8.RuneCountInString(item.Reply) > github.MaxComment:
			in.reject("reply", fmt.Sprintf("at most %d characters", github.MaxComment))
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
