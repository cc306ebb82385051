package anchor

import (
	"slices"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/paths"
)

const (
	cacheTable = "placing"
	cacheKey   = "traced"
	// mostLines bounds the time that one operation spends on comparing texts.
	mostLines = 500_000
)

// History is what GitHub knows of where a pull request came from.
type History struct {
	// Bases names commits of the base, of which the clone may lack any.
	Bases []string `json:"bases"`
	// First is the commit that was reviewed first, or "".
	First string `json:"first"`
}

// question is what a read asks of git. The next read will most likely ask the same.
type question struct {
	History
	Files []string `json:"files"`
}

// Tracer serves one operation.
type Tracer struct {
	workspace *workspace.Workspace
	pasts     map[*git.Repository]*past
	budget    int
}

// NewTracer asks nothing yet.
func NewTracer(w *workspace.Workspace) *Tracer {
	return &Tracer{workspace: w, pasts: map[*git.Repository]*past{}, budget: mostLines}
}

// Prefetch asks git what the last read did. It is for the wait on GitHub.
func (t *Tracer) Prefetch() {
	for _, r := range t.workspace.Repositories {
		var last question
		if r.Cache(cacheTable).Get(cacheKey, &last) {
			t.pastOf(r, last.History).load(last.Files)
		}
	}
}

func (t *Tracer) pastOf(r *git.Repository, h History) *past {
	if p := t.pasts[r]; p == nil || p.First != h.First || !slices.Equal(p.Bases, h.Bases) {
		t.pasts[r] = openPast(t.workspace.Host, r, h)
	}
	return t.pasts[r]
}

// Trace sets Provenance on placed comments that have lines. The archive is asked once, if the clone lacks the first commit.
func (t *Tracer) Trace(r *git.Repository, h History, archive model.Archive, comments []*model.Comment) {
	comments = slices.DeleteFunc(slices.Clone(comments), func(c *model.Comment) bool {
		return c.Anchor == model.UnknownAnchor || c.Reviewed.Elsewhere || t.workspace.RepositoryOf(c.Reviewed.Path) != r
	})
	asked := question{History: h}
	for _, c := range comments {
		asked.Files = append(asked.Files, paths.Relative(r.Root, c.Path), paths.Relative(r.Root, c.Reviewed.Path))
	}
	slices.Sort(asked.Files)
	asked.Files = slices.Compact(asked.Files)
	if len(asked.Files) == 0 {
		return
	}
	r.Cache(cacheTable).Put(cacheKey, asked)

	p := t.pastOf(r, h)
	p.load(asked.Files)
	p.loadArchived(asked.Files, archive, t.workspace)

	// File by file, so that only one file's indexes are in memory at a time.
	slices.SortStableFunc(comments, func(a, b *model.Comment) int { return strings.Compare(a.Path, b.Path) })
	var file *fileTracer
	for _, c := range comments {
		if file == nil || file.path != c.Path {
			file = &fileTracer{Tracer: t, past: p, path: c.Path, judges: map[*model.Snapshot]*judge{}}
		}
		c.Provenance = file.trace(c)
	}
}

// fileTracer keeps the comparisons that the comments on one file can share.
type fileTracer struct {
	*Tracer
	past *past
	path string
	// judges has today's text under nil.
	judges map[*model.Snapshot]*judge
}

func (t *fileTracer) trace(c *model.Comment) string {
	at := c.Reviewed
	if at.Removed != nil && at.Commit != "" && at.Commit == t.past.First {
		return original
	}
	if at.Removed != nil {
		_, first := t.past.versionsOf(at.Path)
		return ofRemoved(at.Removed.Lines, first)
	}

	now := unknown
	if c.Anchor != model.Deleted {
		now = t.judgeOf(nil, t.workspace.File(c.Path).Lines(), c.Path).of(c.Lines())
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
		if cost > t.budget {
			return &judge{}
		}
		t.budget -= cost
		t.judges[key] = newJudge(lines, base, first)
	}
	return t.judges[key]
}
