package tools

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/turns"
	"copilot-review-reader/core/source/copilot"
)

// Source is somewhere that comments come from. It fails alone: what it could not read is in its notes, and what it
// could is still returned.
type Source func() Gathered

// Gathered is what sources gave.
type Gathered struct {
	Comments []*model.Comment
	Notes    note.List

	// Pulls and Local are what the comments were made from, for acting on them.
	Pulls []*Pull
	Local *copilot.Reviews
	// PullRemarks has again those of the notes that say what is unusual about which pull requests were read.
	PullRemarks note.List
	// failures has again those that say what could not be read, by whose comments may be missing.
	failures map[model.Source]note.List
}

// Gather asks the sources side by side.
func (s *Session) Gather(sources ...Source) Gathered {
	each := make([]Gathered, len(sources))
	s.Host.Each(len(sources), func(i int) { each[i] = sources[i]() })

	all := Gathered{failures: map[model.Source]note.List{}}
	for _, one := range each {
		all.Comments = append(all.Comments, one.Comments...)
		all.Notes.Add(one.Notes...)
		all.Pulls = append(all.Pulls, one.Pulls...)
		all.Local = cmp.Or(all.Local, one.Local)
		all.PullRemarks.Add(one.PullRemarks...)
		maps.Copy(all.failures, one.failures)
	}
	return all
}

// LocalSource is Copilot's panel, the stored reviews and the dump. isNamed is set when the caller asked for it by name.
func (s *Session) LocalSource(isNamed bool) Source {
	return func() Gathered {
		local := copilot.ReadOrRecall(s.Workspace, s.States())
		if isNamed {
			local.AdviseDump()
		}
		notes := slices.Concat(local.Notes, s.states().problems)
		if r := s.Options.Review; s.isReviewingLocally() {
			notes.Add(note.ReviewRunning{Scope: r.Scope})
		} else if r != nil {
			notes.Add(note.ReviewEnded{Scope: r.Scope, Status: string(r.Status), Result: strings.TrimSpace(r.Error + " " + r.Message)})
		}
		failures := map[model.Source]note.List{model.LocalSource: notes.Failures()}
		return Gathered{Comments: local.Comments, Notes: notes, Local: local, failures: failures}
	}
}

func (s *Session) isReviewingLocally() bool {
	return s.Options.Review != nil && s.Options.Review.Status == present.ReviewStarted
}

// PullSource is the threads, reviews and conversation of the pull requests that read gives.
func (s *Session) PullSource(read func() Reading, options turns.Options) Source {
	return func() Gathered {
		var reading Reading
		s.Host.Parallel(
			func() { reading = read() },
			func() {
				s.states()
				if !s.isOneOfMany {
					s.prefetchReviewedTexts()
				}
			},
			s.seen().Load,
		)
		got := Gathered{Notes: reading.Notes, Pulls: reading.Pulls, PullRemarks: reading.Notes.Remarks()}
		for _, p := range reading.Pulls {
			comments, omissions := s.CommentsOf(p, options)
			got.Comments = append(got.Comments, comments...)
			got.Notes.Add(omissions.Notes()...)
			s.rememberHeads(p, comments)
			if err := p.Record.Check(); err != nil {
				got.Notes.Add(note.RecordUnread{Why: err})
			}
		}
		got.Notes.Add(s.states().problems...)
		if store.IsInDoubt(s.Host) {
			got.Notes.Add(store.Lapses(s.Host)...)
		}
		got.failures = map[model.Source]note.List{model.PullSource: got.Notes.Failures()}
		return got
	}
}
