package bots

import (
	"strings"

	"copilot-review-reader/core/text/markdown"
)

// marked is a stretch of a body that a hidden comment opens, such as <!-- walkthrough_start -->.
type marked struct {
	markdown.Span        // to the end of the body, if nothing closes it
	name          string // in lower case
	closed        bool
	bare          bool // it opens as <!-- name -->, which may just as well be a lone marker
}

// markedSections returns them in the order in which they open.
func markedSections(doc markdown.Document) (sections []marked) {
	open := map[string]int{}
	for _, span := range doc.Hidden {
		note, isComment := strings.CutPrefix(strings.TrimSpace(doc.Source[span.Start:span.End]), "<!--")
		note = strings.ToLower(strings.TrimSpace(strings.TrimSuffix(note, "-->")))
		if !isComment || strings.ContainsAny(note, "\n{") {
			continue
		}
		if name, closes := cutAffix(note, []string{"/", "end of auto-generated comment: "}, []string{"_end", ":end", "-end"}); closes {
			if i, found := open[name]; found {
				sections[i].End, sections[i].closed = span.End, true
				delete(open, name)
			}
			continue
		}
		name, opens := cutAffix(note, []string{"this is an auto-generated comment: "}, []string{"_start", ":start", "-start", "-begin"})
		open[name] = len(sections)
		sections = append(sections, marked{Span: markdown.Span{Start: span.Start, End: len(doc.Source)}, name: name, bare: !opens})
	}
	return sections
}

func cutAffix(s string, prefixes, suffixes []string) (string, bool) {
	for _, prefix := range prefixes {
		if rest, found := strings.CutPrefix(s, prefix); found {
			return rest, true
		}
	}
	for _, suffix := range suffixes {
		if rest, found := strings.CutSuffix(s, suffix); found {
			return rest, true
		}
	}
	return s, false
}
