// Package pull asks GitHub about a pull request, gives the answers as plain data, and writes to it. It decides nothing:
// the rules are in discussion, checkruns and readiness.
package pull

import (
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github/gh"
)

// Pull is a pull request as it was read. A part that was not asked for is nil.
type Pull struct {
	model.Ref
	Repository   *git.Repository
	Stage        model.Stage
	Branch, Head string
	// Tie says whether the checkout belongs to it.
	Tie *find.Tie

	Discussion *turns.Discussion
	Checks     *Checks
	Gate       *Gate
	Purpose    *model.Purpose
	// Bases names commits of the base, by id or by ref.
	Bases []string
	// Archive has the files of its commits.
	Archive *Archive

	client   *gh.Client
	nodeID   string
	snapshot *snapshot
	// Once anything has been written, only the threads in justRead are known to be as GitHub has them.
	hasWritten bool
	justRead   []*turns.Thread
}

// IsOpen reports whether p is neither merged nor closed.
func (p *Pull) IsOpen() bool { return p.Stage == model.Open }

// Door is that of the caller for whom p was read.
func (p *Pull) Door() door.Door { return p.client.Host.Door }
