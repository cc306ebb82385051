package operations

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/apply"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/workspace"
)

// maxReply is GitHub's limit, in characters.
const maxReply = 65536

func applySuggestions(h *host.Host, call Call) (Result, error) {
	in := newInput("", call.Input)
	ids := in.ids(true)
	if err := in.close(); err != nil {
		return Result{}, err
	}
	w := workspace.Open(h, call.Environment)
	plan := apply.NewPlan(w, ids, lookUp(w, ids).find)
	if call.Operation == "previewApply" {
		return result(plan.Preview(), notes.Notes{}), nil
	}
	plan.Write(w, call.Options.Shown)
	return result(plan.Outcomes, notes.Notes{}), nil
}

func resolveComments(h *host.Host, call Call) (Result, error) {
	items, err := parseItems(call.Input)
	if err != nil {
		return Result{}, err
	}
	var ids []string
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	w := workspace.Open(h, call.Environment)
	l := lookUp(w, ids)
	sources := resolve.Sources{Pulls: l.pulls, Local: l.local, Find: l.find, Twins: l.twinsOf}
	if call.Operation == "previewResolve" {
		return result(resolve.Preview(sources, items), notes.Notes{}), nil
	}
	return result(resolve.Run(w, sources, items), notes.Notes{}), nil
}

func parseItems(object gjson.Result) (items []resolve.Item, err error) {
	in := newInput("", object)
	listed := in.list("items", "objects {id, reply?, resolve?}", true)
	if err := in.close(); err != nil {
		return nil, err
	}
	for i, object := range listed {
		in := newInput(fmt.Sprintf("items[%d].", i), object)
		item := resolve.Item{ID: in.text("id"), Reply: in.text("reply"), Resolve: in.flag("resolve", true)}
		if strings.TrimSpace(item.Reply) == "" {
			item.Reply = ""
		}
		switch {
		case item.ID == "":
			in.reject("id", "a comment id, as #reviewComments gives it")
		case utf8.RuneCountInString(item.Reply) > maxReply:
			in.reject("reply", fmt.Sprintf("at most %d characters", maxReply))
		case item.Reply == "" && !item.Resolve:
			in.reject("reply", "some text when `resolve` is false")
		}
		if err := in.close(); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, nil
}
