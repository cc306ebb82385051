package view

import (
	"fmt"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/tools"
)

// CheckSetup tells a newcomer whether gh runs and is logged in.
func CheckSetup(h *host.Host, call tools.Call) (tools.Result, error) {
	s := tools.Open(h, call)
	hasGh, notes := s.GitHub.CheckAccess()
	return s.Result(present.Access{HasGh: hasGh, IsLoggedIn: !notes.HasFailure()}, notes), nil
}

// Dump writes the open local comments to the dump file. Its value is how many it wrote.
func Dump(h *host.Host, call tools.Call) (tools.Result, error) {
	s := tools.Open(h, call)
	states, problems := copilot.LoadStates(s.Workspace)
	reviews := copilot.Read(s.Workspace, states)
	reviews.Notes.Add(problems...)
	open := s.List(reviews.Comments, tools.Selection{IsUnmerged: true}).Shown
	if err := reviews.WriteDump(s.Workspace, open); err != nil {
		reviews.Notes.Add(note.DumpUnwritten{Why: err})
		open = nil
	}
	return s.Result(len(open), reviews.Notes), nil
}

// Checkout asks GitHub nothing, so it answers while a refresh hangs.
func Checkout(h *host.Host, call tools.Call) (tools.Result, error) {
	w := workspace.Open(h, call.Environment)
	c, parts := present.Checkout{GitDirs: []string{}, PushedRefs: [][]string{}}, []string{}
	for _, r := range w.Repositories {
		if w.IsPinned(r) {
			continue
		}
		at := r.Branch
		if at == "" {
			at = r.Head()
		}
		tracking, _ := r.Tracking() // a refresh says what is wrong with git
		parts = append(parts, r.Root, at, fmt.Sprint(tracking.Remotes))
		c.GitDirs, c.PushedRefs = append(c.GitDirs, r.GitDir), append(c.PushedRefs, tracking.PushedRefs(r.Branch))
	}
	c.Key = text.Digest(parts...)
	return tools.Value(c), nil
}
