package anchor

import (
	"slices"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

const (
	maxEarlierTexts = 5 // of a file, that are searched for code that it has lost
	maxFormerBytes  = 1 << 20
)

// dropOlderCopies drops the leads to code that stood there at the time of the review already. A reviewer says "this
// repeats util.js", the author deletes it, and the comment must not land on util.js.
// What a file held is read from the reviewed commit: in the clone, else in the archive, else by commitBeforeMove.
func dropOlderCopies(w Files, r Clone, searches []*search) {
	fetchFormerTexts(w, r, searches)
	changes := map[string][]string{}
	var wanted []model.Blob
	var judgeAll []func(map[model.Blob]string, error)
	for _, s := range searches {
		if s.judgeByArchive(r) {
			continue
		}
		commit, isSure := s.Before.Commit, true
		if !s.hasCommit {
			name := paths.Relative(r.RootPath(), s.Before.Path)
			if _, asked := changes[name]; !asked {
				changes[name] = r.LastChanges(name, maxEarlierTexts)
			}
			commit, isSure = s.commitBeforeMove(w, r, name, changes[name])
		}
		for _, l := range s.leads {
			wanted = append(wanted, model.Blob{Commit: commit, Path: l.path}, model.Blob{Commit: commit, Path: l.formerPath})
		}
		judgeAll = append(judgeAll, func(blobs map[model.Blob]string, err error) {
			s.leads = slices.DeleteFunc(s.leads, func(l fileLead) bool {
				return slices.ContainsFunc([]string{l.path, l.formerPath}, func(name string) bool {
					blob := model.Blob{Commit: commit, Path: name}
					return err != nil || r.TooLarge(blob) || len(blobs[blob]) > maxFormerBytes || s.stoodIn(linesOf(blobs[blob]), l)
				})
			})
			for i := range s.leads {
				if !isSure {
					s.leads[i].Anchor = model.Changed
				}
			}
		})
	}
	blobs, err := r.Blobs(wanted)
	if err != nil {
		w.Log("Earlier texts could not be read, so moved code is not followed: %v", err)
	}
	for _, judge := range judgeAll {
		judge(blobs, err)
	}
}

func linesOf(bytes string) []string { return text.Lines(text.Decode(bytes).Text) }

func (s *search) stoodIn(former []string, l fileLead) bool {
	return !l.outweighs(s.trail.In(NewDestination(former)))
}

// isArchived reports whether only the archive has the reviewed commit. A file that it lacks there did not exist.
func (s *search) isArchived() bool {
	return !s.hasCommit && s.archive != nil && s.Before.Commit != "" && s.Before.Snapshot != nil
}

func (s *search) formerVersions(r Clone, l fileLead) []model.FileVersion {
	return []model.FileVersion{{Commit: s.Before.Commit, Path: paths.Join(r.RootPath(), l.path)}, {Commit: s.Before.Commit, Path: paths.Join(r.RootPath(), l.formerPath)}}
}

func fetchFormerTexts(w Files, r Clone, searches []*search) {
	var archives []Archive
	wanted := map[Archive][]model.WantedFile{}
	for _, s := range searches {
		if !s.isArchived() || !s.mayFetch {
			continue
		}
		archive := s.archive
		if wanted[archive] == nil {
			archives = append(archives, archive)
		}
		for _, l := range s.leads {
			for _, v := range s.formerVersions(r, l) {
				wanted[archive] = append(wanted[archive], model.WantedFile{FileVersion: v, Current: w.File(paths.Join(r.RootPath(), l.path)).Text})
			}
		}
	}
	forEach(w, archives, func(archive Archive) { archive.Fetch(wanted[archive]) })
}

// judgeByArchive reports whether the archive could tell for every lead.
func (s *search) judgeByArchive(r Clone) bool {
	isKnown := s.isArchived()
	if !isKnown {
		return false
	}
	s.leads = slices.DeleteFunc(s.leads, func(l fileLead) bool {
		return slices.ContainsFunc(s.formerVersions(r, l), func(v model.FileVersion) bool {
			former, absent := s.archive.Held(v)
			isKnown = isKnown && (former != nil || absent)
			return former != nil && s.stoodIn(former.Lines, l)
		})
	})
	return isKnown
}

// commitBeforeMove stands in for a reviewed commit that is gone or never was. It is the last commit in which the
// comment's own file had the code. If none had, it is HEAD for uncommitted work, and otherwise a guess at HEAD's
// parent, which allows no exact anchor. changes are the last commits that changed that file.
func (s *search) commitBeforeMove(w Files, r Clone, name string, changes []string) (commit string, isSure bool) {
	earlier := []model.Blob{{Commit: "HEAD", Path: name}}
	for _, commit := range changes {
		earlier = append(earlier, model.Blob{Commit: commit + "^", Path: name})
	}
	blobs, _ := r.Blobs(earlier) // a failure leaves the guess
	for _, blob := range earlier {
		if len(blobs[blob]) <= maxFormerBytes && s.trail.In(NewDestination(linesOf(blobs[blob]))).clues > 0 {
			return blob.Commit, true
		}
	}
	isCommitted := len(blobs[earlier[0]]) <= maxFormerBytes && slices.Equal(linesOf(blobs[earlier[0]]), w.File(s.Path).Lines())
	switch {
	case s.Before.Commit != "": // most often the reviewed commit was amended
		return "HEAD^", false
	case isCommitted && len(changes) > 0 && changes[0] == r.Head(): // the reviewed work was committed after the move
		return "HEAD^", false
	}
	return "HEAD", true
}
