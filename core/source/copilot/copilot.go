// Package copilot gives the comments of local reviews: those in Copilot's panel, those of the reviews that we started and
// stored, and those in the dump file.
//
// The host cannot send Copilot's objects, so it sends a copy: plain JSON with only the fields that are read here.
package copilot

import (
	"errors"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/copilot/graph"
)

// ReadPanelAsIs returns the comments in Copilot's own Comments panel. With fault.CopilotChanged, it returns those that it understood.
func ReadPanelAsIs(w *workspace.Workspace) ([]Comment, error) {
	status, err := w.Host.Ask("copilot", struct{}{})
	switch {
	case host.Is(err, host.Unsupported):
		return nil, fault.NoEditor
	case host.Is(err, host.Missing):
		return nil, fault.CopilotAbsent
	case err != nil:
		return nil, fault.CopilotChanged.Of("(unknown version)").Because(err)
	}

	version := status.Get("version").Str
	// If the host remembers the service from an earlier search, it sends the copy at once, under the key "dump".
	copied := status.Get("dump")
	if !copied.Exists() {
		copied, err = search(w.Host, status.Get("roots"))
		if errors.Is(err, fault.ServiceUnbuilt) {
			return nil, nil
		}
		if err != nil {
			return nil, fault.CopilotChanged.Of(version).Because(err)
		}
	}
	comments, unreadable := normalise(w, copied)
	if w.IsOtherCheckout {
		comments = slices.DeleteFunc(comments, func(c Comment) bool { return w.RepositoryOf(c.Reviewed.Path) == nil })
	}
	if unreadable > 0 {
		return comments, fault.CopilotChanged.Of(version).Because(fault.UnknownShapes.Counting(unreadable))
	}
	return comments, nil
}

func search(h *host.Host, listed gjson.Result) (gjson.Result, error) {
	var roots []graph.Root
	for _, root := range listed.Array() {
		roots = append(roots, graph.Root{Name: root.Get("name").Str, ID: int(root.Get("id").Int())})
	}
	service, err := graph.Find(h, roots)
	if err != nil {
		return gjson.Result{}, err
	}
	return h.Ask("threads", service)
}

// Discard removes c from Copilot's panel.
func Discard(h *host.Host, c Comment) error {
	_, err := h.Ask("discard", map[string]int{"handle": c.handle})
	return err
}
