package copilot

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
	"copilot-review-reader/core/text/rawjson"
)

// DumpName is the dump file's name, in the first workspace folder.
const DumpName = ".review-comments.json"

func dumpPath(w *workspace.Workspace) string { return paths.Join(w.Folders[0].RealPath, DumpName) }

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
		r.Notes.Say("%s was not read: %v.", DumpName, refusal)
		return true
	}
	var dumped []model.Comment
	if err == nil {
		dumped, err = parseDump(file.Bytes)
	}
	if err != nil {
		r.Notes.Fail("%s could not be read (%v). Repair it, or dump the comments again in VS Code.", DumpName, err)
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
	r.Notes.Say("Read %s from the dump %s, which is %s old; Copilot may have more to say by now.",
		notes.Count(open, "local comment"), DumpName, notes.Age(w.Now.Sub(file.Modified)))
	return true
}

// dumpIDs maps each id in use to a digest of its entry.
type dumpIDs map[string]string

// assign gives c an id of its own if an earlier entry has the same, as when one was copied and edited by hand.
// It reports false for an entry that only repeats another.
func (ids dumpIDs) assign(c *model.Comment, entry model.Comment) bool {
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
func respell(w *workspace.Workspace, dumped []model.Comment) {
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
		return store.Dump{}, errors.New("git tracks it, so anyone could have written it; remove it from git and dump again")
	}
	if own := states[repository].Branch(repository.Branch).Dump; own != nil {
		return *own, nil
	}
	s := states[repository]
	for _, name := range slices.Sorted(maps.Keys(s.Branches)) {
		if s.Branches[name].Dump != nil {
			return store.Dump{}, fmt.Errorf("it was dumped on another branch (%s); switch back, or dump again", name)
		}
	}
	if old := s.AbandonedDump; old != nil && (old.Digest == "" || old.Digest == text.Digest(content)) {
		return store.Dump{}, errors.New("it was dumped on a branch that has since been deleted or made anew; dump again")
	}
	return store.Dump{}, nil
}

func parseDump(bytes string) ([]model.Comment, error) {
	decoded := text.Decode(bytes)
	if decoded.Binary || decoded.Lossy {
		return nil, errors.New("it is not UTF-8, or UTF-16 with a byte order mark")
	}
	var dumped []model.Comment
	if err := rawjson.Decode(decoded.Text, &dumped); err != nil {
		return nil, err
	}
	if dumped == nil {
		return nil, errors.New("line 1: it must be an array of comments")
	}
	for i, d := range dumped {
		if d.Body == "" && d.Suggestion == nil {
			return nil, fmt.Errorf("comment %d has no \"body\"", i+1)
		}
	}
	return dumped, nil
}

// fromDump rebuilds a comment. unchanged is its file, if that is as it was when dumped.
func fromDump(w *workspace.Workspace, d model.Comment, unchanged *model.Snapshot) *model.Comment {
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
