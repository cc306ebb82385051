package store

import "strings"

// The table of marks maps a key to the values that it is marked with. A reply's digest follows postedPrefix in a key.
const postedPrefix = "posted "

// Marks gives the marks on pull requests' comments: the digests under which each id is done, and those of the replies
// that count as answers. Version 0.2.0 kept them in s, which counts where the journal is silent. CheckMarks says whether
// any are missing.
func (j Journal) Marks(s *State) (done map[string][]string, posted []string) {
	done, posted = s.DoneAnywhere()
	table, _ := j.table(marksTable).ReadNow()
	for key, values := range table.ForEach {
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

// CheckMarks says why the marks cannot be read, if they cannot.
func (j Journal) CheckMarks() error {
	_, err := j.table(marksTable).ReadNow()
	return journalFault(err)
}

// MarkDone gives each key its value, in place of any that it had.
func (j Journal) MarkDone(marks map[string]string) error {
	entries := map[string]any{}
	for key, value := range marks {
		entries[key] = []string{value}
	}
	return j.writeMarks(entries)
}

// MarkPosted records that the reply with this digest counts as an answer.
func (j Journal) MarkPosted(digest string) error {
	return j.writeMarks(map[string]any{postedPrefix + digest: true})
}

// Reopen leaves an empty entry, which tells the comment from one that was never done, and overrules
// a mark that some worktree's state file still has.
func (j Journal) Reopen(id string) error { return j.writeMarks(map[string]any{id: []string{}}) }

func (j Journal) writeMarks(entries map[string]any) error {
	return journalFault(j.table(marksTable).PutAll(entries))
}
