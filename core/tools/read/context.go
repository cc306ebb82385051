package read

import (
	"slices"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/tools"
)

// context gives placed comments today's code, and says who wrote it.
type context struct {
	*tools.Session
	pasts map[*git.Repository]*anchor.Past
}

const tracedKey = "traced"

// traced is what a read asked of git for the origins.
type traced struct {
	anchor.History
	Files []string `json:"files"`
}

func newContext(s *tools.Session) context { return context{s, map[*git.Repository]*anchor.Past{}} }

// prefetch asks git what the last read did, while GitHub is answering. It saves 8% of a whole repeated `list --context`
// of 30 threads, at 150 ms a request.
func (x context) prefetch() {
	for _, r := range x.Repositories {
		var last traced
		if r.Table(tools.PlacingTable).Get(tracedKey, &last) {
			x.pastOf(r, last.History).Load(last.Files)
		}
	}
}

func (x context) pastOf(r *git.Repository, h anchor.History) *anchor.Past {
	if p := x.pasts[r]; p == nil || p.First != h.First || !slices.Equal(p.Bases, h.Bases) {
		x.pasts[r] = anchor.OpenPast(x.Files(), r, h)
	}
	return x.pasts[r]
}

func (x context) add(comments []*model.Placed, pulls []*tools.Pull) {
	var order []*tools.Pull
	byPull := map[*tools.Pull][]*model.Placed{}
	for _, c := range comments {
		if c.Line == 0 {
			continue
		}
		c.Now = anchor.PassageAt(c, x.File(c.Path))
		if p := x.pullAbout(c, pulls); p != nil {
			if byPull[p] == nil {
				order = append(order, p)
			}
			byPull[p] = append(byPull[p], c)
		}
	}
	for _, p := range order {
		// Elsewhere, or after the merge, the files hold other people's work too.
		if !p.IsOpen() || p.Match.Err() != nil {
			continue
		}
		asked := traced{History: anchor.History{Bases: p.Bases, First: p.Discussion.FirstReviewed()}}
		if asked.Files = x.pastOf(p.Clone, asked.History).Trace(p.Archive, byPull[p]); len(asked.Files) > 0 {
			p.Table(tools.PlacingTable).Put(tracedKey, asked)
		}
	}
}

// pullAbout returns the pull request on which c was made, or for a local comment that of its repository.
func (x context) pullAbout(c *model.Placed, pulls []*tools.Pull) *tools.Pull {
	if p := x.PullOf(c.Comment); p != nil {
		return p
	}
	if i := slices.IndexFunc(pulls, func(p *tools.Pull) bool { return p.Clone == x.RepositoryOf(c.Path) }); i >= 0 {
		return pulls[i]
	}
	return nil
}
