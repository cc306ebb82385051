package turns

import (
	"slices"
	"strings"

	"copilot-review-reader/core/bots"
	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// message is a post that asks for something, or that answers.
type message struct {
	post
	said     string // without noise
	isAnswer bool
	// isCourtesy is set for one that counts only because it replies to our question.
	isCourtesy bool
	// coversUntil is the time up to which an answer has dealt with what was said.
	coversUntil string
}

// turn holds the messages of one discussion in their order. Posts that neither ask nor answer are not in it.
type turn struct {
	id       string // of its comment
	first    post   // which began the discussion, whatever it says
	messages []message
	// isLeftOpen is set for a thread that our side has not resolved.
	isLeftOpen bool
}

// newTurn begins with a message that asks, even if it has no text, as a suggestion or a picture may stand alone.
func newTurn(id string, first post, said string) turn {
	return turn{id: id, first: first, messages: []message{{post: first, said: said}}}
}

// take adds a reply to t, and returns whether it is a message.
func (l *lister) take(t *turn, reply post, said string) bool {
	isAnswer := said != "" && l.isAnswer(*t, reply)
	// Our own "Agreed" is an answer, unless there is nothing to answer.
	isCourtesy := (!isAnswer || len(t.messages) == 0) && reply.asksNothing(said)
	if isCourtesy && !(said != "" && t.isLeftOpen && t.endsInQuestion()) {
		return false
	}
	w := message{post: reply, said: said, isAnswer: isAnswer, isCourtesy: isCourtesy}
	if isAnswer {
		w.coversUntil = l.coveredBy(*t, reply)
	}
	t.messages = append(t.messages, w)
	return true
}

// endsInQuestion reports whether the last word is our answer, and a "Sounds good" may be the go-ahead for it.
func (t turn) endsInQuestion() bool {
	last := t.lastAnswer()
	return last != -1 && last == len(t.messages)-1 && mayAsk(t.messages[last].said)
}

// offers are how a question is put without its mark. A false one costs only a second look at a courtesy.
var offers = []string{
	"let me know", "lmk", "tell me", "shall i", "should i", "if you", "unless you", "up to you", "your call", "want me", "happy to",
	"i can ", "i could ", "i propose", "i suggest", "please ", "wdyt",
}

func mayAsk(said string) bool {
	said = strings.ToLower(said)
	return strings.ContainsAny(said, "?？؟") || slices.ContainsFunc(offers, func(offer string) bool { return strings.Contains(said, offer) })
}

// coveredBy is an answer's own time, unless this clone posted it. It then answers only what the clone had read.
func (l *lister) coveredBy(t turn, answer post) string {
	marked := l.marks.coveredUntil(t.id, answer.Body)
	isOfEarlierAnswer := slices.ContainsFunc(t.messages, func(w message) bool { return w.coversUntil == marked && w.Body == answer.Body })
	if !answer.ByViewer || marked == "" || isOfEarlierAnswer {
		return answer.CreatedAt
	}
	return min(marked, answer.CreatedAt)
}

// isAnswer judges the next reply in t. Whoever started a discussion does not answer it by adding to it, as a reviewer who
// writes "and the same below". The exceptions are a reply that this tool posted, and the author's reply to someone who
// has joined in.
func (l *lister) isAnswer(t turn, reply post) bool {
	switch {
	case !l.isOurSide(reply), t.first.ByViewer && !reply.ByViewer: // the user is the reviewer here
		return false
	case reply.Author != t.first.Author || reply.byTool || reply.outcome != "" || slices.Contains(l.marks.Posted, followUpDigest(t.first, reply.Body)):
		return true
	}
	return reply.Author == l.Author && len(t.messages) > 0 && !l.isOurSide(t.messages[len(t.messages)-1].post) && !bots.IsCourtesy(reply.Body)
}

// asksNothing reports whether all of a reply is empty, courtesy, or a bot's sign that it is satisfied.
func (p post) asksNothing(said string) bool {
	return said == "" || bots.IsCourtesy(said) || p.Author.IsBot && (bots.WithoutStamps(said) == "" || p.hasSatisfiedMarker())
}

// hasSatisfiedMarker does not count a marker that the bot only quotes or shows as code.
func (p post) hasSatisfiedMarker() bool {
	return !p.isPlain && slices.ContainsFunc(bots.WithLogin(p.Author.Login).Satisfied, func(marker string) bool {
		return strings.Contains(withoutQuotes(p.Body), marker) && !strings.Contains(markdown.Visible(p.Body), marker)
	})
}

// lastAnswer returns an index of t.messages, or -1.
func (t turn) lastAnswer() int {
	for i, w := range slices.Backward(t.messages) {
		if w.isAnswer {
			return i
		}
	}
	return -1
}

// isAnswered reports whether an answer is the last word, and covers all the others and their edits.
func (t turn) isAnswered() bool {
	last := t.lastAnswer()
	if last == -1 || last != len(t.messages)-1 {
		return false
	}
	return !slices.ContainsFunc(t.messages, func(w message) bool { return w.asksAfter(t.messages[last].coversUntil) })
}

func (w message) asksAfter(at string) bool {
	return !w.isAnswer && !w.isCourtesy && (w.shownAt() > at || w.isEditedAfter(at))
}

// isEditedAfter passes over the edit by which a bot marks its own post as dealt with.
func (w message) isEditedAfter(at string) bool {
	return w.EditedAt > at && !(w.Author.IsBot && (bots.WithoutStamps(w.said) != w.said || w.hasSatisfiedMarker()))
}

// said is the text of a post in a thread without its noise, and with any suggestion.
func (d *Discussion) said(p post) string { return d.read(p, model.ThreadKind, false).Text }
