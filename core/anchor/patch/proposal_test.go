package patch

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/model/fault"
	"copilot-review-reader/core/text"
)

// fileOf takes lines with spaces between them.
func fileOf(lines string) *model.File {
	return &model.File{Decoded: text.Decoded{Text: strings.ReplaceAll(lines, " ", "\n")}, RealPath: "/repo/a.js"}
}

// suggestionOn has been made on the lines from first to last of reviewed, and stands there now.
func suggestionOn(reviewed string, first, last int, with string, anchor model.Anchor) *model.Placed {
	suggestion := fileOf(with).Text
	return &model.Placed{
		Comment: &model.Comment{ID: "pr:1", Suggestion: &suggestion}, Path: "/repo/a.js", File: "a.js", Line: first, EndLine: last, Anchor: anchor,
		Before: model.ReviewedCode{Lines: text.Range{Start: first, End: last}, Snapshot: &model.Snapshot{Lines: fileOf(reviewed).Lines()}},
	}
}

func patchOn(line int, diff string, anchor model.Anchor) *model.Placed {
	return &model.Placed{Comment: &model.Comment{ID: "pr:1", Body: "```diff\n" + diff + "\n```"}, Path: "/repo/a.js", Line: line, EndLine: line, Anchor: anchor}
}

func TestWhetherASuggestionStandsInTheFile(t *testing.T) {
	// Each is on the line B, which has moved to line.
	for name, c := range map[string]struct {
		reviewed, with, now string
		line                int
		anchor              model.Anchor
		want                Standing
	}{
		"not yet":                        {"a B c", "x", "a B c", 2, model.Exact, Absent},
		"replaced":                       {"a B c", "x", "a x c", 2, model.Changed, Present},
		"a deletion, not yet":            {"a B c", "", "a B c", 2, model.Exact, Absent},
		"deleted":                        {"a B c", "", "a c", 2, model.Deleted, Present},
		"added below":                    {"a B c", "B x", "a B x c", 2, model.Exact, Present},
		"added above":                    {"a B c", "x B", "a x B c", 3, model.Exact, Present},
		"added on both sides":            {"a B c", "x B y", "a x B y c", 3, model.Exact, Present},
		"added at the end":               {"a B", "B x", "a B x", 2, model.Exact, Present},
		"added at the start":             {"B c", "x B", "x B c", 2, model.Exact, Present},
		"added where all else changed":   {"a B c", "B x", "a B x y", 2, model.Exact, Present},
		"the line below was there":       {"a B c d", "B c", "a B c d", 2, model.Exact, Absent},
		"the line above was there":       {"z a B c", "a B", "z a B c", 3, model.Exact, Absent},
		"the last line was there":        {"a B c", "B c", "a B c", 2, model.Exact, Absent},
		"the line below is there twice":  {"a B c d", "B c", "a B c c d", 2, model.Exact, Present},
		"the last line is there twice":   {"a B c", "B c", "a B c c", 2, model.Exact, Present},
		"it was there, and more changed": {"a B c d", "B c", "a B c e", 2, model.Exact, Absent},
		"only one side was added":        {"a B c d", "x B c", "a x B c d", 3, model.Exact, Unclear},
		"among equal lines":              {"a B c c d", "B c", "a B c c c e", 2, model.Exact, Unclear},
		"among equal lines, and changed": {"a B c c d", "x c", "a x c c c e", 2, model.Changed, Present},
	} {
		at := slices.Index(strings.Fields(c.reviewed), "B") + 1
		placed := suggestionOn(c.reviewed, at, at, c.with, c.anchor)
		placed.Line, placed.EndLine = c.line, c.line
		assert.Equal(t, c.want, standingOf(placed, fileOf(c.now).Lines()), name)
	}
}

