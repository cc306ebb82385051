package body

import (
	"net/url"
	"strings"

	"copilot-review-reader/core/markdown"
)

var codex = bot{
	logins:  []string{"chatgpt-codex-connector"},
	handles: []string{"@codex"},
	verdicts: []verdict{
		{opening: phrases{"you have reached your codex usage limit*", "codex usage limits have been reached*"}, upTo: aNotice, missed: quotaReached},
		{opening: phrases{"to use codex here, create*"}, upTo: aNotice, missed: notSetUp},
		{opening: phrases{"codex review: something went wrong*", "codex couldn't complete this request*"}, upTo: aNotice, missed: failed},
		{marker: "codex-pull-request-review-summary", leftOut: statusReport},
	},
	noiseFolds: phrases{"about codex in github"},
	noiseLines: phrases{"codex review", "here are some automated review suggestions*", "reviewed commit: *", "codex review: didn't find any major issues*", "view task"},
	sections:   phrases{"codex review"},
	entries:    codexEntries,
}

// codexEntries reads the findings outside the diff, each below a bare link to its lines.
func codexEntries(section markdown.Text) ([]entry, []markdown.Span) {
	return splitEntries(section, func(at markdown.Span, line markdown.Text) (entry, bool) {
		link := strings.TrimSpace(line.Prose())
		_, place, isBlob := strings.Cut(link, "/blob/")
		// A link that is only cited has no title below it.
		if !isBlob || !strings.HasPrefix(link, "https://") || strings.Contains(link, " ") ||
			!strings.HasPrefix(strings.TrimSpace(section.Source[at.End:]), "**") {
			return entry{}, false
		}
		_, place, _ = strings.Cut(place, "/") // the commit
		place, fragment, _ := strings.Cut(place, "#")
		place, _, _ = strings.Cut(place, "?")
		path, err := url.PathUnescape(place)
		lines, _, _ := readRange(fragment)
		return entry{path: path, lines: lines}, err == nil && path != ""
	})
}
