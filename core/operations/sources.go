package operations

import (
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/github"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/internal/journal"
	"copilot-review-reader/core/local"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/placing"
	"copilot-review-reader/core/workspace"
)

// source is somewhere that comments come from. It fails alone: what it could not read is among its problems, and
// what it could is still returned.
type source interface {
	// fetch gives comments that have an Origin, and are not placed yet.
	fetch() (comments []*comment.Comment, problems notes.Notes)
}

// session is what the sources of one operation share.
type session struct {
	*workspace.Workspace
	states func() loadedStates
	// onScreen is set when a person acts by a click. See Options.Sights.
	onScreen map[string]string
	// editsLines is set by an operation that needs the best lines of the comments that it looks up.
	editsLines bool
}

type loadedStates struct {
	local.States
	problems notes.Notes
}

func openSession(h *host.Host, call Call) *session {
	w := workspace.Open(h, call.Environment)
	return &session{Workspace: w, onScreen: call.Options.Sights, states: host.Once(h, func() loadedStates {
		states, problems := local.LoadStates(w)
		problems.Include(journal.MissingMarks(w))
		return loadedStates{states, problems}
	})}
}

// fetchAll asks the sources side by side.
func (s *session) fetchAll(sources ...source) (all []*comment.Comment, problems notes.Notes) {
	comments, each := make([][]*comment.Comment, len(sources)), make([]notes.Notes, len(sources))
	s.Host.Each(len(sources), func(i int) { comments[i], each[i] = sources[i].fetch() })
	for i := range sources {
		all = append(all, comments[i]...)
		problems.Include(each[i])
	}
	return all, problems
}

// localSource is Copilot's panel, the stored reviews and the dump.
type localSource struct {
	*session
	// running is a review that is under way, or that ended with nobody waiting.
	running *reviewResult
	// isNamed is set when the caller asked for this source by name.
	isNamed bool

	reviews  *local.Reviews
	problems notes.Notes
}

func (s *localSource) fetch() ([]*comment.Comment, notes.Notes) {
	s.reviews = local.ReadOrRecall(s.Workspace, s.states().States)
	if s.isNamed {
		s.reviews.AdviseDump()
	}
	s.problems.Include(s.reviews.Notes)
	s.problems.Include(s.states().problems)
	s.running.report(&s.problems)
	return s.reviews.Comments, s.problems
}

// pullSource is the threads, reviews and conversation of some pull requests.
type pullSource struct {
	*session
	choose  func() ([]*github.Pull, notes.Notes)
	options github.Options

	pulls    []*github.Pull
	problems notes.Notes
}

func (s *pullSource) fetch() (all []*comment.Comment, _ notes.Notes) {
	s.Host.Parallel(
		func() { s.pulls, s.problems = s.choose() },
		func() { s.states(); placing.Prefetch(s.Workspace) },
		func() { journal.LoadSights(s.Workspace) },
	)
	for _, p := range s.pulls {
		comments, remarks := p.Comments(s.states().States[p.Repository], s.options)
		all = append(all, comments...)
		s.problems.Include(remarks)
	}
	s.problems.Include(s.states().problems)
	return all, s.problems
}
