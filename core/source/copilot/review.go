package copilot

import (
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model/fault"
)

// File is one file to review.
type File struct {
	Path string `json:"path"` // as the editor spells it
	// Name is the path within the repository at Root, which is all of the path that Copilot's service may get.
	Root string `json:"root,omitempty"`
	Name string `json:"name,omitempty"`
	Text string `json:"text"`
	Base string `json:"base,omitempty"`
	// OnDisk is set when Text is the file's own, so that Copilot can be given the file itself.
	OnDisk bool `json:"onDisk"`
	Lossy  bool `json:"lossy,omitempty"`
}

// Review runs codeReview.run, which shows nothing and leaves Copilot's panel alone.
func Review(w *workspace.Workspace, files []File) ([]Comment, error) {
	return run(w, "review", map[string]any{"files": files})
}

// ReviewInPanel runs one of the older commands, which first clear Copilot's panel and then fill it.
// They choose their own files; the host only makes sure that the documents of these are current.
func ReviewInPanel(w *workspace.Workspace, command string, files []File) ([]Comment, error) {
	return run(w, "panelReview", map[string]any{"command": "github.copilot.chat.review." + command, "files": files})
}

func run(w *workspace.Workspace, kind string, params any) ([]Comment, error) {
	result, err := w.Host.Ask(kind, params)
	switch {
	case host.Is(err, host.Missing):
		return nil, fault.CopilotAbsent
	case host.Is(err, host.Unsupported):
		return nil, fault.ReviewUnavailable
	case host.Is(err, host.Timeout):
		return nil, fault.ReviewTimedOut
	case err != nil:
		return nil, err
	}

	switch reason := result.Get("reason").Str; result.Get("type").Str {
	case "success":
		comments, unreadable := normalise(w, result.Get("dump"))
		if unreadable > 0 {
			return nil, fault.ReviewInUnknownShape.Counting(unreadable)
		}
		return comments, nil
	case "cancelled":
		return nil, fault.ReviewCancelled
	case "error":
		if kind == "review" && strings.Contains(reason, "not enabled") {
			return nil, fault.ReviewNotEnabled.Because(fault.ReviewUnavailable)
		}
		return nil, fault.Said(reason)
	}
	return nil, fault.ReviewWithoutResult
}
