package github

import (
	"fmt"
	"slices"
	"strings"

	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/markdown"
	"copilot-review-reader/core/paths"
	"copilot-review-reader/core/text"
)

// What we post in the conversation carries hidden markers, by which any clone can read it back:
//
//	<!-- review-reader:reply pr:c12 open -->
//	**In reply to [maya's comment](https://github.com/acme/widgets/pull/7#issuecomment-12):**
//
//	Which release do you mean?
//
// One comment holds such a section for each reply. A plain comment ends with the head commit that it was made on:
//
//	<!-- review-reader:comment 1a2b3c4 -->
const (
	// Marker starts each of them.
	Marker      = "<!-- review-reader:"
	replyMarker = Marker + "reply "
	plainMarker = Marker + "comment"
	markerEnd   = " -->"
	leftOpen    = " open"
)

// section is one reply in a comment that we posted.
type section struct {
	id, text string
	leftOpen bool
}

// Answer is a reply to a general comment or a finding.
type Answer struct {
	To   *comment.Comment
	Text string
	// LeftOpen is set when the comment is not resolved, and so waits for a person.
	LeftOpen bool
}

// sectionText closes a fence that the reply leaves open, which would swallow the replies below it.
func sectionText(reply string) string {
	return markdown.CloseFence(strings.Trim(text.ToLF(reply), "\n"))
}

func (p *Pull) writeSection(a Answer) string {
	marker := replyMarker + a.To.ID
	if a.LeftOpen {
		marker += leftOpen
	}
	return fmt.Sprintf("%s%s\n**In reply to [%s](%s):**\n\n%s", marker, markerEnd, p.nameOf(a.To), a.To.Link, sectionText(a.Text))
}

// nameOf is posted under the user's name, so it takes in only a login and a path that are plain.
func (p *Pull) nameOf(c *comment.Comment) string {
	whose := "this"
	if isName(c.Author) {
		whose = c.Author + "'s"
	}
	if c.Review == "" {
		return whose + map[comment.Kind]string{comment.Review: " review", comment.Conversation: " comment"}[c.Kind]
	}
	place := paths.Relative(p.Repository.Root, c.Origin.Path)
	if c.Origin.Path == "" || slices.ContainsFunc(strings.Split(place, "/"), func(name string) bool { return !isName(name) }) {
		return whose + " finding"
	}
	if !c.Origin.Lines.IsZero() {
		place += fmt.Sprintf(":%d", c.Origin.Lines.Start)
	}
	return whose + " finding on `" + place + "`"
}

// sectionsOf returns nil unless body starts with a marker, so that a quote of our comment is not taken for one.
func sectionsOf(body string) (sections []section) {
	if !strings.HasPrefix(body, replyMarker) {
		return nil
	}
	for _, part := range strings.Split("\n"+text.ToLF(body), "\n"+replyMarker)[1:] {
		marker, rest, _ := strings.Cut(part, markerEnd+"\n")
		_, reply, _ := strings.Cut(rest, "\n") // the link
		id, isOpen := strings.CutSuffix(marker, leftOpen)
		sections = append(sections, section{id, strings.Trim(reply, "\n"), isOpen})
	}
	return sections
}

func (p *Pull) writePlain(said string) string {
	return sectionText(said) + "\n\n" + strings.TrimSpace(plainMarker+" "+p.head[:min(len(p.head), 7)]) + markerEnd
}

func isPlain(body string) bool {
	body = strings.TrimSpace(body)
	return strings.HasPrefix(body[strings.LastIndexByte(body, '\n')+1:], plainMarker)
}
