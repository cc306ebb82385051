package git

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/text/paths"
)

// LogEntry is one line of a reflog.
type LogEntry struct {
	Old, New string // commits
	Time     int64  // seconds since 1970, or whatever GIT_COMMITTER_DATE said
	Message  string
}

// Reflogs reads the reflogs of a repository, oldest entry first. One that is off, expired or unreadable is empty.
type Reflogs struct {
	Head []LogEntry

	r          *Repository
	commonDir  string
	isReftable bool
}

// Reflogs reads HEAD's reflog. It starts git only for a reftable, whose files are binary.
func (r *Repository) Reflogs() *Reflogs {
	l := &Reflogs{r: r, commonDir: r.GitDir}
	file, err := r.host.ReadStore(paths.Join(r.GitDir, "logs/HEAD"))
	if l.Head = parseReflog(file.Bytes); host.Is(err, host.Missing) {
		if _, err := r.host.ReadStore(paths.Join(r.GitDir, "reftable/tables.list")); err == nil {
			l.isReftable, l.Head = true, r.askReflog("HEAD")
		}
	}
	if strings.Contains(r.GitDir, "/worktrees/") {
		l.commonDir = paths.Clean(cmp.Or(r.host.Worktree(r.Root).CommonDir, r.GitDir))
	}
	return l
}

// Of reads a branch's reflog.
func (l *Reflogs) Of(branch string) []LogEntry {
	if !paths.IsRepositoryFile(branch) {
		return nil
	}
	if l.isReftable {
		return l.r.askReflog("refs/heads/" + branch)
	}
	file, _ := l.r.host.ReadStore(paths.Join(l.commonDir, "logs/refs/heads/"+branch))
	return parseReflog(file.Bytes)
}

// Written tells when a branch's own file was last written. It is the zero time if the branch is packed.
func (l *Reflogs) Written(branch string) time.Time {
	file, err := l.r.host.ReadStore(paths.Join(l.commonDir, "refs/heads/"+branch))
	if err != nil {
		return time.Time{}
	}
	return file.Modified
}

// parseReflog reads lines of the form "<old> <new> Name <mail> <time> <zone>\t<message>".
func parseReflog(content string) (entries []LogEntry) {
	for line := range strings.Lines(content) {
		header, message, _ := strings.Cut(strings.TrimRight(line, "\r\n"), "\t")
		if words := strings.Fields(header); len(words) >= 4 {
			seconds, _ := strconv.ParseInt(words[len(words)-2], 10, 64)
			entries = append(entries, LogEntry{words[0], words[1], seconds, message})
		}
	}
	return entries
}

func (r *Repository) askReflog(ref string) (entries []LogEntry) {
	out, _ := r.run("", "log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H %gd %gs", ref, "--")
	old := "" // git prints no old commit, so the first entry is taken not to have moved
	for _, line := range slices.Backward(strings.Split(out, "\n")) {
		if words := strings.SplitN(line, " ", 3); len(words) == 3 {
			_, selector, _ := strings.Cut(words[1], "@{")
			seconds, _ := strconv.ParseInt(strings.TrimSuffix(selector, "}"), 10, 64)
			entries, old = append(entries, LogEntry{cmp.Or(old, words[0]), words[0], seconds, words[2]}), words[0]
		}
	}
	return entries
}

// LocalBranches lists the branches, and names the one that is checked out at this moment, if any.
func (r *Repository) LocalBranches() (names []string, current string, err error) {
	out, err := r.run("", "for-each-ref", "--format=%(HEAD)%(refname)", "refs/heads")
	for line := range strings.Lines(out) {
		if mark, name, ok := strings.Cut(strings.TrimRight(line, "\r\n"), "refs/heads/"); ok {
			if names = append(names, name); mark == "*" {
				current = name
			}
		}
	}
	return names, current, err
}

// GrewFrom reports whether commit is HEAD or one of its ancestors.
func (r *Repository) GrewFrom(commit string) bool {
	_, err := r.run("", "merge-base", "--is-ancestor", "--end-of-options", commit, "HEAD")
	return err == nil
}
