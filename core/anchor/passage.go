package anchor

import (
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
)

const (
	linesAround      = 3
	mostPassageLines = 40
	// longestLine keeps a minified file from filling a page.
	longestLine = 1000
)

// PassageAt gives today's code around c. It gives nothing for an outsider, who must not choose what an agent is shown of
// the user's files.
func PassageAt(c *model.Placed, file *model.File) *model.Passage {
	if c.Untrusted || file == nil || file.Err != nil && !file.FromIndex || len(file.Lines()) == 0 {
		return nil
	}
	shown := text.Range{Start: c.Line - linesAround, End: c.EndLine + linesAround}.Clamp(len(file.Lines()))
	shown.End = min(shown.End, shown.Start+mostPassageLines-1)
	var lines []string
	for _, line := range shown.Of(file.Lines()) {
		lines = append(lines, text.CutEnd(line, longestLine))
	}
	return &model.Passage{Line: shown.Start, Text: text.Join(lines)}
}
