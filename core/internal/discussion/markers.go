package discussion

import (
	"fmt"
	"regexp"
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

// Answer is a reply to a general comment or a finding.
type Answer struct {
	To   *comment.Comment
	Text string
	// LeftOpen is set when the comment is not resolved, and so waits for a person.
	LeftOpen bool
}

// section is one Answer in a comment that we posted.
type section struct {
	id, text string
	leftOpen bool
}

// sectionText closes a fence that the reply leaves open, which would swallow the replies below it.
func sectionText(reply string) string {
	return markdown.CloseFence(strings.Trim(text.ToLF(reply), "\n"))
}

func (d *Discussion) writeSection(a Answer) string {
	marker := replyMarker + a.To.ID
	if a.LeftOpen {
		marker += leftOpen
	}
	return fmt.Sprintf("%s%s\n**In reply to [%s](%s):**\n\n%s", marker, markerEnd, d.nameOf(a.To), a.To.Link, sectionText(a.Text))
}

// plainName is a login or a path in which no character means anything in Markdown.
var plainName = regexp.MustCompile(`^[\w.-]+(/[\w.-]+)*$`)

// nameOf is posted under the user's name, so it takes in only a login and a path that are plain.
func (d *Discussion) nameOf(c *comment.Comment) string {
	whose := "this"
	if plainName.MatchString(c.Author) {
		whose = c.Author + "'s"
	}
	file := paths.Relative(d.clone.Root, c.Origin.Path)
	switch {
	case c.Kind == comment.Conversation:
		return whose + " comment"
	case c.Review == "":
		return whose + " review"
	case c.Origin.Path == "" || !plainName.MatchString(file):
		return whose + " finding"
	case c.Origin.Lines.IsZero():
		return fmt.Sprintf("%s finding on `%s`", whose, file)
	}
	return fmt.Sprintf("%s finding on `%s:%d`", whose, file, c.Origin.Lines.Start)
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

// PlainComment is the body that says something in the conversation without answering anything.
func (d *Discussion) PlainComment(said string) string {
	return sectionText(said) + "\n\n" + strings.TrimSpace(fmt.Sprintf("%s %.7s", plainMarker, d.Head)) + markerEnd
}

func hasPlainMarker(body string) bool {
	body = strings.TrimSpace(body)
	return strings.HasPrefix(body[strings.LastIndexByte(body, '\n')+1:], plainMarker)
}
