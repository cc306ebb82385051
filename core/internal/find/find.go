// Package find says which pull request a checkout has, or which checkout a pull request has. What is read of that pull
// request is the caller's choice, and rides in the same request where it can.
package find

import (
	"path"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

// cacheTable holds what saves requests, and the pull requests that were read last.
const cacheTable = "github"

// Finder looks among a workspace's repositories.
type Finder struct {
	Workspace *workspace.Workspace
	session   gh.Session
	// HeadStart names the running call, if the host would like to send its first request early the next time.
	HeadStart string
}

// New counts its requests in traffic.
func New(w *workspace.Workspace, traffic *model.Traffic) *Finder {
	return &Finder{Workspace: w, session: gh.Session{Host: w.Host, Now: w.Now, TokenVariables: w.TokenVariables, Traffic: traffic}}
}

// Client talks to a host that is known to be one of the user's.
func (f *Finder) Client(r *git.Repository, hostname string) *gh.Client {
	return f.session.Client(hostname, r.Root, r.Cache(cacheTable))
}

// Rider selects what the caller wants to know of a pull request.
type Rider func(*gh.Document, model.Ref) string

// Found is a pull request, with GitHub's answer to a Rider.
type Found struct {
	Ref        model.Ref
	Repository *git.Repository
	Client     *gh.Client
	Answer     gh.Result

	remotes []remote
	// checkout is nil if the pull request was found through the checkout, and so is the one that is checked out.
	checkout func() *checkout
}

func ask(client *gh.Client, r *git.Repository, ref model.Ref, rider Rider) *Found {
	answer := client.Query("Pull", func(d *gh.Document) string { return rider(d, ref) })
	return &Found{Ref: ref, Repository: r, Client: client, Answer: answer}
}

// Where names r when there are several repositories.
func (f *Finder) Where(r *git.Repository) string {
	if len(f.Workspace.Repositories) == 1 {
		return ""
	}
	return " of " + path.Base(r.Root)
}
