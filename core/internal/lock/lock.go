// Package lock keeps writers apart. Without it, two terminals could both find that a reply is not there yet, and both post it.
package lock

import (
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/host"
)

// Take waits until no other process is changing these repositories' comments or files. The lock lasts until the
// operation ends. If it cannot be had, journal.Lapses says so.
func Take(h *host.Host, repositories []*git.Repository) {
	var gitDirs []string
	for _, r := range repositories {
		gitDirs = append(gitDirs, r.GitDir)
	}
	_, err := h.Ask("lock", map[string][]string{"gitDirs": gitDirs})
	if err != nil && !host.Is(err, host.Unsupported) {
		h.Log("Other processes were not waited for: %v", err)
	}
}
