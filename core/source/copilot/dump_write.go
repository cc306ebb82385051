package copilot

import (
	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
)

// dumpEntry is a comment in the dump file, which is a stored format. It has the fields that a tool gives for a local comment.
type dumpEntry struct {
	ID         string         `json:"id"`
	File       string         `json:"file"`
	Line       int            `json:"line"`
	EndLine    int            `json:"endLine"`
	Column     int            `json:"column"`
	Author     string         `json:"author"`
	Body       string         `json:"body"`
	Suggestion *string        `json:"suggestion,omitempty"`
	Source     model.Source   `json:"source"`
	Outdated   bool           `json:"outdated"`
	URL        *string        `json:"url"`
	Kind       model.Kind     `json:"kind"`
	Anchor     model.Anchor   `json:"anchor,omitempty"`
	Code       *string        `json:"code,omitempty"`
	Severity   model.Severity `json:"severity,omitempty"`
	Resolved   bool           `json:"resolved,omitempty"`
}

// WriteDump writes placed comments to the dump file. An empty or incomplete read never replaces a dump.
func (r *Reviews) WriteDump(w *workspace.Workspace, comments []*model.Placed) error {
	if len(w.Folders) == 0 {
		return fault.NoFolder
	}
	if len(comments) == 0 {
		if r.panelErr != nil && !r.panelChanged() {
			return r.panelErr
		}
		return fault.NothingToDump
	}
	old, err := w.Host.ReadStore(dumpPath(w))
	if err != nil && !host.Is(err, host.Missing) {
		return fault.OldDumpInTheWay.Because(err)
	}
	if err == nil && (r.panelErr != nil || r.Notes.HasFailure()) {
		return fault.OldDumpMayHoldMore
	}

	record := store.Dump{Files: map[string]string{}}
	dumped := make([]dumpEntry, len(comments))
	for i, c := range comments {
		dumped[i] = dumpEntry{
			ID: c.ID, File: c.File, Line: c.Line, EndLine: c.EndLine, Column: c.Column, Author: c.Author, Body: c.Body, Suggestion: c.Suggestion,
			Source: c.Source, Kind: c.Kind, Anchor: c.Anchor, Code: c.Code, Severity: c.Severity,
		}
		if file := w.File(c.Path); c.Anchor == model.Exact {
			code := text.Join(c.Lines().Of(file.Lines()))
			dumped[i].Code = &code
			if record.Files[c.File] == "" {
				record.Files[c.File] = textDigest(file)
			}
		}
		if r.stored[c.ID] != nil {
			record.Stored = append(record.Stored, c.ID)
		}
	}
	content := rawjson.Indented(dumped)
	record.Digest = text.Digest(content)
	if err := w.Host.WriteStore(dumpPath(w), old.Version, content); err != nil {
		return err
	}

	if repository := w.RepositoryOf(dumpPath(w)); repository != nil {
		err := store.UpdateState(w.Host, repository, func(s *store.State) {
			s.AbandonedDump = nil
			for _, branch := range s.Branches {
				branch.Dump = nil
			}
			branch := s.Branch(repository.Branch)
			branch.Dump = &record
			for _, c := range comments {
				delete(branch.Done, c.ID) // Copilot has raised it again
			}
		})
		if err != nil {
			r.Notes.Add(note.DumpBranchUnrecorded{Why: err})
		}
	}
	return nil
}
