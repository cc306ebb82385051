// Package copilot talks to Copilot Chat through the host and normalises its comments.
//
// The host cannot send Copilot's objects, so it sends a copy: plain JSON with only the fields that are read here.
package copilot

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/source/copilot/graph"
)

// Why Copilot's panel cannot be read, besides a ChangedError.
var (
	ErrNoEditor = errors.New("only VS Code can see Copilot's review comments")
	ErrAbsent   = errors.New("GitHub Copilot Chat is not installed, or is disabled or not running")
)

// ChangedError means that Copilot is there, but not in a shape that we know.
type ChangedError struct{ version, detail string }

func (e *ChangedError) Error() string {
	return fmt.Sprintf("Copilot's internals changed in Copilot Chat %s: %s", e.version, e.detail)
}

// ReadPanelAsIs returns the comments in Copilot's own Comments panel. With a ChangedError, it returns those that it understood.
func ReadPanelAsIs(w *workspace.Workspace) ([]Comment, error) {
	status, err := w.Host.Ask("copilot", struct{}{})
	switch {
	case host.Is(err, host.Unsupported):
		return nil, ErrNoEditor
	case host.Is(err, host.Missing):
		return nil, ErrAbsent
	case err != nil:
		return nil, &ChangedError{"(unknown version)", err.Error()}
	}

	version := status.Get("version").Str
	// If the host remembers the service from an earlier search, it sends the copy at once, under the key "dump".
	copied := status.Get("dump")
	if !copied.Exists() {
		copied, err = search(w.Host, status.Get("roots"))
		if errors.Is(err, graph.ErrUnbuilt) {
			return nil, nil
		}
		if err != nil {
			return nil, &ChangedError{version, err.Error()}
		}
	}
	comments, unreadable := normalise(w, copied)
	if w.IsOtherCheckout {
		comments = slices.DeleteFunc(comments, func(c Comment) bool { return w.RepositoryOf(c.Reviewed.Path) == nil })
	}
	if unreadable > 0 {
		return comments, &ChangedError{version, fmt.Sprintf("%d of its comments have a shape that is not known", unreadable)}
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
