package patch

import (
	"slices"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/paths"
)

// Proposal is the edit that a comment asks for, by a suggestion or by a patch, and how that stands to the file.
type Proposal struct {
	Comment *model.Placed
	File    *model.File
	text.Replacement
	Standing Standing
	// Misfit says why the file is not as the edit expects. The Replacement then has no lines that can be relied on.
	Misfit error
}

// ProposalOf returns an error if c proposes no edit, or its file could not be read. file is nil if it has none on disk.
func ProposalOf(c *model.Placed, file *model.File) (Proposal, error) {
	var block Patch
	var err error
	if c.Line == 0 || c.Kind == model.CheckKind {
		err = fault.NoPatch
	} else if c.Suggestion == nil {
		block, err = Of(c.Body)
	}
	switch {
	case err != nil:
		return Proposal{}, fault.NoProposal.Because(err)
	case file == nil:
		return Proposal{}, fault.NotOnDisk.Of(c.File)
	case file.Err != nil:
		return Proposal{}, fault.FileUnusable.Of(c.File).Because(file.Err)
	case c.Suggestion != nil:
		return suggested(c, file), nil
	}
	return patched(c, file, block), nil
}

func suggested(c *model.Placed, file *model.File) Proposal {
	p := Proposal{Comment: c, File: file, Replacement: replacementOf(c), Standing: standingOf(c, file.Lines())}
	if p.onlyEndsLastLine() {
		p.With, p.Standing = append(p.With, ""), Absent
	}
	if c.Anchor == model.UnknownAnchor {
		p.Misfit = fault.ReviewedTextUnknown
	} else if c.Anchor != model.Exact {
		p.Misfit = fault.CodeChanged
	}
	return p
}

// onlyEndsLastLine reports whether p repeats the end of a file that has no final newline, which is how GitHub suggests one.
func (p Proposal) onlyEndsLastLine() bool {
	lines := p.File.Lines()
	isAtEnd := p.Comment.Anchor == model.Exact && p.Lines.Within(len(lines)) && p.Lines.End == len(lines)
	return isAtEnd && p.Comment.Source == model.PullSource && !strings.HasSuffix(p.File.Text, "\n") && slices.Equal(p.With, p.Old())
}

// replacementOf drops a byte order mark, which a suggestion for line 1 copies from the file, and which the file keeps anyway.
func replacementOf(c *model.Placed) text.Replacement {
	return text.Replacement{Lines: c.Lines(), With: text.Split(strings.TrimPrefix(*c.Suggestion, "\uFEFF"))}
}

// patched needs no exact anchor, as a patch brings the text that it expects. An edit elsewhere in a long range does not matter.
func patched(c *model.Placed, file *model.File, block Patch) Proposal {
	p := Proposal{Comment: c, File: file, Replacement: text.Replacement{With: block.Written()}}
	target := Target{Path: c.File, Lines: file.Lines(), Commented: c.Lines()}
	if c.Root != "" {
		target.Path = paths.Relative(c.Root, c.Path)
	}
	replacement, err := block.Locate(target)
	switch {
	case isQuote(block, c, target):
		p.Misfit = fault.PatchMisfit.Because(fault.PatchOnlyQuotes)
	case block.StandsIn(target):
		p.Standing = Present
	case err != nil:
		p.Misfit = fault.PatchMisfit.Because(err)
	case c.Anchor == model.Deleted: // so what was found is a look-alike
		p.Misfit = fault.CodeChanged
	default:
		p.Replacement = replacement
	}
	return p
}

// isQuote holds in doubt. A diff hunk shows nothing below the commented lines, so while those are as they were, a block
// whose new side stands there may always have done so.
func isQuote(block Patch, c *model.Placed, now Target) bool {
	at := c.Before
	if at.Snapshot != nil {
		return block.quotes(Target{Lines: at.Snapshot.Lines, Commented: at.Lines})
	}
	if at.Excerpt != nil && at.Removed == nil {
		first, lines := at.Excerpt()
		if block.StandsIn(Target{now.Path, lines, text.Range{Start: at.Lines.Start - first + 1, End: at.Lines.End - first + 1}}) {
			return true
		}
	}
	return c.Anchor != model.Changed && block.StandsIn(now)
}

// Old is the lines that p replaces.
func (p Proposal) Old() []string { return p.Lines.Of(p.File.Lines()) }

// Fingerprint identifies the change that a person was shown.
func (p Proposal) Fingerprint() string {
	return text.Digest(p.Comment.ID, p.File.RealPath, text.Join(p.Old()), text.Join(p.With))
}

// DigestAfter is what the journal keeps of the file that p has left. It takes in the suggestion, because one that was
// edited after it was applied is not applied.
func (p Proposal) DigestAfter(fileText string) string {
	return text.Digest(fileText, text.Join(p.With))
}

// DigestBefore is what the journal keeps of the lines that p is about to replace, and of their neighbours.
func (p Proposal) DigestBefore() string {
	lines := p.File.Lines()
	return text.Digest(text.Range{Start: p.Lines.Start - 1, End: p.Lines.End + 1}.Clamp(len(lines)).Of(lines)...)
}

// MarkFit sets Applied and HasPatch. leftTheFileSo asks the journal whether applying a proposal has made its file what it is.
func MarkFit(c *model.Placed, file *model.File, leftTheFileSo func(Proposal) bool) {
	p, err := ProposalOf(c, file)
	if err != nil {
		return
	}
	// Once one of two equal lines has been deleted, the comment stands on the other, and only the journal can tell.
	// So it is with a patch whose context another one has edited.
	isInDoubt := p.Standing == Unclear || len(p.With) == 0 || c.Suggestion == nil && p.Misfit != nil
	c.Applied = p.Standing == Present || isInDoubt && leftTheFileSo(p)
	c.HasPatch = c.Suggestion == nil && p.Misfit == nil && !c.Applied
}
