package operations

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/page"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/workspace"
)

// lookup finds comments by id, freshly read, for the operations that act on them.
type lookup struct {
	*session
	local *localSource
	pull  *pullSource
	all   []*comment.Comment
	byID  map[string]*comment.Comment
	changes
}

func lookUp(s *session, ids []string) *lookup {
	l := &lookup{session: s, local: &localSource{session: s}, byID: map[string]*comment.Comment{}}
	l.changes = changes{room: page.DefaultBytes / 2, size: sizeOf, refused: map[string]*comment.Comment{}}
	l.pull = &pullSource{session: s, choose: pullsHolding(s.Workspace, ids), options: github.Options{IncludeResolved: true, WithLeftOut: true}}
	sources := []source{l.pull, l.local}
	if l.pull.choose == nil {
		sources = sources[1:]
	}
	comments, _ := s.fetchAll(sources...) // find reports the problems that concern an id
	placing.PlaceFor(s.Workspace, comments, func(c *comment.Comment) bool { return s.editsLines && slices.Contains(ids, c.ID) })
	l.all = comments
	for _, c := range comments {
		l.byID[c.ID] = c
	}
	// Applying needs the merge too: it can give a comment the suggestion of one that it absorbed.
	rememberTwins(s.Workspace, mergeShown(comments))
	return l
}

// pullsHolding reads the branch's pull request, then others that were read before, until all ids are found.
// It returns nil when no id is from GitHub.
func pullsHolding(w *workspace.Workspace, ids []string) func() ([]*github.Pull, notes.Notes) {
	isPlainComment := slices.Contains(ids, "")
	ids = slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return comment.SourceOf(id) != comment.PullRequest })
	if len(ids) == 0 && !isPlainComment {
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
		if len(current) == 0 && len(pulls) > 0 && holdAll(pulls) {
			return pulls, more // why the branch has none is beside the point
		}
		n.Include(more)
		return pulls, n
	}
}

// findUnchanged returns a find that refuses a comment which says more than its caller was shown.
func (l *lookup) findUnchanged(withSuggestion bool) func(id string) (*comment.Comment, error) {
	return func(id string) (*comment.Comment, error) {
		c, err := l.find(id)
		if err != nil {
			return nil, err
		}
		if seen := l.recallSight(c); seen != "" && !seen.covers(c, withSuggestion) {
			if l.onScreen == nil { // a person sees it at the next refresh
				l.refused[id] = c
			}
			return nil, errChanged
		}
		return c, nil
	}
}

// rememberChanges counts the comments that outcomes gave back as read.
func (l *lookup) rememberChanges() { rememberSights(l.Workspace, l.shown, nil, l.all) }

func (l *lookup) find(id string) (*comment.Comment, error) {
	if c := l.byID[id]; c != nil {
		return c, nil
	}
	if isOfCheck(id) {
		return nil, errIsCheck(l.Door)
	}
	trouble := l.pull.problems
	if comment.SourceOf(id) == comment.Local {
		if l.states().IsDone(id) {
			return nil, resolve.ErrSettled
		}
		trouble = l.local.problems
	}
	if trouble.Failed {
		return nil, fmt.Errorf("the comment could not be looked up. %s", strings.TrimSuffix(trouble.String(), "."))
	}
	if slices.ContainsFunc(l.pull.pulls, func(p *github.Pull) bool { return p.Holds(id) }) {
		return nil, fmt.Errorf("the comment has been edited or hidden since; read it again with %s", l.Door.Tool("reviewComments"))
	}
	return nil, fmt.Errorf("no comment has this id in the local reviews or the pull request that was read; take ids from %s", l.Door.Tool("reviewComments"))
}

// addressee is the pull request that a plain comment goes to: the one that the call's other items are about, or else the branch's.
func (l *lookup) addressee(ids []string) (*github.Pull, error) {
	pulls := slices.DeleteFunc(slices.Clone(l.pull.pulls), func(p *github.Pull) bool { return !slices.ContainsFunc(ids, p.Holds) })
	if len(pulls) == 0 && !slices.ContainsFunc(ids, func(id string) bool { return comment.SourceOf(id) == comment.PullRequest }) {
		pulls = l.pull.pulls
	}
	switch {
	case len(pulls) == 1:
		return pulls[0], nil
	case len(pulls) > 1:
		return nil, errors.New("it is not clear which of several pull requests is meant; put the comment in a call with ids from only one of them")
	}
	return nil, errors.New(strings.TrimSuffix("there is no pull request to post it on. "+l.pull.problems.String(), "."))
}

// twinsOf leaves out a twin that has been answered or edited since, and one that came after c was read.
func (l *lookup) twinsOf(c *comment.Comment) (twins []*comment.Comment) {
	for _, id := range recallTwins(l.Workspace, c) {
		twin := l.byID[id]
		if twin == nil || len(twin.Replies) > 0 || twin.LeftOut != "" {
			continue
		}
		if seen := l.recallSight(twin); seen.covers(twin, false) && seen != "" || seen == "" && l.recallSight(c) == "" {
			twins = append(twins, twin)
		}
	}
	return twins
}
