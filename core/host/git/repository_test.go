package git

import (
	"testing"

	"github.com/stretchr/testify/assert"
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
