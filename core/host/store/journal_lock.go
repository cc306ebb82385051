package store

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
)

// Lock waits until no other process is changing these repositories' comments or files. The lock lasts until the
// operation ends. If it cannot be had, Lapses says so. Without it, two terminals could both find that a reply is not
// there yet, and both post it.
func Lock(h *host.Host, repositories []*git.Repository) {
	var gitDirs []string
	for _, r := range repositories {
		gitDirs = append(gitDirs, r.GitDir)
	}
	_, err := h.Ask("lock", map[string][]string{"gitDirs": gitDirs})
	if err != nil && !host.Is(err, host.Unsupported) {
		h.Log("Other processes were not waited for: %v", err)
	}
}
