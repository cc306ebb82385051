package apply

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host"
	"copilot-review-reader/core/host/store"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/model/note"
	"copilot-review-reader/core/present"
	"copilot-review-reader/core/rules/guard"
	"copilot-review-reader/core/text"
)

type fileEdit struct {
	Path  string      `json:"path"`
	Text  string      `json:"text"` // what the document must hold at the moment of writing
	Edits []text.Edit `json:"edits"`
}

// write makes the edits as one undoable change. shown holds the fingerprints that a person confirmed, and is nil if nobody was asked.
func (p *plan) write(shown []string) {
	var paths []string
	var allowed []step
	byFile := map[string][]step{}
	for _, s := range p.steps {
		if err := guard.CheckConfirmed(s.Proposal, shown); err != nil {
			p.refuse(s.outcome, err)
			continue
		}
		if byFile[s.File.RealPath] == nil {
			paths = append(paths, s.File.RealPath)
		}
		byFile[s.File.RealPath], allowed = append(byFile[s.File.RealPath], s), append(allowed, s)
	}
	if len(allowed) == 0 {
		return
	}

	var files []fileEdit
	for _, path := range paths {
		files = append(files, p.editOf(byFile[path]))
	}
	p.recordBeginning(allowed)
	answer, err := p.Host.Ask("edit", map[string]any{"files": files})
	for i, path := range paths {
		for _, s := range byFile[path] {
			p.conclude(s, answer.Get(strconv.Itoa(i)), err)
		}
	}
	p.recordEnd(allowed, paths)
}

func (p *plan) editOf(steps []step) fileEdit {
	var replacements []text.Replacement
	for i, s := range steps {
		if !slices.ContainsFunc(steps[:i], s.isSameEdit) {
			replacements = append(replacements, s.Replacement)
		}
	}
	file := steps[0].File
	return fileEdit{p.ToEditor(file.RealPath), file.Text, text.Edits(file.Text, replacements)}
}

// conclude reads what the host says of a step's file.
func (p *plan) conclude(s step, result gjson.Result, err error) {
	o, file := s.outcome, s.Comment.File
	o.Success, o.Status = true, present.Applied
	switch {
	case err != nil:
		p.refuse(o, fault.EditFailed.Because(err))
	case result.IsObject():
		p.refuse(o, fault.FileUnwritten.Of(file).Because(fault.Said(result.Get("failure").Str)))
	case result.Str == "saved":
	case result.Str == "wasDirty":
		o.Message = p.Caller.Paragraph(note.EditedWhileDirty{File: file})
	case result.Str == "notSaved":
		o.Message = p.Caller.Paragraph(note.EditedButNotSaved{File: file})
	default:
		p.refuse(o, fault.FileChanged.Of(file))
	}
}

// recordBeginning goes before the edit, so that a process that is killed just after it has not forgotten it.
func (p *plan) recordBeginning(steps []step) {
	var batch host.Batch
	for _, s := range steps {
		p.appliedTable(s).Put(&batch, s.Comment.ID, store.Application{Before: s.DigestBefore()})
	}
	batch.Store()
}

// recordEnd reads the files again, as saving may have formatted them.
func (p *plan) recordEnd(steps []step, paths []string) {
	p.Forget()
	p.Load(paths)
	var batch host.Batch
	for _, s := range steps {
		if s.outcome.Success {
			after := s.DigestAfter(p.File(s.File.RealPath).Text)
			p.appliedTable(s).Put(&batch, s.Comment.ID, store.Application{Before: s.DigestBefore(), After: after})
		} else {
			p.appliedTable(s).Remove(&batch, s.Comment.ID)
		}
	}
	batch.Store()
}
