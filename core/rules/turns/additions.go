package turns

import (
	"regexp"
	"strings"

	"copilot-review-reader/core/model"
)

// A reply can end with its outcome, and a post with the project's footer. Neither is part of its words, so a reply is
// the same one with them or without:
//
//	The map is a copy.
//
//	<!-- review-reader:outcome declined -->
//
//	<!-- review-reader:footer -->
//	Posted by an agent.
const (
	outcomeMarker = Marker + "outcome "
	footerMarker  = Marker + "footer" + markerEnd
)

var (
	outcomeAtEnd = regexp.MustCompile(`(?:\r?\n){2}` + outcomeMarker + `(fixed|declined|deferred|noted)` + markerEnd + `\s*$`)
	footerLines  = regexp.MustCompile(`(?:\r?\n){2}` + footerMarker + `\r?\n[^\r\n]*`)
)

// ThreadReply is the body that is posted for a reply in a thread.
func (d *Discussion) ThreadReply(reply string, outcome model.Outcome) string {
	if outcome == "" && d.Footer == "" {
		return reply
	}
	return withOutcome(sectionText(reply), outcome) + d.footer()
}

func withOutcome(words string, outcome model.Outcome) string {
	if outcome == "" {
		return words
	}
	return words + sectionGap + outcomeMarker + string(outcome) + markerEnd
}

func (d *Discussion) footer() string {
	if d.Footer == "" {
		return ""
	}
	return sectionGap + footerMarker + "\n" + strings.Join(strings.Fields(d.Footer), " ")
}

func withoutFooter(body string) string {
	if !strings.Contains(body, footerMarker) {
		return body
	}
	return footerLines.ReplaceAllString(body, "")
}

func splitOutcome(body string) (words string, outcome model.Outcome) {
	if !strings.Contains(body, outcomeMarker) {
		return body, ""
	}
	if found := outcomeAtEnd.FindStringSubmatch(body); found != nil {
		return strings.TrimSuffix(body, found[0]), model.Outcome(found[1])
	}
	return body, ""
}

// newPost takes the additions out of the user's own post. Another's stays whole, as anyone could hide a line behind the markers.
func newPost(read model.Post) post {
	p, words := post{Post: read, whole: read.Body}, withoutFooter(read.Body)
	if !strings.HasPrefix(words, replyMarker) { // each of its sections has an outcome
		words, p.outcome = splitOutcome(words)
	}
	if p.ByViewer {
		p.Body = words
	}
	return p
}
