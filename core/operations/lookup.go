package operations

import (
	"errors"
	"fmt"
	"slices"

	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/resolve"
	"copilot-review-reader/core/rules/turns"
)

func isOfPull(id string) bool { return model.SourceOf(id) == model.PullSource }

func isOfCheck(id string) bool { return model.SourceOf(id) == model.ChecksSource }

func indexByID(comments []*model.Comment) map[string]*model.Comment {
	byID := map[string]*model.Comment{}
	for _, c := range comments {
		byID[c.ID] = c
	}
	return byID
}

// lookup finds comments by id, freshly read, for the operations that act on them.
type lookup struct {
	*session
	harvest
	byID map[string]*model.Comment
	// changed holds the comments for which a write was refused, as they say more than the caller has read.
	changed map[string]*model.Comment
}

// lookUp takes an empty id for a plain comment. The comments in edited get their best lines.
func (s *session) lookUp(ids, edited []string) *lookup {
	sources := []source{s.localSource(false)}
	if slices.Contains(ids, "") || slices.ContainsFunc(ids, isOfPull) {
		read := func() pull.Reading { return s.readPullsHolding(ids, pull.NoPages) }
		sources = slices.Insert(sources, 0, s.pullSource(read, turns.Options{IncludeResolved: true, WithLeftOut: true}))
	}
	got := s.gather(sources...)
	isEdited := func(c *model.Comment) bool { return slices.Contains(edited, c.ID) }
	// Applying needs the merge too: it can give a comment the suggestion of one that it absorbed.
	l := s.list(got.comments, selection{withResolved: true, needsLines: isEdited})
	rememberTwins(s.Workspace, l.shown)
	return &lookup{s, got, indexByID(got.comments), map[string]*model.Comment{}}
}

func holder(pulls []*pull.Pull, id string) *pull.Pull {
	for _, p := range pulls {
		if p.Discussion.Holds(id) {
			return p
		}
	}
	return nil
}

// readPullsHolding reads the branch's pull request, then others that were read before, until all ids from GitHub are found.
func (s *session) readPullsHolding(ids []string, paging pull.Paging) pull.Reading {
	holdAll := func(pulls []*pull.Pull) bool {
		return !slices.ContainsFunc(ids, func(id string) bool { return isOfPull(id) && holder(pulls, id) == nil })
	}
	reader := s.reader(pull.WithDiscussion, paging)
	current := reader.Read(nil)
	more := reader.ReadRecent(current.Pulls, holdAll)
	if len(current.Pulls) == 0 && len(more.Pulls) > 0 && holdAll(more.Pulls) {
		return more // why the branch has none is beside the point
	}
	current.Pulls = more.Pulls
	current.Failures.Include(more.Failures)
	return current
}

// findUnchanged returns a find that refuses a comment which says more than its caller was shown.
func (l *lookup) findUnchanged(withSuggestion bool) func(id string) (*model.Comment, error) {
	return func(id string) (*model.Comment, error) {
		c, err := l.find(id)
		if err != nil {
			return nil, err
		}
		seen := l.recallSight(c)
		if seen == "" || seen.covers(c, withSuggestion) {
			return c, nil
		}
		if l.options.Sights == nil { // a person sees it at the next refresh
			l.changed[id] = c
		}
		return nil, errors.New("the comment has changed since you read it; read it as it is now, and try again if that still fits")
	}
}

func (l *lookup) find(id string) (*model.Comment, error) {
	source, d := model.SourceOf(id), l.Host.Door
	switch {
	case l.byID[id] != nil:
		return l.byID[id], nil
	case source == model.ChecksSource:
		return nil, fmt.Errorf("this is a failed check, which has no suggestion and cannot be answered or resolved; "+
			"fix its cause and push%s", d.Advice(", then see %s", d.Tool("reviewStatus")))
	case source == model.LocalSource && l.states().IsDone(id):
		return nil, resolve.ErrSettled
	case len(l.failures[source]) > 0:
		return nil, wording.Explained{Clause: "the comment could not be looked up", Causes: l.failures[source]}
	case holder(l.reading.Pulls, id) != nil:
		return nil, fmt.Errorf("the comment has been edited or hidden since; read it again%s", d.Advice(" with %s", d.Tool("reviewComments")))
	}
	return nil, errors.New(d.Either("no comment has this id in the local reviews or the pull request that was read; take ids from "+d.Tool("reviewComments"),
		"the comment is no longer there"))
}

// addressee is the pull request that a plain comment goes to: the one that the call's other items are about, or else the branch's.
func (l *lookup) addressee(ids []string) (*pull.Pull, error) {
	pulls := l.reading.Pulls
	if slices.ContainsFunc(ids, isOfPull) {
		pulls = slices.DeleteFunc(slices.Clone(pulls), func(p *pull.Pull) bool { return !slices.ContainsFunc(ids, p.Discussion.Holds) })
	}
	switch len(pulls) {
	case 0:
		causes := slices.Concat(l.failures[model.PullSource], l.reading.Remarks.Sentences)
		return nil, wording.Explained{Clause: "there is no pull request to post it on", Causes: causes}
	case 1:
		return pulls[0], nil
	}
	return nil, errors.New("it is not clear which of several pull requests is meant; " +
		"put the comment in a call with ids from only one of them")
}

// twinsOf leaves out a twin that has been answered or edited since, and one that came after c was read.
func (l *lookup) twinsOf(c *model.Comment) (twins []*model.Comment) {
	for _, id := range recallTwins(l.Workspace, c) {
		twin := l.byID[id]
		if twin == nil || len(twin.Replies) > 0 || twin.LeftOut != "" {
			continue
		}
		seen := l.recallSight(twin)
		if seen != "" && seen.covers(twin, false) || seen == "" && l.recallSight(c) == "" {
			twins = append(twins, twin)
		}
	}
	return twins
}
