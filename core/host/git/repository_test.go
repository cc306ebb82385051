package git

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model/fault"
)

func TestIsSubmodule(t *testing.T) {
	for gitDir, want := range map[string]bool{
		"/a/.git/modules/lib": true, "/a/.git/worktrees/fix/modules/lib": true, "c:/a.git/worktrees/fix/modules/x/lib": true,
		"/a/.git/worktrees/fix": false, "/a/.git/worktrees/modules": false, "/worktrees/fix/modules/lib/.git": false,
	} {
		r := Repository{Root: "/worktrees/fix/modules/lib", GitDir: gitDir}
		assert.Equal(t, want, r.IsSubmodule(), gitDir)
	}
}

func TestOnlyGitsOwnWordsMeanThatAnObjectIsUnfetched(t *testing.T) {
	for said, want := range map[string]bool{
		"fatal: could not fetch 1a2b3c from promisor remote":                 true,
		"warning: lazy fetching disabled; some objects may not be available": true,
		"fatal: path 'src/fetch.js' does not exist in 'HEAD'":                false,
		"fatal: unable to read promisor.go: Permission denied":               false,
	} {
		assert.Equal(t, want, IsUnfetched(fault.GitFailed.Of("cat-file").Because(fault.Said(said))), said)
	}
}
