package history

import (
	"slices"
	"strings"

	"copilot-review-reader/core/anchor/change"
	"copilot-review-reader/core/model"
)

// Span is the way from a commit to a later one, or to the model.Checkout. It is nil if that cannot be known.
func (h *History) Span(from, to string) *change.Span {
	commit := h.commitOf(to)
	if from == "" || commit == "" {
		return nil
	}
	var then, now model.Side
	if own := h.straightFrom(from, commit); own.IsWhole {
		then, now = model.Side{Commit: from, Base: from}, model.Side{Commit: commit, Base: from, Files: own.Value}
	} else {
		h.workspace.Host.Parallel(func() { then = h.sides(from) }, func() { now = h.sides(commit) })
	}
	if then.Base == "" || now.Base == "" {
		return nil
	}
	if to == model.Checkout {
		dirty, err := h.dirty()
		if err != nil {
			return nil
		}
		now.Commit, now.Files = to, change.Join(now.Files, dirty)
	}
	return change.NewSpan(then, now, h)
}

func (h *History) commitOf(end string) string {
	if end == model.Checkout {
		return h.pull.Clone.Head()
	}
	return end
}

// straightFrom gives what differs between two commits if no base has come in between, as then all of that is the pull
// request's own work.
func (h *History) straightFrom(from, to string) (files model.Part[[]model.FileDiff]) {
	if strings.HasPrefix(to, from) {
		return model.Part[[]model.FileDiff]{IsWhole: true}
	}
	for _, commit := range h.lines(to) {
		if strings.HasPrefix(commit.ID, from) {
			return h.between([2]string{from, to})
		} else if commit.IsMerge {
			break
		}
	}
	return files
}

// readSide gives one without a Base if neither the clone nor GitHub can tell.
func (h *History) readSide(commit string) model.Side {
	p := h.pull
	onGitHub := func(commit string) model.Side { return p.History.SideAt(commit, p.Base.Tip) }
	if !h.isHeld(commit) {
		return onGitHub(commit)
	}

	bases := p.Bases
	if !h.isHeld(p.Base.Tip) { // the pull request may have merged more of the base than this clone knows as the base's
		if base := onGitHub(p.Head).Base; base != "" {
			bases = append(slices.Clone(bases), base)
		}
	}
	if fork := p.Clone.ForkPoint(commit, bases); fork != "" {
		if files := h.between([2]string{fork, commit}); files.IsWhole {
			return model.Side{Commit: commit, Base: fork, Files: files.Value}
		}
	}
	if unpushed := h.straightFrom(p.Head, commit); unpushed.IsWhole {
		pushed := onGitHub(p.Head)
		return model.Side{Commit: commit, Base: pushed.Base, Files: change.Join(pushed.Files, unpushed.Value)}
	}
	return onGitHub(commit)
}

// Renamed gives the name that a file of the commit from has in to.
func (h *History) Renamed(path, from, to string) string {
	files := h.between([2]string{from, h.commitOf(to)})
	if !files.IsWhole && to != model.Checkout {
		side := h.pull.History.SideAt(to, from)
		files = model.Part[[]model.FileDiff]{Value: side.Files, IsWhole: side.Base != ""}
	}
	if !files.IsWhole {
		last, _ := h.pull.Clone.FollowRenames(path)
		return last
	}
	if to == model.Checkout {
		dirty, _ := h.dirty()
		files.Value = change.Join(files.Value, dirty)
	}
	for _, f := range files.Value {
		if f.Old == path && f.New != "" {
			return f.New
		}
	}
	return path
}
