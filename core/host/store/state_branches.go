package store

import (
	"maps"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
)

// lastSeen is the repository as it was when the file was written. Files of version 0.1.0 have none.
type lastSeen struct {
	Branch   string   `json:"branch"`
	Commit   string   `json:"commit,omitempty"` // "" before the first
	Reflog   bookmark `json:"reflog"`           // HEAD's
	Branches []string `json:"branches"`
}

// history tells what has happened to the branches since the file was written. It replays the reflogs from a bookmark at
// each load, as no code of ours runs when a branch is made or renamed, a read may not write, and a reflog's times can be equal.
type history struct {
	host       *host.Host
	repository *git.Repository
	state      *State
	written    time.Time

	reflogs *git.Reflogs
	logs    map[string][]git.LogEntry
	moves   []move // HEAD's
}

// read fetches, in one batch, the reflogs that it lacks.
func (h *history) read(names ...string) {
	if h.reflogs == nil {
		h.reflogs, h.logs = h.repository.Reflogs(), map[string][]git.LogEntry{detached: nil}
	}
	names = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(names))), func(name string) bool { _, ok := h.logs[name]; return ok })
	h.host.Each(len(names), func(i int) { h.logs[names[i]] = h.reflogs.Of(names[i]) })
}

// follow gives each branch the local comments that are now its own. It looks at the current branch, at those that have
// an entry or that HEAD has visited, and at others.
func (h *history) follow(others ...string) {
	s, current := h.state, keyOf(h.repository.Branch)
	reviewed := s.withLocalWork()
	if len(reviewed) == 0 {
		return
	}
	h.read()
	h.moves = h.recentMoves(reviewed)
	names := slices.Concat(reviewed, others, []string{current})
	for _, m := range h.moves {
		if m.isRename || m.Old == m.New {
			names = append(names, m.to)
		}
	}
	h.read(names...)

	// A name is unclaimed while it stands for a new branch whose comments have not been found.
	unclaimed, before := map[string]bool{}, map[string]Branch{}
	for _, name := range slices.Sorted(maps.Keys(h.logs)) {
		unclaimed[name] = h.isNew(name)
	}
	for _, name := range reviewed {
		before[name] = *s.Branches[name]
	}
	claim := func(name string, from Branch) {
		s.replaceLocalWork(name, from)
		unclaimed[name] = false
	}
	for name := range unclaimed {
		if former, ok := h.formerSelf(name, before); ok && unclaimed[name] {
			claim(name, former)
		}
	}
	for _, m := range h.moves {
		if unclaimed[m.to] && m.from != m.to && (m.isRename || h.tookWorkAlong(m)) {
			claim(m.to, *s.Branch(m.from))
			if m.from == detached {
				s.replaceLocalWork(detached, Branch{}) // or any later detached HEAD would show them
			}
		}
	}
	if unclaimed[current] && h.isUnloggedSuccessor(current) {
		claim(current, *s.Branch(s.Seen.Branch))
	}
	for _, name := range reviewed {
		if unclaimed[name] {
			claim(name, Branch{})
		}
	}
}

// recentMoves returns the moves of HEAD since the file was written.
func (h *history) recentMoves(reviewed []string) []move {
	since := bookmark{Entries: -1, Time: h.written.Unix()}
	if h.state.Seen != nil {
		since = h.state.Seen.Reflog
	}
	moves := movesIn(since.after(h.reflogs.Head))
	if since.isIn(h.reflogs.Head) {
		return moves
	}
	if all := movesIn(h.reflogs.Head); h.state.Seen == nil && len(moves) == 0 && len(all) > 0 {
		moves = all[len(all)-1:] // its date may be made up
	}
	// These may be older than the file, and a rename must not be done twice.
	return slices.DeleteFunc(moves, func(m move) bool { return m.isRename && slices.Contains(reviewed, m.to) })
}

