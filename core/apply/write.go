package apply

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/internal/door"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/notes"
	"copilot-review-reader/core/text"
)

type fileEdit struct {
	Path  string      `json:"path"`
	Text  string      `json:"text"` // what the document must hold at the moment of writing
	Edits []text.Edit `json:"edits"`
}

func errUnconfirmed(d door.Door) error {
	trust := "add its author to the trusted reviewers"
	if d.HasFlags() {
		trust = "pass `--trust` with its author's login"
	}
	return errors.New("an `untrusted` suggestion needs a person's confirmation; check it and edit the file directly, or " + trust)
}

// Write makes the edits as one undoable change. shown holds the fingerprints that a person confirmed, and is nil if nobody was asked.
func (p *Plan) Write(w *workspace.Workspace, shown []string) {
	var order []string
	byFile := map[string][]step{}
	for _, s := range p.steps {
		switch {
		case shown == nil && s.comment.Outsider:
			p.Outcomes[s.outcome].refuse(errUnconfirmed(w.Host.Door))
		case shown != nil && !slices.Contains(shown, s.fingerprint()):
			p.Outcomes[s.outcome].refuse(errors.New("the suggestion or the code is not what was confirmed; try again"))
		default:
			if byFile[s.file.RealPath] == nil {
				order = append(order, s.file.RealPath)
			}
			byFile[s.file.RealPath] = append(byFile[s.file.RealPath], s)
		}
	}
	if len(order) == 0 {
		return
	}

	files := make([]fileEdit, len(order))
	var planned []step
	for i, path := range order {
		files[i], planned = editOf(w, byFile[path]), append(planned, byFile[path]...)
	}
	p.history.begin(planned)
	answer, err := w.Host.Ask("edit", map[string]any{"files": files})
	results := answer.Array()
	for i, path := range order {
		var result gjson.Result
		if i < len(results) {
			result = results[i]
		}
		for _, s := range byFile[path] {
			p.Outcomes[s.outcome].record(s.comment, result, err)
		}
	}
	p.history.finish(planned, func(s step) bool { return p.Outcomes[s.outcome].Status == applied })
}

func editOf(w *workspace.Workspace, steps []step) fileEdit {
	var replacements []text.Replacement
	for i, s := range steps {
		if !slices.ContainsFunc(steps[:i], s.sameEdit) {
			replacements = append(replacements, s.Replacement)
		}
	}
	file := steps[0].file
	return fileEdit{w.ToEditor(file.RealPath), file.Text, text.Edits(file.Text, replacements)}
}

func (o *Outcome) record(c *model.Comment, result gjson.Result, err error) {
	o.Success, o.Status = true, applied
	switch {
	case err != nil:
		o.refuse(fmt.Errorf("the edit failed (%w)", err))
	case result.IsObject():
		o.refuse(fmt.Errorf("%s could not be written (%s); check its permissions and the free disk space", c.File, notes.Quote(result.Get("failure").Str)))
	case result.Str == "saved":
	case result.Str == "wasDirty":
		o.Message = c.File + " had unsaved changes, so it was edited but not saved."
	case result.Str == "notSaved":
		o.Message = c.File + " was edited in its editor, but could not be saved; save it from there."
	default:
		o.refuse(fmt.Errorf("the text of %s is not what was checked, as the file changed just now or is open in another encoding; try again", c.File))
	}
}
