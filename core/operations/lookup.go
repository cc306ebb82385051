package operations

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/merge"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/workspace"
)

// twinsKey maps an id to the ids that it was shown with in `also`. Fixing the code can pull merged comments
// apart, and they must still be settled together.
const (
	twinsKey = "twins"
	maxTwins = 2000
)

func rememberTwins(h *host.Host, comments []*comment.Comment) {
	twins, changed := map[string][]string{}, false
	if h.Memory.Recall(twinsKey, &twins); len(twins) > maxTwins {
		clear(twins)
	}
	for _, c := range comments {
		for _, twin := range c.Also {
			if !slices.Contains(twins[c.ID], twin.ID) {
				twins[c.ID], changed = append(twins[c.ID], twin.ID), true
			}
		}
	}
	if changed {
		h.Memory.Remember(twinsKey, twins)
	}
}

// lookup finds comments by id, freshly read, for the operations that act on them.
type lookup struct {
	*gathering
	byID  map[string]*comment.Comment
	twins map[string][]string
}

func lookUp(w *workspace.Workspace, ids []string) *lookup {
	l := &lookup{gathering: gather(w, true, pullsHolding(w, ids), github.Options{IncludeResolved: true}), byID: map[string]*comment.Comment{}}
	for _, c := range l.comments {
		l.byID[c.ID] = c
	}
	// Applying needs the merge too: it can give a comment the suggestion of one that it absorbed.
	rememberTwins(w.Host, merge.Merge(l.comments))
	w.Host.Memory.Recall(twinsKey, &l.twins)
	return l
}

// pullsHolding reads the branch's pull request, then others that were read before, until all ids are found.
// It returns nil when no id is from GitHub.
func pullsHolding(w *workspace.Workspace, ids []string) func() ([]*github.Pull, notes.Notes) {
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return comment.SourceOf(id) != comment.PullRequest })
	if len(ids) == 0 {
		return nil
	}
	holdAll := func(pulls []*github.Pull) bool {
		return !slices.ContainsFunc(ids, func(id string) bool {
			return !slices.ContainsFunc(pulls, func(p *github.Pull) bool { return p.Holds(id) })
		})
	}
	return func() ([]*github.Pull, notes.Notes) {
		current, n := github.ReadCurrent(w)
		pulls, more := github.ReadRecent(w, current, holdAll)
		if len(current) == 0 && holdAll(pulls) {
			return pulls, more // why the branch has none is beside the point
		}
		n.Include(more)
		return pulls, n
	}
}

func (l *lookup) find(id string) (*comment.Comment, error) {
	if c := l.byID[id]; c != nil {
		return c, nil
	}
	trouble := l.pullNotes
	if comment.SourceOf(id) == comment.Local {
		if l.states.IsDone(id) {
			return nil, resolve.ErrSettled
		}
		trouble = l.localNotes
		trouble.Include(l.otherNotes)
	}
	if trouble.Failed {
		return nil, fmt.Errorf("the comment could not be looked up. %s", strings.TrimSuffix(trouble.String(), "."))
	}
	return nil, errors.New("no comment has this id in the local reviews or the pull request that was read; take ids from #reviewComments")
}

func (l *lookup) twinsOf(c *comment.Comment) (twins []*comment.Comment) {
	for _, id := range l.twins[c.ID] {
		// One that has been answered since is a discussion of its own.
		if twin := l.byID[id]; twin != nil && len(twin.Replies) == 0 {
			twins = append(twins, twin)
		}
	}
	return twins
}
