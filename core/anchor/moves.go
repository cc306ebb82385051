package anchor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"copilot-review-reader/core/anchor/linemap"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// The bounds of the search in one repository.
const (
	maxTrails        = 100
	maxComparisons   = 4 // reviewed commits whose changes are listed; the others share the recent changes
	maxSearchedFiles = 200
	maxSearchedBytes = 8 << 20
	maxFileBytes     = 512 << 10
	maxAlignedLines  = 150_000
	maxLeads         = 4 // code that more files have is boilerplate
	filesAtOnce      = 10
)

// search is the hunt for one comment's code.
type search struct {
	*model.Placed
	trail      *Trail
	archive    Archive
	mayFetch   bool
	hasCommit  bool              // the clone has the reviewed commit
	candidates map[string]string // the changed files, each with the name that it had before
	leads      []fileLead
}

type fileLead struct {
	Lead
	path, formerPath string // relative to the repository
}

// followMoves takes each placed comment whose code has clearly moved to another file there. If two files fit, it stays.
func followMoves(w Files, comments []*model.Placed, matters func(*model.Comment) bool) {
	for _, r := range w.Clones() {
		var searches []*search
		for _, c := range comments {
			if len(searches) == maxTrails || c.Resolved && !matters(c.Comment) || !isPlaceable(w, c) || w.CloneOf(c.Path) != r {
				continue
			}
			if trail := TrailOf(c.Before, w.File(c.Path).Lines(), linemap.Placement{Lines: c.Lines(), Anchor: c.Anchor}); trail != nil {
				searches = append(searches, &search{Placed: c, trail: trail, archive: w.ArchiveOf(c.Comment), mayFetch: matters(c.Comment)})
			}
		}
		if len(searches) == 0 {
			continue
		}
		findLeads(w, r, searches, listCandidates(w, r, searches))
		searches = slices.DeleteFunc(searches, func(s *search) bool { return len(s.leads) == 0 || len(s.leads) > maxLeads })
		dropOlderCopies(w, r, searches)
		for _, s := range searches {
			slices.SortStableFunc(s.leads, func(a, b fileLead) int { return b.clues - a.clues })
			if len(s.leads) == 1 || len(s.leads) > 1 && s.leads[0].outweighs(s.leads[1].Lead) {
				s.moveTo(w, paths.Join(r.RootPath(), s.leads[0].path), s.leads[0].Placement)
			}
		}
	}
}

func (s *search) moveTo(w Files, file string, p linemap.Placement) {
	s.Path, s.File, s.Line, s.EndLine, s.Anchor = file, w.Display(file), p.Lines.Start, p.Lines.End, p.Anchor
	s.Column = text.MoveColumn(max(s.Before.Column, 1), s.trail.code[0], w.File(file).Lines()[s.Line-1])
	if s.Anchor == model.Exact {
		s.Code = nil
	}
}

// listCandidates gives each search its candidates, and returns them all, the likeliest first.
// They are the files that differ from the reviewed commit or, without that, the recently changed ones.
func listCandidates(w Files, r Clone, searches []*search) (files []string) {
	var own []model.Blob
	for _, s := range searches {
		if s.Before.Commit != "" {
			own = append(own, model.Blob{Commit: s.Before.Commit, Path: paths.Relative(r.RootPath(), s.Before.Path)})
		}
	}
	inClone, _ := r.Blobs(own) // read already, when the comments were placed

	lists, rank := map[string][]model.FileChange{}, map[string]int{}
	for _, s := range searches {
		since, name := s.Before.Commit, paths.Relative(r.RootPath(), s.Path)
		_, s.hasCommit = inClone[model.Blob{Commit: since, Path: paths.Relative(r.RootPath(), s.Before.Path)}]
		if _, listed := lists[since]; !s.hasCommit || !listed && len(lists) >= maxComparisons {
			since = ""
		}
		if _, listed := lists[since]; !listed {
			var err error
			if since == "" {
				lists[since], err = r.Recent()
			} else {
				lists[since], err = r.Since(since)
			}
			if err != nil {
				w.Log("Some changed files could not be listed, so moved code may read as deleted: %v", err)
			}
		}
		s.candidates = map[string]string{}
		for _, change := range lists[since] {
			if change.Binary || change.Path == name || !mayMove(name, change.Path) {
				continue
			}
			if rank[change.Path] == 0 {
				files = append(files, change.Path)
			}
			s.candidates[change.Path], rank[change.Path] = change.Base.Path, max(rank[change.Path], nearness(name, change.Path))
		}
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(rank[b], rank[a]) })
	return files[:min(len(files), maxSearchedFiles)]
}

// mayMove rules out the files that only quote code, such as a README or the a.js.orig that a merge leaves.
func mayMove(from, to string) bool {
	isProse := func(name string) bool {
		return slices.Contains([]string{".md", ".mdx", ".rst", ".txt", ".adoc"}, strings.ToLower(path.Ext(name)))
	}
	isLeftover := strings.HasSuffix(to, "~") || slices.Contains([]string{".orig", ".rej", ".bak", ".diff", ".patch", ".log", ".snap"}, path.Ext(to))
	return path.Ext(from) == path.Ext(to) || isProse(from) == isProse(to) && !isLeftover
}

// nearness is at least 1. It counts the same extension most, and then each folder in common.
func nearness(a, b string) int {
	const sameExtension = 1000
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	if path.Ext(a) == path.Ext(b) {
		return sameExtension + strings.Count(a[:same], "/")
	}
	return 1 + strings.Count(a[:same], "/")
}

func findLeads(w Files, r Clone, searches []*search, files []string) {
	bytesLeft, linesLeft := maxSearchedBytes, maxAlignedLines
	for names := range slices.Chunk(files, filesAtOnce) {
		if bytesLeft < 0 {
			return
		}
		var absolute []string
		for _, name := range names {
			absolute = append(absolute, paths.Join(r.RootPath(), name))
		}
		w.Load(absolute)
		for i, name := range names {
			file := w.File(absolute[i])
			if bytesLeft -= len(file.Text); file.Err != nil || file.IsLink || len(file.Text) > maxFileBytes || len(file.Lines()) > freeLines {
				continue
			}
			other := NewDestination(file.Lines())
			for _, s := range searches {
				former, isCandidate := s.candidates[name]
				if !isCandidate || len(s.leads) > maxLeads || !s.trail.touches(other) {
					continue
				}
				if linesLeft -= other.cost(s.Before); linesLeft < 0 {
					s.leads, s.candidates = nil, nil // this file might have fitted as well as another
				} else if lead := s.trail.In(other); lead.clues > 0 {
					s.leads = append(s.leads, fileLead{lead, name, former})
				}
			}
		}
	}
}
