package body

import (
	"strings"

	"copilot-review-reader/core/markdown"
	"copilot-review-reader/core/text"
)

var greptile = bot{
	logins:  []string{"greptile-apps", "greptile-apps-staging"},
	handles: []string{"@greptile", "@greptileai", "@greptile-apps"},
	verdicts: []verdict{
		{opening: phrases{"too many files changed for review*", "skipped: *", "no reviewable files*"}, upTo: aNotice, missed: skipped},
		{opening: phrases{"*trial has ended*", "*reached the *limit*", "your organization has reached*"}, upTo: aSentence, missed: quotaReached},
		{opening: phrases{"greptile encountered an error*"}, upTo: aNotice, missed: failed},
		// With any lower score the summary gives its reasons, which may be in no thread.
		{anywhere: phrases{"confidence score: 5/5"}, leftOut: walkthrough},
	},
	noiseFolds: phrases{"important files changed", "sequence diagram", "flowchart", "context used*"},
	noiseLines: phrases{
		"* file reviewed, * comment*", "* files reviewed, * comment*", "edit code review agent settings*", "edit pr review bot settings*",
		"note: if this suggestion doesn't match your team's*", "last reviewed commit: *", "reviews (*): last reviewed commit*",
		"```mermaid", "sequence diagram", "flowchart",
	},
	sections: phrases{"comments outside diff*", "additional comments (*"},
	entries:  greptileEntries,
}

// greptileEntries reads a list whose items open with "1. `a.go`, line 3-5 (link)".
func greptileEntries(section markdown.Text) ([]entry, []markdown.Span) {
	found, used := splitEntries(section, func(_ markdown.Span, line markdown.Text) (entry, bool) {
		number, rest := leadingNumber(line.Prose())
		rest, isItem := strings.CutPrefix(line.Source[len(line.Source)-len(rest):], ". `")
		path, rest, _ := strings.Cut(rest, "`")
		place, hasLines := strings.CutPrefix(rest, ", line ")
		lines, _, _ := readRange(place)
		return entry{path: path, lines: lines, exact: true}, number > 0 && isItem && (hasLines || strings.TrimSpace(rest) == "")
	})
	for i, e := range found {
		lines := strings.Split(strings.TrimLeft(e.body, "\n"), "\n")
		indent := len(lines[0]) - len(strings.TrimLeft(lines[0], " "))
		for j, line := range lines {
			lines[j] = markdown.Outdent(line, indent)
		}
		found[i].body = text.Join(lines)
	}
	return found, used
}
