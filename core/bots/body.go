package bots

import (
	"cmp"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// Body is one body and what is known about it.
type Body struct {
	Markdown       string // as GitHub returned it
	Author         string // the login, with or without "[bot]"
	IsBot          bool   // bot rules never apply to a person, whatever the login or text
	Kind           model.Kind
	TakeSuggestion bool // false leaves suggestion fences in the text
	Plain          bool // there is no time to take it apart, so only what could be hidden is removed
}

// Reading is what a body holds.
type Reading struct {
	Text       string         // LF line ends; without noise, hidden text, Findings and Suggestion
	Suggestion *string        // the one unambiguous replacement; "" deletes the lines
	Severity   model.Severity // only if stated
	Findings   []Finding
	LeftOut    model.LeftOut // set, and Text empty, when there is nothing to act on but Findings; never for a thread
	Progress   model.Progress
	Commit     string // the commit that the bot says it reviews, perhaps abbreviated
	// IsOtherKind is set when it is about another review than that of the code, such as Codex's of security. It has no Progress.
	IsOtherKind bool
}

// Finding is a remark on a file that a bot buried in a longer body.
type Finding struct {
	Path       string
	Lines      text.Range // zero if none
	Text       string
	Severity   model.Severity
	Suggestion *string
	Code       []string // the reviewed lines, if the body quotes exactly Lines
	Commit     string   // the commit in the link that gives Lines, if any; it outweighs the review's and Reading.Commit
}

// Read takes a body apart.
func Read(in Body) Reading {
	source := text.ToLF(in.Markdown)
	if in.Plain {
		return Reading{Text: markdown.Plain(source)}
	}
	if in.IsBot {
		source = markdown.MendDiffs(source)
	}
	doc := markdown.Parse(source)
	var result Reading
	cuts := doc.Hidden
	if in.TakeSuggestion {
		result.Suggestion, cuts = takeSuggestion(doc)
	}
	shown := doc.Without(cuts).Trim()
	switch {
	case in.Kind != model.ThreadKind && result.Suggestion == nil && shown.Source == "":
		result.LeftOut = emptyReason(in.Kind)
	case in.Kind != model.ThreadKind && isBotCommand(shown.Source):
		result.LeftOut = model.BotCommand
	case in.IsBot:
		cmp.Or(WithLogin(in.Author).layout, &genericLayout).read(in.Kind, doc, cuts, &result)
	default:
		result.Text, result.Severity = shown.Source, prefixSeverity(shown.Source)
	}
	return result
}

func emptyReason(kind model.Kind) model.LeftOut {
	if kind == model.ReviewKind {
		return model.EmptyApproval
	}
	return model.EmptyComment
}
