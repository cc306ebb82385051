package tools

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/source/copilot"
	"copilot-review-reader/core/source/github"
)

// Session is what the steps of one operation share.
type Session struct {
	*workspace.Workspace
	Caller  present.Caller
	Options Options
	GitHub  *github.Source
	Traffic *model.Traffic
	// WantsParents and WantsPurpose hold for each pull request that is read.
	WantsParents, WantsPurpose bool
	Keeps                      Keeping
	// isOneOfMany is set for a row of an inbox, which must not be taken for what the next read will want.
	isOneOfMany bool

	cloneOf func(*git.Repository) *clone

	states func() loadedStates
	// local is Copilot's comments, read once for all the rows of an inbox.
	local    Source
	pulls    map[model.Ref]*Pull
	followed map[store.Journal]map[string]*model.Following
}

// Keeping says how much of what a look at a pull request finds is written to the journal.
type Keeping int

const (
	KeepsAll Keeping = iota
	// KeepsEnds is for the editor, which looks again and again at saved answers. It only winds up a following that has
	// ended, so that what the person does next is not put down to the agent.
	KeepsEnds
	KeepsNothing
)

type loadedStates struct {
	copilot.States
	problems note.List
}

// Open finds the repositories, and asks nothing else yet.
func Open(h *host.Host, call Call) *Session {
	s := &Session{
		Workspace: workspace.Open(h, call.Environment), Caller: call.Caller, Options: call.Options, Traffic: &model.Traffic{},
		pulls: map[model.Ref]*Pull{}, followed: map[store.Journal]map[string]*model.Following{},
	}
	s.GitHub = github.New(s.Workspace, s.Traffic)
	s.cloneOf = host.OnceEach(h, func(r *git.Repository) *clone { return newClone(h, r) })
	s.states = host.Once(h, func() loadedStates {
		states, problems := copilot.LoadStates(s.Workspace)
		for _, r := range s.Repositories {
			if err := s.JournalOf(r).CheckMarks(); err != nil {
				problems.Add(note.MarksMissing{Why: err})
			}
		}
		return loadedStates{states, problems}
	})
	s.local = host.Once(h, s.LocalSource(false))
	return s
}

// OpenForWriting takes the lock before anything is read, as a write must see what the one before it did.
func OpenForWriting(h *host.Host, call Call) *Session {
	s := Open(h, call)
	store.Lock(h, s.Repositories)
	return s
}

// States reads each repository's state file, once.
func (s *Session) States() copilot.States { return s.states().States }

// JournalOf takes nil for a pull request that was read without a clone.
func (s *Session) JournalOf(r *git.Repository) store.Journal {
	if r == nil {
		return store.JournalIn(s.Host, "")
	}
	return store.JournalIn(s.Host, r.GitDir)
}

// IsLate reports whether it is too late to begin another write.
func (s *Session) IsLate() bool {
	if s.Options.StopAt == 0 {
		return false
	}
	now, err := s.Host.Ask("clock", struct{}{})
	return err == nil && now.Int() >= s.Options.StopAt
}

// Result puts notes into words.
func (s *Session) Result(value any, notes note.List) Result {
	return ResultOf(s.Caller.Answer(value, notes))
}
