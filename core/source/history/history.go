// Package history gives a pull request's code at any of its commits and in the checkout, for package change to compare.
// It asks the clone first, and GitHub for what a shallow clone or a force push has left it without.
package history

import (
	"slices"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/source/github"
)

// History is that of one pull request, which was read in a clone.
type History struct {
	workspace *workspace.Workspace
	pull      *github.Pull
	// dirty gives the uncommitted files that count as work on the pull request.
	dirty    func() ([]model.FileDiff, error)
	checkout func() checkout

	lines    func(commit string) []model.Commit
	isHeld   func(commit string) bool
	sides    func(commit string) model.Side
	between  func(commits [2]string) model.Part[[]model.FileDiff]
	contents map[model.Blob]model.Content
}

// checkout is how the clone's HEAD stands to the pull request's head. It is zero if HEAD is none of the pull request's work.
type checkout struct{ belongs, isAhead, isBehind bool }

// New asks nothing yet.
func New(w *workspace.Workspace, p *github.Pull, dirty func() ([]model.FileDiff, error)) *History {
	h := &History{workspace: w, pull: p, dirty: dirty, contents: map[model.Blob]model.Content{}}
	h.checkout = host.Once(w.Host, h.compareCheckout)
	h.lines = host.OnceEach(w.Host, func(commit string) []model.Commit { return p.Clone.Line(commit, p.Bases) })
	h.isHeld = host.OnceEach(w.Host, func(commit string) bool { return commit == p.Clone.Head() || len(p.Clone.Held([]string{commit})) > 0 })
	h.sides = host.OnceEach(w.Host, h.readSide)
	h.between = host.OnceEach(w.Host, func(commits [2]string) model.Part[[]model.FileDiff] {
		files, err := p.Clone.Between(commits[0], commits[1])
		return model.Part[[]model.FileDiff]{Value: files, IsWhole: err == nil}
	})
	return h
}

func (h *History) compareCheckout() checkout {
	p := h.pull
	if !p.IsOpen() || p.Match.Err() == fault.CheckoutElsewhere || p.Match.IsTestMerge() {
		return checkout{}
	}
	tracked := ""
	if !h.isHeld(p.Head) {
		tracked = p.Clone.LastTracked(p.Branch).Commit
	}
	ahead, isBehind, _ := p.Clone.Divergence(p.Head, tracked)
	return checkout{belongs: true, isAhead: ahead > 0, isBehind: isBehind}
}

// Newest is HEAD if that has commits to push, and else the pull request's head.
func (h *History) Newest() string {
	if h.checkout().isAhead {
		return h.pull.Clone.Head()
	}
	return h.pull.Head
}

// Fullest is the model.Checkout if that has all of the pull request's work, and else its head.
func (h *History) Fullest() string {
	if c := h.checkout(); c.belongs && (c.isAhead || !c.isBehind) {
		return model.Checkout
	}
	return h.pull.Head
}

// Line lists the pull request's own commits up to one of them, newest first. It is empty if the clone lacks that.
func (h *History) Line(commit string) []model.Commit { return h.lines(commit) }

// Pushed says what has happened to each subject on GitHub.
func (h *History) Pushed(subjects []model.Subject) []model.Change {
	return h.changesUpTo(h.pull.Head, subjects)
}

// Committed is Pushed with the commits that are only here.
func (h *History) Committed(subjects []model.Subject) []model.Change {
	return h.latest(h.pull.Clone.Head(), subjects)
}

// Current is Committed with the working tree.
func (h *History) Current(subjects []model.Subject) []model.Change {
	return h.latest(model.Checkout, subjects)
}

func (h *History) latest(here string, subjects []model.Subject) []model.Change {
	if len(subjects) == 0 || !h.checkout().belongs {
		return h.Pushed(subjects)
	}
	changes := h.changesUpTo(here, subjects)
	if !h.checkout().isBehind {
		return changes
	}
	// A checkout from before the comment differs from what was reviewed, but nothing has been done in it.
	isOlder := host.OnceEach(h.workspace.Host, func(commit string) bool {
		hasIt, _ := h.pull.Clone.Descends(h.pull.Clone.Head(), []string{commit})
		return !hasIt && !h.checkout().isAhead
	})
	for i, pushed := range h.Pushed(subjects) {
		if isOlder(subjects[i].Commit) || pushed.Where.IsNearerThan(changes[i].Where) {
			changes[i] = pushed
		}
	}
	return changes
}

func (h *History) changesUpTo(end string, subjects []model.Subject) []model.Change {
	var commits []string
	indexes := map[string][]int{}
	for i, s := range subjects {
		if indexes[s.Commit] == nil {
			commits = append(commits, s.Commit)
		}
		indexes[s.Commit] = append(indexes[s.Commit], i)
	}
	spans := make([]*change.Span, len(commits))
	h.workspace.Host.Each(len(commits), func(i int) { spans[i] = h.Span(commits[i], end) })

	changes := make([]model.Change, len(subjects))
	for i, span := range spans {
		if span == nil {
			continue
		}
		var some []model.Subject
		for _, at := range indexes[commits[i]] {
			some = append(some, subjects[at])
		}
		for j, c := range span.Changes(some) {
			changes[indexes[commits[i]][j]] = c
		}
	}
	return changes
}

// Fates says of each closing whether GitHub's head has its fix, and whether that or the checkout has.
func (h *History) Fates(closings []model.Closing) (pushed, anywhere []change.Fate) {
	pushed = change.Fates(closings, h.pull.Head, h)
	anywhere = slices.Clone(pushed)
	if !slices.Contains(pushed, change.Lost) || !h.checkout().belongs {
		return pushed, anywhere
	}
	for i, fate := range change.Fates(closings, model.Checkout, h) {
		if pushed[i] == change.Lost {
			anywhere[i] = fate
		}
	}
	return pushed, anywhere
}
