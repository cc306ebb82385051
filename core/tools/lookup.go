package tools

import (
	"slices"

	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/guard"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/github"
)

// Lookup finds comments by id, freshly read, for the tools that act on them.
type Lookup struct {
	*Session
	Gathered
	byID map[string]*model.Placed
	// changed holds the comments for which a write was refused, as they say more than the caller has read.
	changed map[string]*model.Placed
}

// LookUp takes an empty id for a plain comment. The comments in edited get their best lines. With ref, it looks in no
// other pull request.
func (s *Session) LookUp(ref *model.Ref, ids, edited []string) *Lookup {
	sources := []Source{s.LocalSource(false)}
	if slices.Contains(ids, "") || slices.ContainsFunc(ids, IsOfPull) {
		read := func() Reading { return s.ReadPullsHolding(ids, github.NoPages) }
		if ref != nil {
			read = func() Reading { return s.ReadPulls(ref, github.WithPosts, github.NoPages) }
		}
		sources = slices.Insert(sources, 0, s.PullSource(read, turns.Options{IncludeResolved: true, WithLeftOut: true}))
	}
	l := &Lookup{Session: s, Gathered: s.Gather(sources...), byID: map[string]*model.Placed{}, changed: map[string]*model.Placed{}}

	// Applying needs the merge too: it can give a comment the suggestion of one that it absorbed.
	list := s.List(l.Comments, Selection{WithResolved: true, NeedsLines: func(c *model.Comment) bool { return slices.Contains(edited, c.ID) }})
	s.RememberTwins(list.Shown)
	for _, c := range list.Placed {
		l.byID[c.ID] = c
	}
	return l
}

// Find returns the comment with an id, unless may, a rule of package guard, refuses it for what its caller was shown.
func (l *Lookup) Find(id string, may func(*model.Comment, guard.Version) bool) (*model.Placed, error) {
	c := l.byID[id]
	switch source := model.SourceOf(id); {
	case c != nil && l.isUnreadByFollower(c.Comment):
		l.changed[id] = c
		return nil, fault.CommentUnread
	case c != nil && may(c.Comment, l.seenVersion(c.Comment)):
		return c, nil
	case c != nil:
		if l.Options.Seen == nil { // a person sees it at the next refresh
			l.changed[id] = c
		}
		return nil, fault.CommentChanged
	case source == model.ChecksSource:
		return nil, fault.CommentIsCheck
	case source == model.LocalSource && l.States().IsDone(id):
		return nil, fault.CommentSettled
	case len(l.failures[source]) > 0:
		return nil, fault.LookupFailed.Explained(l.failures[source])
	case holder(l.Pulls, id) != nil:
		return nil, fault.CommentEditedOrHidden
	}
	return nil, fault.NoSuchComment
}

// isUnreadByFollower holds for an id that an agent has only from a status.
func (l *Lookup) isUnreadByFollower(c *model.Comment) bool {
	p := l.PullOf(c)
	return p != nil && l.Options.Seen == nil && !l.Options.ByClick && c.IsOpen() && l.seenVersion(c) == "" && l.IsFollowed(p)
}

// OlderIDs gives the older comments that still wait and that the caller has read as they are, and counts the others.
func (l *Lookup) OlderIDs() (read []string, unread int, err error) {
	if failures := l.failures[model.PullSource]; len(failures) > 0 || len(l.Pulls) == 0 {
		return nil, 0, fault.OlderUnread.Explained(slices.Concat(failures, l.PullRemarks))
	}
	for _, c := range l.Comments {
		if !c.WaitsAsOlder() {
			continue
		}
		if seen := l.seenVersion(c); seen != "" && guard.MaySettle(c, seen) {
			read = append(read, c.ID)
		} else {
			unread++
		}
	}
	return read, unread, nil
}

// TwinsOf returns the comments that are settled with c.
func (l *Lookup) TwinsOf(c *model.Comment) (twins []*model.Placed) {
	ids, _ := store.Twins(l.Workspace, c).Get(c.ID)
	for _, id := range ids {
		if twin := l.byID[id]; twin != nil && guard.MaySettleTwin(twin.Comment, l.seenVersion(twin.Comment), l.seenVersion(c)) {
			twins = append(twins, twin)
		}
	}
	return twins
}

// Addressee is the pull request that a plain comment goes to: the one that the call's other ids are about, or else the branch's.
func (l *Lookup) Addressee(ids []string) (*Pull, error) {
	pulls := l.Pulls
	if slices.ContainsFunc(ids, IsOfPull) {
		pulls = slices.DeleteFunc(slices.Clone(pulls), func(p *Pull) bool { return !slices.ContainsFunc(ids, p.Discussion.Holds) })
	}
	switch len(pulls) {
	case 0:
		return nil, fault.NoPullToPostOn.Explained(slices.Concat(l.failures[model.PullSource], l.PullRemarks))
	case 1:
		return pulls[0], nil
	}
	return nil, fault.SeveralPullsToPostOn
}

// Answer ends a write. The changed comments that it has room to hand back count as read.
func (l *Lookup) Answer(outcomes []present.Outcome, wire func(present.Outcome) any) Result {
	for i, o := range outcomes {
		outcomes[i].Changed = l.changed[o.ID]
	}
	all := present.Outcomes{Caller: l.Caller, Limits: l.Limits(), Files: l.Workspace, Items: outcomes, Wire: wire}
	answer, handedBack := all.Fit(store.Lapses(l.Host))
	l.RememberSeen(handedBack, nil)
	answer.Notes = l.Caller.Sentences(store.Lapses(l.Host)) // recording them may have added one
	return l.FitNotes(answer)
}
