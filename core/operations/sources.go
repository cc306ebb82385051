package operations

import (
	"cmp"
	"maps"

	"copilot-review-reader/core/anchor"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/internal/pull"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/copilot"
)

// source is somewhere that comments come from. It fails alone: what it could not read is in its notes, and what it
// could is still returned.
type source func() harvest

// harvest is what sources gave.
type harvest struct {
	// comments have an Origin, and are not placed yet.
	comments []*model.Comment
	notes    notes.Notes
	// failures holds again those of the notes that tell what could not be read, by whose comments may be missing.
	failures map[model.Source][]string

	// What the comments were made from, for acting on them.
	reading pull.Reading
	local   *copilot.Reviews
}

// gather asks the sources side by side.
func (s *session) gather(sources ...source) harvest {
	each := make([]harvest, len(sources))
	s.Host.Each(len(sources), func(i int) { each[i] = sources[i]() })
	all := harvest{failures: map[model.Source][]string{}}
	for _, one := range each {
		all.comments = append(all.comments, one.comments...)
		all.notes.Include(one.notes)
		maps.Copy(all.failures, one.failures)
		all.reading.Pulls = append(all.reading.Pulls, one.reading.Pulls...)
		all.reading.Remarks.Include(one.reading.Remarks)
		all.local = cmp.Or(all.local, one.local)
	}
	return all
}

// localSource is Copilot's panel, the stored reviews and the dump. isNamed is set when the caller asked for it by name.
func (s *session) localSource(isNamed bool) source {
	return func() harvest {
		h := harvest{local: copilot.ReadOrRecall(s.Workspace, s.states().States)}
		if isNamed {
			h.local.AdviseDump()
		}
		h.comments = h.local.Comments
		h.notes.Include(h.local.Notes)
		h.notes.Include(s.states().problems)
		s.options.Review.report(s.Host.Door, &h.notes)
		h.failures = map[model.Source][]string{model.LocalSource: h.notes.Failures}
		return h
	}
}

// pullSource is the threads, reviews and conversation of the pull requests that read gives.
func (s *session) pullSource(read func() pull.Reading, options turns.Options) source {
	return func() (h harvest) {
		s.Host.Parallel(
			func() { h.reading = read() },
			func() {
				s.states()
				anchor.Prefetch(s.Workspace)
			},
			func() { store.LoadSeen(s.Workspace) },
		)
		h.notes = h.reading.Notes()
		for _, p := range h.reading.Pulls {
			comments, omissions := s.commentsOf(p, options)
			h.comments = append(h.comments, comments...)
			h.notes.Include(wording.Omissions(omissions, s.Host.Door))
		}
		h.notes.Include(s.states().problems)
		if store.IsInDoubt(s.Host) {
			h.notes.Include(store.Lapses(s.Host))
		}
		h.failures = map[model.Source][]string{model.PullSource: h.notes.Failures}
		return h
	}
}

func (s *session) commentsOf(p *pull.Pull, options turns.Options) ([]*model.Comment, turns.Omissions) {
	return p.Discussion.Comments(p.Marks(s.states().States[p.Repository]), options)
}

// readPulls reads the pull request ref, or if that is nil, the branches'.
func (s *session) readPulls(ref *model.Ref, depth pull.Depth, paging pull.Paging) pull.Reading {
	return s.reader(depth, paging).Read(ref)
}

func (s *session) reader(depth pull.Depth, paging pull.Paging) pull.Reader {
	return pull.Reader{Finder: s.finder, Depth: depth, Paging: paging, WantsBases: s.wantsBases, WantsPurpose: s.wantsPurpose}
}
