package copilot

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/text/rawjson"
)

func dumpPath(w *workspace.Workspace) string {
	return paths.Join(w.Folders[0].RealPath, model.DumpName)
}

// recallDump adds the dump's comments, and reports whether there was a dump to speak of.
func (r *Reviews) recallDump(w *workspace.Workspace, states States) bool {
	if len(w.Folders) == 0 {
		return false
	}
	file, err := w.Host.ReadStore(dumpPath(w))
	if host.Is(err, host.Missing) {
		return false
	}
	record, refusal := dumpRecord(w, states, file.Bytes)
	if refusal != nil {
		r.Notes.Add(note.DumpRefused{Why: refusal})
		return true
	}
	var dumped []dumpEntry
	if err == nil {
		dumped, err = parseDump(file.Bytes)
	}
	if err != nil {
		r.Notes.Add(note.DumpUnread{Why: err})
		return true
	}

	respell(w, dumped)
	var files []string
	for _, d := range dumped {
		if record.Files[d.File] != "" {
			files = append(files, w.FromDisplay(d.File))
		}
	}
	w.Load(files)
	unchanged := map[string]*model.Snapshot{}
	for file, was := range record.Files {
		if now := w.File(w.FromDisplay(file)); now != nil && now.Err == nil && textDigest(now) == was {
			unchanged[file] = &model.Snapshot{Lines: now.Lines()}
		}
	}

	ids, open := dumpIDs{}, 0
	for _, d := range dumped {
		c := fromDump(w, d, unchanged[d.File])
		if !ids.assign(c, d) || r.stored[c.ID] != nil || slices.Contains(record.Stored, c.ID) {
			continue
		}
		if c.Resolved = d.Resolved || states.IsDone(c.ID); !c.Resolved {
			open++
		}
		r.Comments = append(r.Comments, c)
	}
	r.Notes.Add(note.DumpRead{Count: open, Age: w.Now.Sub(file.Modified)})
	return true
}

// dumpIDs maps each id in use to a digest of its entry.
type dumpIDs map[string]string

// assign gives c an id of its own if an earlier entry has the same, as when one was copied and edited by hand.
// It reports false for an entry that only repeats another.
func (ids dumpIDs) assign(c *model.Comment, entry dumpEntry) bool {
	content := text.Digest(c.Reviewed.Path, strconv.Itoa(entry.Line), strconv.Itoa(entry.EndLine), c.Author, c.Body,
		string(rawjson.Compact([]any{c.Suggestion, entry.Code, entry.Resolved})))
	if earlier, isTaken := ids[c.ID]; isTaken && earlier != content {
		c.ID = "local:" + text.Digest(c.ID, content)
	}
	_, isRepeat := ids[c.ID]
	ids[c.ID] = content
	return !isRepeat
}

// respell corrects the names in a dump that was written on Windows or by hand, such as src\a.js. Elsewhere a backslash
// can be part of a name, so a file that exists as it is spelled keeps its name.
func respell(w *workspace.Workspace, dumped []dumpEntry) {
	respelled := func(file string) string { return strings.TrimSpace(strings.ReplaceAll(file, `\`, "/")) }
	var doubtful []string
	for _, d := range dumped {
		if respelled(d.File) != d.File {
			doubtful = append(doubtful, w.FromDisplay(d.File))
		}
	}
	w.Load(doubtful)
	for i, d := range dumped {
		if name := respelled(d.File); name != d.File && w.File(w.FromDisplay(d.File)).Err != nil {
			dumped[i].File = name
		}
	}
}

// dumpRecord returns what the state knows about the dump, or why the dump must not be believed.
func dumpRecord(w *workspace.Workspace, states States, content string) (store.Dump, error) {
	repository := w.RepositoryOf(dumpPath(w))
	if repository == nil {
		return store.Dump{}, nil
	}
	if tracked, err := repository.Tracks(dumpPath(w)); err != nil {
		return store.Dump{}, err
	} else if tracked {
		return store.Dump{}, fault.DumpTracked
	}
	if own := states[repository].Branch(repository.Branch).Dump; own != nil {
		return *own, nil
	}
	s := states[repository]
	for _, name := range slices.Sorted(maps.Keys(s.Branches)) {
		if s.Branches[name].Dump != nil {
			return store.Dump{}, fault.DumpOfOtherBranch.Of(name)
		}
	}
	if old := s.AbandonedDump; old != nil && (old.Digest == "" || old.Digest == text.Digest(content)) {
		return store.Dump{}, fault.DumpAbandoned
	}
	return store.Dump{}, nil
}

func parseDump(bytes string) ([]dumpEntry, error) {
	decoded := text.Decode(bytes)
	if decoded.Binary || decoded.Lossy {
		return nil, fault.DumpEncoding
	}
	var dumped []dumpEntry
	if err := rawjson.Decode(decoded.Text, &dumped); err != nil {
		return nil, err
	}
	if dumped == nil {
		return nil, fault.DumpNotArray
	}
	for i, d := range dumped {
		if d.Body == "" && d.Suggestion == nil {
			return nil, fault.DumpLacksBody.Counting(i + 1)
		}
	}
	return dumped, nil
}

// fromDump rebuilds a comment. unchanged is its file, if that is as it was when dumped.
func fromDump(w *workspace.Workspace, d dumpEntry, unchanged *model.Snapshot) *model.Comment {
	var origin model.ReviewedCode
	if d.File != "" {
		origin.Path = w.FromDisplay(d.File)
	}
	if d.File != "" && d.Line > 0 {
		origin.Lines, origin.Column = text.Range{Start: d.Line, End: max(d.Line, d.EndLine)}, d.Column
	}
	if d.Code != nil && !origin.Lines.IsZero() {
		code := strings.Split(text.ToLF(*d.Code), "\n")
		origin.Lines.End = d.Line + len(code) - 1
		origin.Excerpt = func() (int, []string) { return d.Line, code }
		if unchanged != nil && d.Anchor == model.Exact && origin.Lines.Within(len(unchanged.Lines)) && slices.Equal(origin.Lines.Of(unchanged.Lines), code) {
			origin.Snapshot = unchanged
		}
	}

	c := NewComment(d.ID, text.ToLF(d.Body), origin)
	c.Author, c.Severity = cmp.Or(d.Author, Author), d.Severity
	if d.Suggestion != nil {
		suggestion := text.ToLF(*d.Suggestion)
		c.Suggestion = &suggestion
	}
	if c.ID == "" || model.SourceOf(c.ID) != model.LocalSource {
		c.ID = ID(w, c)
	}
	return c
}

func textDigest(file *model.File) string { return text.Digest(text.Plain(file.Text)) }
