package operations

import (
	"fmt"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/text"
)

// checkSetup tells a newcomer whether gh runs and is logged in.
func checkSetup(h *host.Host, call Call) (Result, error) {
	return result(openSession(h, call).finder.CheckAccess()), nil
}

// dump writes the open local comments to the dump file. Its value is how many it wrote.
func dump(h *host.Host, call Call) (Result, error) {
	s := openSession(h, call)
	w := s.Workspace
	states, n := copilot.LoadStates(w)
	reviews := copilot.Read(w, states)
	reviews.Notes.Include(n)
	open := s.list(reviews.Comments, selection{isUnmerged: true}).shown
	if err := reviews.WriteDump(w, open); err != nil {
		reviews.Notes.Fail("%s was not written: %v.", copilot.DumpName, err)
		return result(0, reviews.Notes), nil
	}
	return result(len(open), reviews.Notes), nil
}

// checkout is what decides which review the window has.
type checkout struct {
	// Key changes with a branch, a detached HEAD or a remote, after which nothing that was read may stay on show.
	Key string `json:"key"`
	// GitDirs are for the editor to watch.
	GitDirs []string `json:"gitDirs"`
}

// readCheckout asks GitHub nothing, so it answers while a refresh hangs.
func readCheckout(h *host.Host, call Call) (Result, error) {
	w := workspace.Open(h, call.Environment)
	c, parts := checkout{GitDirs: []string{}}, []string{}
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
		c.GitDirs = append(c.GitDirs, r.GitDir)
	}
	c.Key = text.Digest(parts...)
	return result(c, notes.Notes{}), nil
}
