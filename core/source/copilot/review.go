package copilot

import (
	"errors"
	"fmt"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/notes"
)

// How a review can end, besides completing or failing with Copilot's own reason.
var (
	ErrUnavailable = errors.New("the codeReview.run command of Copilot Chat is not available")
	ErrNoAgent     = fmt.Errorf("%w (code review is not enabled for this account)", ErrUnavailable)
	ErrCancelled   = errors.New("the review was cancelled")
	ErrTimedOut    = errors.New("the review timed out")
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
		return nil, ErrAbsent
	case host.Is(err, host.Unsupported):
		return nil, ErrUnavailable
	case host.Is(err, host.Timeout):
		return nil, ErrTimedOut
	case err != nil:
		return nil, err
	}

	switch reason := result.Get("reason").Str; result.Get("type").Str {
	case "success":
		comments, unreadable := normalise(w, result.Get("dump"))
		if unreadable > 0 {
			return nil, errors.New(notes.Count(unreadable, "comment") + " came back in a shape that is not known; update Review Reader")
		}
		return comments, nil
	case "cancelled":
		return nil, ErrCancelled
	case "error":
		if kind == "review" && strings.Contains(reason, "not enabled") {
			return nil, ErrNoAgent
		}
		return nil, errors.New(notes.Quote(reason))
	}
	return nil, errors.New("it gave no result; check that you are signed in to Copilot")
}
