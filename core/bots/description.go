package bots

import (
	"cmp"
	"strings"

	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
)

// Insert is the part of a pull request's description that is marked as a bot's. Whoever can edit the description
// can write one.
type Insert struct {
	Bot      string // the login
	Markdown string
}

// Inserts returns what each bot has written into a description. An insert that is not closed runs to the end.
func Inserts(description string) (inserts []Insert) {
	var doc markdown.Document
	for b := range All() {
		var parts []string
		done := 0
		for _, name := range cmp.Or(b.layout, &genericLayout).inserts {
			if !strings.Contains(description, name) {
				continue
			}
			if doc.Source == "" {
				doc = markdown.Parse(text.ToLF(description))
			}
			for _, s := range markedSections(doc) {
				if s.name == strings.ToLower(name) && s.Start >= done {
					parts, done = append(parts, doc.Source[s.Start:s.End]), s.End
				}
			}
		}
		if parts != nil {
			inserts = append(inserts, Insert{Bot: b.Login(), Markdown: strings.Join(parts, "\n\n")})
		}
	}
	return inserts
}