func TestAHunkShowsOnlyTheLinesAbove(t *testing.T) {
	for name, c := range map[string]struct {
		hunk, with, now string
		first, line     int
		want            Standing
	}{
		"nothing is known below":   {"z a B", "B x", "y z a B x", 2, 4, Unclear},
		"added above":              {"z a B", "x B", "y z a x B", 2, 5, Present},
		"the line above was there": {"z a B", "a B", "y z a B", 2, 4, Absent},
		"the hunk begins with it":  {"B", "x B", "y z a x B", 4, 5, Unclear},
		"so does the file":         {"B", "x B", "x B", 1, 2, Present},
	} {
		hunk := fileOf(c.hunk).Lines()
		at := c.first + len(hunk) - 1
		placed := suggestionOn("", at, at, c.with, model.Exact)
		placed.Line, placed.EndLine, placed.Before.Snapshot = c.line, c.line, nil
		placed.Before.Excerpt = func() (int, []string) { return c.first, hunk }
		assert.Equal(t, c.want, standingOf(placed, fileOf(c.now).Lines()), name)
	}
}

func TestWhyThereIsNoProposal(t *testing.T) {
	check, general := suggestionOn("a", 1, 1, "x", model.Exact), suggestionOn("a", 0, 0, "x", model.Exact)
	check.Kind = model.CheckKind
	for _, c := range []*model.Placed{check, general, {Comment: &model.Comment{Body: "Why?"}, Line: 1}} {
		_, err := ProposalOf(c, fileOf("a"))
		assert.ErrorIs(t, err, fault.NoProposal)
	}
	_, err := ProposalOf(suggestionOn("a", 1, 1, "x", model.Exact), nil)
	assert.ErrorIs(t, err, fault.NotOnDisk)
	_, err = ProposalOf(suggestionOn("a", 1, 1, "x", model.Exact), &model.File{Err: fault.FileBinary})
	assert.ErrorIs(t, err, fault.FileUnusable)
}

func TestOnlyExactLinesFitASuggestionButAPatchBringsItsOwn(t *testing.T) {
	for want, c := range map[error]*model.Placed{
		fault.ReviewedTextUnknown: suggestionOn("a b c", 2, 2, "x", model.UnknownAnchor),
		fault.CodeChanged:         suggestionOn("a b c", 2, 2, "x", model.Changed),
		fault.PatchMisfit:         patchOn(2, "-q\n+x", model.Exact),
	} {
		p, _ := ProposalOf(c, fileOf("a b c"))
		assert.ErrorIs(t, p.Misfit, want)
	}
	lookAlike, _ := ProposalOf(patchOn(2, "-b\n+x", model.Deleted), fileOf("a b c"))
	assert.ErrorIs(t, lookAlike.Misfit, fault.CodeChanged)

	for _, c := range []*model.Placed{suggestionOn("a b c", 2, 2, "\uFEFFx", model.Exact), patchOn(2, "-b\n+x", model.Changed)} {
		p, _ := ProposalOf(c, fileOf("a b c"))
		assert.Equal(t, []any{nil, []string{"b"}, []string{"x"}}, []any{p.Misfit, p.Old(), p.With})
	}
}

func TestTheDigestBeforeTakesInOneLineOnEachSide(t *testing.T) {
	p, _ := ProposalOf(suggestionOn("a b c d e", 3, 3, "x", model.Exact), fileOf("a b c d e"))
	assert.Equal(t, text.Digest("b", "c", "d"), p.DigestBefore())
}

