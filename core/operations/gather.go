package operations

import (
	"slices"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/local"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/workspace"
)

// gathering is the comments of the sources that were asked, placed but not merged.
type gathering struct {
	comments []*comment.Comment
	pulls    []*github.Pull
	local    *local.Reviews
	states   local.States

	localNotes, pullNotes, otherNotes notes.Notes
}

// gather reads the sources side by side. Each fails alone. readPulls may be nil.
func gather(w *workspace.Workspace, wantLocal bool, readPulls func() ([]*github.Pull, notes.Notes), options github.Options) *gathering {
	g := &gathering{}
	wanted := func(comments []*comment.Comment) []*comment.Comment {
		return slices.DeleteFunc(slices.Clone(comments), func(c *comment.Comment) bool {
			return c.Resolved && !options.IncludeResolved && c.Review == ""
		})
	}
	w.Host.Parallel(
		func() {
			if readPulls != nil {
				g.pulls, g.pullNotes = readPulls()
			}
		},
		func() {
			if g.states, g.otherNotes = local.LoadStates(w); wantLocal {
				g.local = local.ReadOrRecall(w, g.states)
				g.comments, g.localNotes = wanted(g.local.Comments), g.local.Notes
			}
			if readPulls != nil {
				placing.Prefetch(w)
			}
		},
	)
	for _, p := range g.pulls {
		comments, n := p.Comments(g.states[p.Repository], options)
		g.comments = append(g.comments, wanted(comments)...)
		g.pullNotes.Include(n)
	}
	// Files are read last, so that an edit made while GitHub was answering counts.
	g.otherNotes.Include(placing.Place(w, g.comments))
	return g
}

func (g *gathering) notes() notes.Notes {
	var all notes.Notes
	for _, n := range []notes.Notes{g.pullNotes, g.localNotes, g.otherNotes} {
		all.Include(n)
	}
	return all
}
