package copilot

import (
	"errors"
	"fmt"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/rawjson"
)

// WriteDump writes placed comments to the dump file. An empty or incomplete read never replaces a dump.
func (r *Reviews) WriteDump(w *workspace.Workspace, comments []*model.Comment) error {
	if len(w.Folders) == 0 {
		return errors.New("no folder is open")
	}
	if len(comments) == 0 {
		if r.panelErr != nil && !r.panelChanged() {
			return r.panelErr
		}
		return errors.New("there are no local comments to dump")
	}
	old, err := w.Host.ReadStore(dumpPath(w))
	if err != nil && !host.Is(err, host.Missing) {
		return fmt.Errorf("the old dump is in the way (%w); move it away", err)
	}
	if err == nil && (r.panelErr != nil || r.Notes.Failed) {
		return errors.New("not every local comment could be read, and the old dump may hold more; delete it to dump the rest")
	}

	record := store.Dump{Files: map[string]string{}}
	dumped := make([]model.Comment, len(comments))
	for i, c := range comments {
		dumped[i] = *c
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
			r.Notes.Say("Its branch could not be recorded: %v.", err)
		}
	}
	return nil
}