func TestTheJournalIsAskedOnlyInDoubt(t *testing.T) {
	for name, c := range map[string]struct {
		comment                              *model.Placed
		now                                  string
		isApplied, ifJournalSaysSo, hasPatch bool
	}{
		"a suggestion that fits":     {comment: suggestionOn("a b c", 2, 2, "x", model.Exact), now: "a b c"},
		"one whose code has changed": {comment: suggestionOn("a b c", 2, 2, "x", model.Changed), now: "a y c"},
		"one that stands there":      {comment: suggestionOn("a b c", 2, 2, "x", model.Changed), now: "a x c", isApplied: true},
		"one that is unclear":        {comment: suggestionOn("a b c c d", 2, 2, "b c", model.Exact), now: "a b c c c e", ifJournalSaysSo: true},
		"a deletion":                 {comment: suggestionOn("a b b", 2, 2, "", model.Exact), now: "a b", ifJournalSaysSo: true},
		"a patch that fits":          {comment: patchOn(2, "-b\n+x", model.Exact), now: "a b c", hasPatch: true},
		"a patch that stands there":  {comment: patchOn(2, " a\n-b\n+x", model.Changed), now: "a x c", isApplied: true},
		"a patch that does not fit":  {comment: patchOn(2, "-b\n+x", model.Changed), now: "a y c", ifJournalSaysSo: true},
		"no proposal":                {comment: patchOn(0, "-b\n+x", model.Exact), now: "a b c"},
	} {
		for _, saysSo := range []bool{false, true} {
			MarkFit(c.comment, fileOf(c.now), func(Proposal) bool { return saysSo })
			assert.Equal(t, []bool{c.isApplied || c.ifJournalSaysSo && saysSo, c.hasPatch}, []bool{c.comment.Applied, c.comment.HasPatch}, name)
		}
	}
}

func TestAQuoteOfTheChangeIsNoPatch(t *testing.T) {
	for name, c := range map[string]struct {
		diff, reviewed, hunk, now string
		anchor                    model.Anchor
		isApplied, hasPatch       bool
	}{
		"a replacement":            {diff: " a\n-safe\n+b", reviewed: "a b c", now: "a b c", anchor: model.Exact},
		"an addition":              {diff: " a\n+b", reviewed: "a b c", now: "a b c", anchor: model.Exact},
		"a removal":                {diff: " b\n-guard\n c", reviewed: "a b c", now: "a b c", anchor: model.Exact},
		"once it has been undone":  {diff: "-safe\n+b", reviewed: "a b c", now: "a safe c", anchor: model.Changed},
		"undone, with only a hunk": {diff: "-safe\n+b", hunk: "a b", now: "a safe c", anchor: model.Changed},
		"longer than the hunk":     {diff: "-safe\n+b\n c", hunk: "a b", now: "a b c", anchor: model.Exact},
		"a patch":                  {diff: "-b\n+c", reviewed: "a b c", now: "a b c", anchor: model.Exact, hasPatch: true},
		"a patch that removes":     {diff: " a\n-b", reviewed: "a b c", now: "a b c", anchor: model.Exact, hasPatch: true},
		"a patch that was applied": {diff: " b\n+x", reviewed: "a b c", now: "a b x c", anchor: model.Exact, isApplied: true},
	} {
		placed := patchOn(2, c.diff, c.anchor)
		placed.Before = model.ReviewedCode{Lines: placed.Lines(), Excerpt: func() (int, []string) { return 1, strings.Fields(c.hunk) }}
		if c.reviewed != "" {
			placed.Before.Snapshot = &model.Snapshot{Lines: strings.Fields(c.reviewed)}
		}
		MarkFit(placed, fileOf(c.now), func(Proposal) bool { return false })
		assert.Equal(t, []bool{c.isApplied, c.hasPatch}, []bool{placed.Applied, placed.HasPatch}, name)
	}
}

func TestASuggestionThatOnlyEndsTheLastLine(t *testing.T) {
	c := suggestionOn("a b", 2, 2, "b", model.Exact)
	c.Source = model.PullSource
	p, _ := ProposalOf(c, fileOf("a b"))
	assert.Equal(t, []any{Absent, "b\n"}, []any{p.Standing, text.Edits(p.File.Text, []text.Replacement{p.Replacement})[0].NewText})
	for _, now := range []string{"a b ", "a b c"} {
		p, _ = ProposalOf(c, fileOf(now))
		assert.Equal(t, []any{Present, []string{"b"}}, []any{p.Standing, p.With}, now)
	}
}
