// Package github finds pull requests on GitHub, gives them as the model, and writes to them. It decides nothing about them.
//
//   - The files find_*.go say which pull request a checkout has, and match.go whether a checkout belongs to a named one.
//   - read.go reads one, and is the place to start. Its queries are whole in the folder queries.
//   - The files inbox*.go find all of the user's pull requests, and read them in batches.
//   - A Pull has a small type for each thing that may be asked later, such as its History and its Writer.
package github

import (
	"embed"
	"path"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/source/github/gh"
)

//go:embed queries/*.graphql
var queryFiles embed.FS

var queries = gh.ParseQueries(queryFiles, "queries/*.graphql")

// cacheTable holds what saves requests, and the pull requests that were read last.
var cacheTable = host.TableSpec{Name: "github"}

// Source is one operation's way to GitHub.
type Source struct {
	// HeadStart names the running call, if the host would like to send its first request early the next time.
	HeadStart string

	workspace *workspace.Workspace
	session   gh.Session
}

// New counts its requests in traffic.
func New(w *workspace.Workspace, traffic *model.Traffic) *Source {
	session := gh.Session{Host: w.Host, Now: w.Now, TokenVariables: w.TokenVariables, Traffic: traffic, Queries: queries}
	return &Source{workspace: w, session: session}
}

// Pull is a pull request as it was read, with the means to ask more about it.
type Pull struct {
	*model.PullRequest
	// Clone, Match and Bases are nil if it was read without a clone.
	Clone *git.Repository
	Match *Match
	// Bases names commits of the base, by id or by ref. The clone may lack any of them.
	Bases []string
	// remotes are the clone's, on the pull request's host.
	remotes []model.Remote

	History  History
	Failures Failures
	Archive  *Archive
	Pages    *Pages
	Writer   *Writer
}

// connection is what each part of a Pull needs to ask about it.
type connection struct {
	model.Ref
	client *gh.Client
	// gitDir is where the cache is. Without a clone it is the user's own.
	gitDir string
}

func (c connection) table(spec host.TableSpec) *host.Table {
	return c.client.Host.Table(c.gitDir, spec)
}

// variables name the pull request in a query.
func (c connection) variables() gh.Variables { return variablesOf(c.Ref) }

func variablesOf(ref model.Ref) gh.Variables {
	return gh.Variables{"owner": ref.Owner, "name": ref.Name, "number": ref.Number}
}

// placeOf gives the folder in which gh runs, and the git directory. r is nil without a clone.
func placeOf(r *git.Repository) (dir, gitDir string) {
	if r == nil {
		return ".", host.UsersCache
	}
	return r.Root, r.GitDir
}

// client talks to a host that is known to be one of the user's.
func (s *Source) client(r *git.Repository, hostname string) *gh.Client {
	dir, gitDir := placeOf(r)
	return s.session.Client(hostname, dir, s.session.Host.Table(gitDir, cacheTable))
}

// folderOf names r in a note, when there are several repositories.
func (s *Source) folderOf(r *git.Repository) string {
	if len(s.workspace.Repositories) == 1 {
		return ""
	}
	return path.Base(r.Root)
}

// Table returns a table of the cache that goes with p.
func (p *Pull) Table(spec host.TableSpec) *host.Table { return p.History.table(spec) }
