package turns

import (
	"fmt"
	"regexp"
	"strings"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text"
	"copilot-review-reader/core/text/markdown"
	"copilot-review-reader/core/text/paths"
)

// What we post in the conversation carries hidden markers, by which any clone can read it back:
//
//	<!-- review-reader:reply pr:c12 open -->
//	**In reply to [maya's comment](https://github.com/acme/widgets/pull/7#issuecomment-12):**
//
//	Which release do you mean?
//
// One comment holds such a section for each reply. Comments that get the same words share one, which has all their markers
// and then a list of their links. A plain comment ends with the head commit that it was made on:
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
	To   *model.Comment
	Text string
	// LeftOpen is set when the comment is not resolved, and so waits for a person.
	LeftOpen bool
	Outcome  model.Outcome
}

// section is one Answer in a comment that we posted. Several may share their text.
type section struct {
	id, text string
	leftOpen bool
	outcome  model.Outcome
}

// sectionText closes a fence that the reply leaves open, which would swallow the replies below it.
func sectionText(reply string) string {
	return markdown.CloseFence(strings.Trim(text.ToLF(reply), "\n"))
}

func (a Answer) words() string { return withOutcome(sectionText(a.Text), a.Outcome) }

func markerOf(a Answer) string {
	if a.LeftOpen {
		return replyMarker + a.To.ID + leftOpen + markerEnd
	}
	return replyMarker + a.To.ID + markerEnd
}

func (d *Discussion) linkTo(c *model.Comment) string {
	return fmt.Sprintf("[%s](%s)", d.nameOf(c), c.Link)
}

// writeSection takes answers that have the same text and outcome.
func (d *Discussion) writeSection(answers []Answer) string {
	var markers, links []string
	for _, a := range answers {
		markers, links = append(markers, markerOf(a)), append(links, d.linkTo(a.To))
	}
	heading := "**In reply to " + links[0] + ":**"
	if len(links) > 1 {
		heading = "**In reply to these:**\n- " + strings.Join(links, "\n- ")
	}
	return strings.Join(markers, "\n") + "\n" + heading + "\n\n" + answers[0].words()
}

// plainName is a login or a path in which no character means anything in Markdown.
var plainName = regexp.MustCompile(`^[\w.-]+(/[\w.-]+)*$`)

// nameOf is posted under the user's name, so it takes in only a login and a path that are plain.
func (d *Discussion) nameOf(c *model.Comment) string {
	whose := "this"
	if plainName.MatchString(c.Author) {
		whose = c.Author + "'s"
	}
	file := paths.Relative(d.clone.Root, c.Reviewed.Path)
	switch {
	case c.Kind == model.ConversationKind:
		return whose + " comment"
	case c.ReviewID == "":
		return whose + " review"
	case c.Reviewed.Path == "" || !plainName.MatchString(file):
		return whose + " finding"
	case c.Reviewed.Lines.IsZero():
		return fmt.Sprintf("%s finding on `%s`", whose, file)
	}
	return fmt.Sprintf("%s finding on `%s:%d`", whose, file, c.Reviewed.Lines.Start)
}

// sectionsOf returns nil unless body starts with a marker, so that a quote of our comment is not taken for one.
func sectionsOf(body string) (sections []section) {
	if !strings.HasPrefix(body, replyMarker) {
		return nil
	}
	var sharing []section // those whose text is still to come
	for _, part := range strings.Split("\n"+text.ToLF(withoutFooter(body)), "\n"+replyMarker)[1:] {
		marker, rest, hasText := strings.Cut(part, markerEnd+"\n")
		id, isOpen := strings.CutSuffix(strings.TrimSuffix(marker, markerEnd), leftOpen)
		sharing = append(sharing, section{id: id, leftOpen: isOpen})
		if !hasText {
			continue
		}
		_, reply, _ := strings.Cut(rest, "\n\n") // after the links
		for _, s := range sharing {
			s.text, s.outcome = splitOutcome(strings.Trim(reply, "\n"))
			sections = append(sections, s)
		}
		sharing = nil
	}
	return sections
}

// PlainComment is the body that says something in the conversation without answering anything.
func (d *Discussion) PlainComment(said string) string {
	return sectionText(said) + d.footer() + "\n\n" + strings.TrimSpace(fmt.Sprintf("%s %.7s", plainMarker, d.Head)) + markerEnd
}

func hasPlainMarker(body string) bool {
	body = strings.TrimSpace(body)
	return strings.HasPrefix(body[strings.LastIndexByte(body, '\n')+1:], plainMarker)
}
