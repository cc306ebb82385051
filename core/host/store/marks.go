package store

import (
	"strings"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/git"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/notes"
)

// The table of marks maps a key to the values that it is marked with. A reply's digest follows postedPrefix in a key.
const (
	marksTable   = "marks"
	postedPrefix = "posted "
)

// Marks gives the marks on pull requests' comments, from all of r's worktrees: the digests under which each id is done,
// and those of the replies that count as answers. Version 0.2.0 kept them in s, which counts where the journal is silent.
// CheckMarks says whether any are missing.
func Marks(h *host.Host, r *git.Repository, s *State) (done map[string][]string, posted []string) {
	done, posted = s.DoneAnywhere()
	table, _ := readTable(h, r, marksTable)
	for key, values := range gjson.Parse(table).ForEach {
		digest, isPosted := strings.CutPrefix(key.Str, postedPrefix)
		if isPosted {
			posted = append(posted, digest)
			continue
		}
		done[key.Str] = nil
		for _, value := range values.Array() {
			done[key.Str] = append(done[key.Str], value.Str)
		}
	}
	return done, posted
}

// CheckMarks says why r's marks cannot be read, if they cannot.
func CheckMarks(h *host.Host, r *git.Repository) error {
	_, err := readTable(h, r, marksTable)
	return err
}

// MissingMarks has a failure for each repository whose marks cannot be read.
func MissingMarks(w *workspace.Workspace) (n notes.Notes) {
	for _, r := range w.Repositories {
		err := CheckMarks(w.Host, r)
		if err != nil {
			n.Fail("Marks of what is done are missing: %v.", err)
		}
	}
	return n
}

// MarkDone gives each key its value, in place of any that it had.
func MarkDone(h *host.Host, r *git.Repository, marks map[string]string) error {
	entries := map[string]any{}
	for key, value := range marks {
		entries[key] = []string{value}
	}
	return writeMarks(h, r, entries)
}

// MarkPosted records that the reply with this digest counts as an answer.
func MarkPosted(h *host.Host, r *git.Repository, digest string) error {
	return writeMarks(h, r, map[string]any{postedPrefix + digest: true})
}

// Reopen leaves an empty entry, which tells the comment from one that was never done, and overrules
// a mark that some worktree's state file still has.
func Reopen(h *host.Host, r *git.Repository, id string) error {
	return writeMarks(h, r, map[string]any{id: []string{}})
}

func writeMarks(h *host.Host, r *git.Repository, entries map[string]any) error {
	_, err := h.Ask("remember", map[string]any{"gitDir": r.GitDir, "table": marksTable, "entries": entries})
	return explain(err)
}
