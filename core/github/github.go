// Package github names a pull request for the public packages. The client itself is under core/internal: gh carries
// requests, find finds a pull request, and pull reads it and writes to it.
package github

import (
	"copilot-review-reader/core/git"
	"copilot-review-reader/core/internal/gh"
	"copilot-review-reader/core/internal/pull"
)

// Repo names a repository on a host.
type Repo gh.Repo

// Ref names a pull request. Without a Repo it is "that number, in the workspace's repository".
type Ref struct {
	Repo
	Number int `json:"number"`
}

func refOf(r gh.Ref) Ref { return Ref{Repo(r.Repo), r.Number} }

func (r Ref) inner() gh.Ref { return gh.Ref{Repo: gh.Repo(r.Repo), Number: r.Number} }

func (r Ref) String() string { return r.inner().String() }

// Link is the pull request's web page.
func (r Ref) Link() string { return r.inner().Link() }

// Pull is a pull request that was read.
type Pull struct {
	Ref
	Repository *git.Repository

	read *pull.Pull
}

// Wrap lets the core's own type pass through the public packages, while its fields stay free to change.
func Wrap(p *pull.Pull) *Pull { return &Pull{refOf(p.Ref), p.Repository, p} }

// Unwrap is the reverse of Wrap.
func (p *Pull) Unwrap() *pull.Pull { return p.read }

// Holds reports whether the comment id belongs to p.
func (p *Pull) Holds(id string) bool { return p.read.Discussion.Holds(id) }
