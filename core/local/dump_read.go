package local

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/copilot"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/rawjson"
	"copilot-review-reader/core/state"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/workspace"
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
	record, refusal := dumpRecord(w, states)
	if refusal != nil {
		r.Notes.Say("%s was not read: %v.", DumpName, refusal)
		return true
	}
	var dumped []comment.Comment
	if err == nil {
		dumped, err = parseDump(file.Bytes)
	}
	if err != nil {
		r.Notes.Fail("%s could not be read (%v). Repair it, or dump the comments again in VS Code.", DumpName, err)
		return true
	}

	var files []string
	for _, d := range dumped {
		if record.Files[d.File] != "" {
			files = append(files, w.FromDisplay(d.File))
		}
	}
	w.Load(files)
	unchanged := map[string]*comment.Snapshot{}
	for file, was := range record.Files {
		if now := w.File(w.FromDisplay(file)); now != nil && now.Err == nil && textDigest(now) == was {
			unchanged[file] = &comment.Snapshot{Lines: now.Lines()}
		}
	}

	seen, open := map[string]bool{}, 0
	for _, d := range dumped {
		c := fromDump(w, d, unchanged[d.File])
		if seen[c.ID] || r.stored[c.ID] != nil || slices.Contains(record.Stored, c.ID) {
			continue
		}
		if seen[c.ID], c.Resolved = true, d.Resolved || states.IsDone(c.ID); !c.Resolved {
			open++
		}
		r.Comments = append(r.Comments, c)
	}
	r.Notes.Say("Read %s from the dump %s, which is %s old; Copilot may have more to say by now.",
		notes.Count(open, "local comment"), DumpName, age(w.Now.Sub(file.Modified)))
	return true
}

// dumpRecord returns what the state knows about the dump, or why the dump must not be believed.
func dumpRecord(w *workspace.Workspace, states States) (state.Dump, error) {
	repository := w.RepositoryOf(dumpPath(w))
	if repository == nil {
		return state.Dump{}, nil
	}
	if tracked, err := repository.Tracks(dumpPath(w)); err != nil {
		return state.Dump{}, err
	} else if tracked {
		return state.Dump{}, errors.New("git tracks it, so anyone could have written it; remove it from git and dump again")
	}
	if own := states[repository].Branch(repository.Branch).Dump; own != nil {
		return *own, nil
	}
	for name, branch := range states[repository].Branches {
		if branch.Dump != nil {
			return state.Dump{}, fmt.Errorf("it was dumped on another branch (%s); switch back, or dump again", name)
		}
	}
	return state.Dump{}, nil
}

func parseDump(bytes string) ([]comment.Comment, error) {
	decoded := text.Decode(bytes)
	if decoded.Binary || decoded.Lossy {
		return nil, errors.New("it is not UTF-8, or UTF-16 with a byte order mark")
	}
	var dumped []comment.Comment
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
func fromDump(w *workspace.Workspace, d comment.Comment, unchanged *comment.Snapshot) *comment.Comment {
	var origin comment.Origin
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
		if unchanged != nil && d.Anchor == comment.Exact && origin.Lines.Within(len(unchanged.Lines)) && slices.Equal(origin.Lines.Of(unchanged.Lines), code) {
			origin.Snapshot = unchanged
		}
	}

	c := copilot.NewComment(d.ID, text.ToLF(d.Body), origin)
	c.Author, c.Severity = cmp.Or(d.Author, copilot.Author), d.Severity
	if d.Suggestion != nil {
		suggestion := text.ToLF(*d.Suggestion)
		c.Suggestion = &suggestion
	}
	if c.ID == "" || comment.SourceOf(c.ID) != comment.Local {
		c.ID = copilot.ID(w, c)
	}
	return c
}

func textDigest(file *workspace.File) string { return digest.Of(text.Plain(file.Text)) }

func age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "less than a minute"
	case d < 2*time.Hour:
		return notes.Count(int(d.Minutes()), "minute")
	case d < 48*time.Hour:
		return notes.Count(int(d.Hours()), "hour")
	}
	return notes.Count(int(d.Hours()/24), "day")
}
