package operations

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/internal/find"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/source/copilot"
)

// session is what the steps of one operation share.
type session struct {
	*workspace.Workspace
	options Options
	finder  *find.Finder
	traffic model.Traffic
	states  func() loadedStates
	// wantsBases and wantsPurpose hold for each pull request that is read.
	wantsBases, wantsPurpose bool
}

type loadedStates struct {
	copilot.States
	problems notes.Notes
}

func openSession(h *host.Host, call Call) *session {
	s := &session{Workspace: workspace.Open(h, call.Environment), options: call.Options}
	s.finder = find.New(s.Workspace, &s.traffic)
	s.states = host.Once(h, func() loadedStates {
		states, problems := copilot.LoadStates(s.Workspace)
		problems.Include(store.MissingMarks(s.Workspace))
		return loadedStates{states, problems}
	})
	return s
}

// openForWriting takes the lock before anything is read, as a write must see what the one before it did.
func openForWriting(h *host.Host, call Call) *session {
	s := openSession(h, call)
	store.Lock(h, s.Repositories)
	return s
}

// isLate reports whether it is too late to begin another write.
func (s *session) isLate() bool {
	if s.options.StopAt == 0 {
		return false
	}
	now, err := s.Host.Ask("clock", struct{}{})
	return err == nil && now.Int() >= s.options.StopAt
}
