package anchor

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/paths"
)

// mostTracedLines bounds the time that one call of Trace spends on comparing texts.
const mostTracedLines = 500_000

// History is what GitHub knows of where a pull request came from.
type History struct {
	// Bases names commits of the base, of which the clone may lack any.
	Bases []string `json:"bases"`
	// First is the commit that was reviewed first, or "".
	First string `json:"first"`
}

// Trace sets Origin on placed comments that have lines. The archive is asked once, if the clone lacks the first commit.
// It returns the files that it had to Load.
func (p *Past) Trace(archive Archive, comments []*model.Placed) (files []string) {
	w, r := p.files, p.repository
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *model.Placed) bool {
		return c.Anchor == model.UnknownAnchor || c.Before.Elsewhere || w.CloneOf(c.Before.Path) != r
	})
	if len(comments) == 0 {
		return nil
	}
	for _, c := range comments {
		files = append(files, paths.Relative(r.RootPath(), c.Path), paths.Relative(r.RootPath(), c.Before.Path))
	}
	slices.Sort(files)
	files = slices.Compact(files)

	p.Load(files)
	p.loadArchived(files, archive)

	// File by file, so that only one file's indexes are in memory at a time.
	slices.SortStableFunc(comments, func(a, b *model.Placed) int { return strings.Compare(a.Path, b.Path) })
	budget := mostTracedLines
	var file *fileTracer
	for _, c := range comments {
		if file == nil || file.path != c.Path {
			file = &fileTracer{budget: &budget, past: p, path: c.Path, judges: map[*model.Snapshot]*judge{}}
		}
		c.Origin = file.trace(c)
	}
	return files
}

// fileTracer keeps the comparisons that the comments on one file can share.
type fileTracer struct {
	budget *int
	past   *Past
	path   string
	// judges has today's text under nil.
	judges map[*model.Snapshot]*judge
}

func (t *fileTracer) trace(c *model.Placed) model.Origin {
	at := c.Before
	if at.Removed != nil && at.Commit != "" && at.Commit == t.past.First {
		return original
	}
	if at.Removed != nil {
		_, first := t.past.versionsOf(at.Path)
		return ofRemoved(at.Removed.Lines, first)
	}

	now := unknown
	if c.Anchor != model.Deleted {
		now = t.judgeOf(nil, t.past.files.File(c.Path).Lines(), c.Path).of(c.Lines())
	}
	if c.Anchor == model.Exact && (c.Path == at.Path || now != fix) {
		return now
	}
	if at.Snapshot == nil {
		return unknown
	}
	return ofEdited(t.judgeOf(at.Snapshot, at.Snapshot.Lines, at.Path).of(at.Lines), now)
}

func (t *fileTracer) judgeOf(key *model.Snapshot, lines []string, path string) *judge {
	if t.judges[key] == nil {
		base, first := t.past.versionsOf(path)
		cost := 2 * len(lines)
		if base != nil {
			cost += 2 * len(base.lines)
		}
		if cost > *t.budget {
			return &judge{}
		}
		*t.budget -= cost
		t.judges[key] = newJudge(lines, base, first)
	}
	return t.judges[key]
}
