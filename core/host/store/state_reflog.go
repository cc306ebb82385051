package store

import (
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/text"
)

// bookmark is the end of a reflog as it once was. Times alone cannot order entries: a script does several things in
// one second, and GIT_COMMITTER_DATE gives them all the same time.
type bookmark struct {
	Entries int    `json:"entries"`
	Digest  string `json:"digest"` // of the last few entries
	Time    int64  `json:"time"`   // of the last entry
}

func endOf(log []git.LogEntry) bookmark {
	b := bookmark{Entries: len(log)}
	var parts []string
	for _, e := range log[max(0, len(log)-8):] {
		parts, b.Time = append(parts, e.New, strconv.FormatInt(e.Time, 10), e.Message), e.Time
	}
	b.Digest = text.Digest(parts...)
	return b
}

// isIn reports whether log has only grown since. Otherwise entries have expired, or it is another branch's log.
func (b bookmark) isIn(log []git.LogEntry) bool {
	return 0 <= b.Entries && b.Entries <= len(log) && endOf(log[:b.Entries]) == b
}

// after returns the entries that were added since. In doubt it includes those of the bookmark's own second.
func (b bookmark) after(log []git.LogEntry) []git.LogEntry {
	if b.isIn(log) {
		return log[b.Entries:]
	}
	return slices.DeleteFunc(slices.Clone(log), func(e git.LogEntry) bool { return e.Time < b.Time })
}

// move is an entry that took HEAD, or a branch's history, from one name to another.
type move struct {
	git.LogEntry
	from, to string
	isRename bool
}

func movesIn(log []git.LogEntry) (moves []move) {
	for _, e := range log {
		if m, ok := asMove(e); ok {
			moves = append(moves, m)
		}
	}
	return moves
}

// asMove can rely on the English words, because git never translates a reflog.
func asMove(e git.LogEntry) (move, bool) {
	if names, ok := strings.CutPrefix(e.Message, "checkout: moving from "); ok {
		from, to, ok := strings.Cut(names, " to ")
		if from == e.Old {
			from = detached
		}
		return move{e, from, to, false}, ok
	}
	for _, prefix := range []string{"Branch: renamed refs/heads/", "Branch: copied refs/heads/"} {
		if names, ok := strings.CutPrefix(e.Message, prefix); ok {
			from, to, ok := strings.Cut(names, " to refs/heads/")
			return move{e, from, to, true}, ok
		}
	}
	return move{}, false
}

const (
	created = "branch: Created from "
	reset   = "branch: Reset to " // by checkout -B, switch -C or branch -f
)

// birthIn returns the entry that last made the branch, if the log still has it.
func birthIn(log []git.LogEntry) (git.LogEntry, bool) {
	for _, e := range slices.Backward(log) {
		if strings.HasPrefix(e.Message, created) || strings.HasPrefix(e.Message, reset) {
			return e, true
		}
	}
	return git.LogEntry{}, false
}

// isMaking reports whether m looks like the second half of the `checkout -b` that birth was the first half of.
func (m move) isMaking(birth git.LogEntry) bool {
	const slowCheckout = 5 // seconds
	return m.New == birth.New && birth.Time <= m.Time && m.Time <= birth.Time+slowCheckout
}
