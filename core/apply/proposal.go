package apply

import (
	"errors"
	"fmt"
	"strings"

	"copilot-review-reader/core/anchor/patch"
	"copilot-review-reader/core/host/workspace"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

// proposal is the edit that a comment asks for, by a suggestion or by a patch, and how that stands to the file.
type proposal struct {
	step
	standing standing
	// misfit says why the file is not as the edit expects. The step then has no lines that can be relied on.
	misfit error
}

var errChanged = errors.New("the code has changed since the review; edit the file directly")

// proposalOf returns an error if c proposes no edit, or its file cannot be read.
func proposalOf(w *workspace.Workspace, c *model.Comment) (proposal, error) {
	var block patch.Patch
	var err error
	if c.Line == 0 || c.Kind == model.CheckKind {
		err = patch.ErrNone
	} else if c.Suggestion == nil {
		block, err = patch.Of(c.Body)
	}
	file := w.File(c.Path)
	switch {
	case err != nil:
		return proposal{}, fmt.Errorf("%w; read its body and edit the file", err)
	case file == nil:
		return proposal{}, fmt.Errorf("%s is not a file on disk; edit it directly", c.File)
	case file.Err != nil:
		return proposal{}, fmt.Errorf("%s %w", c.File, file.Err)
	case c.Suggestion != nil:
		return suggested(c, file), nil
	}
	return patched(c, file, block), nil
}

func suggested(c *model.Comment, file *model.File) proposal {
	p := proposal{step: step{comment: c, file: file, Replacement: replacementOf(c)}, standing: standingOf(c, file.Lines())}
	if c.Anchor == model.UnknownAnchor {
		p.misfit = errors.New("the reviewed text is not known, so the lines cannot be checked; edit the file directly")
	} else if c.Anchor != model.Exact {
		p.misfit = errChanged
	}
	return p
}

// replacementOf drops a byte order mark, which a suggestion for line 1 copies from the file, and which the file keeps anyway.
func replacementOf(c *model.Comment) text.Replacement {
	return text.Replacement{Lines: c.Lines(), With: text.Split(strings.TrimPrefix(*c.Suggestion, "\uFEFF"))}
}

// patched needs no exact anchor, as a patch brings the text that it expects. An edit elsewhere in a long range does not matter.
func patched(c *model.Comment, file *model.File, block patch.Patch) proposal {
	p := proposal{step: step{comment: c, file: file, Replacement: text.Replacement{With: block.Written()}}}
	target := patch.Target{Path: c.Path, Lines: file.Lines(), Commented: c.Lines()}
	replacement, err := block.Locate(target)
	switch {
	case block.StandsIn(target):
		p.standing = present
	case err != nil:
		p.misfit = fmt.Errorf("%w; edit the file directly", err)
	case c.Anchor == model.Deleted: // so what was found is a look-alike
		p.misfit = errChanged
	default:
		p.Replacement = replacement
	}
	return p
}

// MarkApplied sets Applied on the placed comments whose suggestion or patch stands in the file, and HasPatch on those
// whose patch fits it.
func MarkApplied(w *workspace.Workspace, comments []*model.Comment) {
	for _, c := range comments {
		p, err := proposalOf(w, c)
		if err != nil {
			continue
		}
		// Once one of two equal lines has been deleted, the comment stands on the other, and only the history can tell.
		// So it is with a patch whose context another one has edited.
		isInDoubt := p.standing == unclear || len(p.With) == 0 || c.Suggestion == nil && p.misfit != nil
		c.Applied = p.standing == present || isInDoubt && history{w}.leftTheFileSo(p.step)
		c.HasPatch = c.Suggestion == nil && p.misfit == nil && !c.Applied
	}
}
