// Package apply plans the edits that suggestions and patches ask for, and has the host make them.
package apply

import (
	"errors"
	"fmt"
	"slices"

	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/internal/wording"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const (
	applied        = "applied"
	alreadyApplied = "alreadyApplied"
	refused        = "refused"
)

// Outcome is what became of one id. Its JSON form is public.
type Outcome struct {
	ID      string `json:"id"`
	Success bool   `json:"success"`
	Status  string `json:"status"`
	File    string `json:"file,omitempty"`
	Message string `json:"message,omitempty"`
	// Comment is the comment as it is now, if it was refused for having changed.
	Comment *model.Comment `json:"comment,omitempty"`
}

// Plan is the edits for some ids, and why the others have none.
type Plan struct {
	Outcomes []Outcome
	steps    []step
	// claimed holds the steps, and the suggestions found applied, which an overlapping one must not follow either.
	claimed []step
	history history
}

type step struct {
	outcome int
	comment *model.Comment
	file    *model.File
	text.Replacement
}

// NewPlan plans for ids. find returns an id's placed comment, or why there is none.
func NewPlan(w *workspace.Workspace, ids []string, find func(id string) (*model.Comment, error)) *Plan {
	p := &Plan{Outcomes: make([]Outcome, len(ids)), history: history{w}}
	for i, id := range ids {
		p.Outcomes[i] = Outcome{ID: id}
		c, err := find(id)
		if err == nil {
			p.Outcomes[i].File = c.File
			err = p.add(w, i, c)
		}
		if err != nil {
			p.Outcomes[i].refuse(err)
		}
	}
	return p
}

func (o *Outcome) refuse(why error) {
	o.Success, o.Status, o.Message = false, refused, "Not applied: "+wording.Failure(why)
}

func (p *Plan) add(w *workspace.Workspace, outcome int, c *model.Comment) error {
	proposed, err := proposalOf(w, c)
	if err != nil {
		return err
	}
	next, file := proposed.step, proposed.file
	next.outcome = outcome
	switch {
	case proposed.standing == present || p.history.leftTheFileSo(next):
		p.Outcomes[outcome].Success, p.Outcomes[outcome].Status = true, alreadyApplied
		p.claimed = append(p.claimed, next)
		return nil
	case proposed.misfit != nil:
		return proposed.misfit
	case p.history.forbids(next):
		return errors.New("it was applied before, and the code around it has changed since; edit the file directly")
	case proposed.standing == unclear:
		return errors.New("lines like those that it adds stand there already, and whether they did at the review is not known; check the file and edit it directly")
	case c.Source == model.PullSource && text.MayHaveCaretNotation(text.Join(next.With), text.Join(next.old())):
		return errors.New("gh may have rewritten a control character in the suggestion as caret notation such as ^[; check it on GitHub and edit the file directly")
	case file.Lossy:
		return fmt.Errorf("%s is in another encoding than UTF-8 or UTF-16, and saving could corrupt it; edit it directly", c.File)
	case text.MixesLineEnds(file.Text):
		return fmt.Errorf("%s has mixed line ends, which an edit would make uniform; edit it directly", c.File)
	}
	for _, earlier := range p.claimed {
		if earlier.file.RealPath == file.RealPath && earlier.Lines.Overlaps(next.Lines) && !earlier.sameEdit(next) {
			return fmt.Errorf("it overlaps the suggestion of %s; read the comments again and edit the file directly", earlier.comment.ID)
		}
	}
	p.steps, p.claimed = append(p.steps, next), append(p.claimed, next)
	return nil
}

func (s step) old() []string { return s.Lines.Of(s.file.Lines()) }

func (s step) sameEdit(other step) bool {
	return s.Lines == other.Lines && slices.Equal(s.With, other.With)
}

// fingerprint identifies the change that a person was shown.
func (s step) fingerprint() string {
	return text.Digest(s.comment.ID, s.file.RealPath, text.Join(s.old()), text.Join(s.With))
}