// isNew reports whether name has come to stand for another branch since the file was written.
func (h *history) isNew(name string) bool {
	seen, log := h.state.Seen, h.logs[name]
	if name == detached {
		return false
	}
	if seen != nil && name != seen.Branch && !slices.Contains(seen.Branches, name) {
		return true
	}
	if slices.ContainsFunc(h.moves, func(m move) bool { return m.isRename && m.to == name && m.from != name }) {
		return true
	}
	birth, isKnown := birthIn(log)
	if entry := h.state.Branches[name]; entry != nil && entry.Reflog != nil {
		mark := *entry.Reflog
		if !mark.isIn(log) {
			return isKnown && (birth.Time > mark.Time || log[0].Time == mark.Time && strings.HasPrefix(log[0].Message, created))
		}
		if _, wasReset := birthIn(log[mark.Entries:]); wasReset {
			return true
		}
	} else if isKnown && birth.Time > h.written.Unix() {
		// The date may be made up, so something else must agree.
		return seen != nil && seen.Reflog.Entries > 0 && birth.Time > seen.Reflog.Time || h.reflogs.Written(name).After(h.written)
	}
	// Made again within the second and at the same commit, a branch has the very same reflog. Only its file is newer.
	return isKnown && birth == log[len(log)-1] &&
		slices.ContainsFunc(h.moves, func(m move) bool { return m.to == name && m.isMaking(birth) }) &&
		h.reflogs.Written(name).After(h.written)
}

// formerSelf finds the entry that a branch had under another name. A reflog moves with its branch.
func (h *history) formerSelf(name string, entries map[string]Branch) (Branch, bool) {
	log := h.logs[name]
	for _, m := range movesIn(log) {
		former, ok := entries[m.from]
		if !ok || m.from == name || former.Reflog == nil || !former.Reflog.isIn(log) {
			continue
		}
		since := former.Reflog.after(log)
		if _, wasReset := birthIn(since); !wasReset && slices.Contains(since, m.LogEntry) {
			return former, true
		}
	}
	return Branch{}, false
}

// tookWorkAlong reports whether a checkout of a new branch only gave the work in hand another name.
func (h *history) tookWorkAlong(m move) bool {
	birth, isKnown := birthIn(h.logs[m.to])
	// `git switch fix` makes fix from origin/fix, but to the user that branch was there before.
	isRemote := strings.Contains(birth.Message, " refs/remotes/") && strings.HasSuffix(birth.Message, "/"+m.to)
	return m.Old == m.New && (!isKnown || birth.New == m.New && birth.Time <= m.Time && !isRemote)
}

// isUnloggedSuccessor guesses where no reflog tells how HEAD came to a new branch: with reflogs off or expired, or
// before the first commit.
func (h *history) isUnloggedSuccessor(name string) bool {
	seen := h.state.Seen
	if seen == nil || seen.Branch == name || len(h.moves) > 0 {
		return false
	}
	return seen.Commit == "" || h.repository.GrewFrom(seen.Commit)
}

// record notes where the reflogs stand, for the next load to go on from.
func (h *history) record(branches []string, checkedOut string) {
	s, own := h.state, keyOf(h.repository.Branch)
	reviewed := s.withLocalWork()
	if s.Seen = nil; len(reviewed) == 0 {
		return
	}
	h.read(reviewed...)
	for _, name := range reviewed {
		end := endOf(h.logs[name])
		s.Branches[name].Reflog = &end
	}
	log := h.reflogs.Head
	if checkedOut != "" && checkedOut != own {
		log, branches = h.beforeLeaving(own, branches)
	}
	s.Seen = &lastSeen{Branch: own, Reflog: endOf(log), Branches: branches}
	if len(log) > 0 {
		s.Seen.Commit = log[len(log)-1].New
	} else {
		s.Seen.Commit = h.repository.Head()
	}
}

// beforeLeaving gives HEAD's reflog and the branches as they were before HEAD left own. A review takes minutes, and a
// branch that was made meanwhile must get its comments too.
func (h *history) beforeLeaving(own string, branches []string) ([]git.LogEntry, []string) {
	log := h.reflogs.Head
	for i, e := range slices.Backward(log) {
		if m, ok := asMove(e); !ok || m.from != own {
			continue
		}
		earlier := movesIn(log[:i])
		for _, m := range movesIn(log[i:]) {
			h.read(m.to)
			birth, _ := birthIn(h.logs[m.to])
			wasVisited := slices.ContainsFunc(earlier, func(e move) bool { return e.to == m.to && e.Time >= birth.Time })
			if m.isRename || m.isMaking(birth) && birth.Message == created+"HEAD" && !wasVisited {
				branches = slices.DeleteFunc(slices.Clone(branches), func(name string) bool { return name == m.to })
			}
		}
		return log[:i], branches
	}
	return log, branches
}
