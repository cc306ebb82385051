// Package github names a pull request for the public packages. The client itself is under core/internal: gh carries
// requests, find finds a pull request, and pull reads it and writes to it.
package github

import (
	"copilot-review-reader/core/internal/gh"
	"copilot-review-reader/core/internal/pull"
)

// Repo names a repository on a host.
type Repo = gh.Repo

// Ref names a pull request. Without a Repo it is "that number, in the workspace's repository".
type Ref = gh.Ref

// Pull is a pull request that was read.
type Pull pull.Handle

func (p *Pull) inner() *pull.Pull { return (*pull.Handle)(p).Pull() }

// Holds reports whether the comment id belongs to p.
func (p *Pull) Holds(id string) bool { return p.inner().Discussion.Holds(id) }
