package discussion

import (
	"slices"
	"strings"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/internal/bots"
	"copilot-review-reader/core/internal/courtesy"
)

// word is a post that asks for something, or that answers.
type word struct {
	Post
	said     string // without noise
	isAnswer bool
	// reach is the time up to which an answer has dealt with what was said.
	reach string
}

// turn holds the words of one discussion in their order. Posts that neither ask nor answer are not in it.
type turn struct {
	id    string // of its comment
	first Post   // which began the discussion, whatever it says
	words []word
}

// newTurn begins with a word that asks, even if it has no text, as a suggestion or a picture may stand alone.
func newTurn(id string, first Post, said string) turn {
	return turn{id, first, []word{{Post: first, said: said}}}
}

// take adds a reply to t, and returns whether it is a word.
func (l *lister) take(t *turn, reply Post, said string) bool {
	isAnswer := said != "" && l.isAnswer(*t, reply)
	// Our own "Agreed" is an answer, unless there is nothing to answer.
	if (!isAnswer || len(t.words) == 0) && reply.asksNothing(said) {
		return false
	}
	w := word{Post: reply, said: said, isAnswer: isAnswer}
	if isAnswer {
		w.reach = l.reachOf(*t, reply)
	}
	t.words = append(t.words, w)
	return true
}

// reachOf is an answer's own time, unless this clone posted it. It then answers only what the clone had read.
func (l *lister) reachOf(t turn, answer Post) string {
	marked := l.marks.reach(t.id, answer.Body)
	isOfEarlierAnswer := slices.ContainsFunc(t.words, func(w word) bool { return w.reach == marked && w.Body == answer.Body })
	if !answer.ByViewer || marked == "" || isOfEarlierAnswer {
		return answer.CreatedAt
	}
	return min(marked, answer.CreatedAt)
}

// isAnswer judges the next reply in t. Whoever started a discussion does not answer it by adding to it, as a reviewer who
// writes "and the same below". The exceptions are a reply that this tool posted, and the author's reply to someone who
// has joined in.
func (l *lister) isAnswer(t turn, reply Post) bool {
	switch {
	case !l.isOurSide(reply), t.first.ByViewer && !reply.ByViewer: // the user is the reviewer here
		return false
	case reply.Author != t.first.Author || reply.byTool || slices.Contains(l.marks.Posted, followUpDigest(t.first, reply.Body)):
		return true
	}
	return reply.Author == l.Author && len(t.words) > 0 && !l.isOurSide(t.words[len(t.words)-1].Post) && !courtesy.Is(reply.Body)
}

// asksNothing reports whether all of a reply is empty, courtesy, or a bot's sign that it is satisfied.
func (p Post) asksNothing(said string) bool {
	return said == "" || courtesy.Is(said) || p.Author.IsBot && (body.WithoutStamps(said) == "" || p.hasSatisfiedMarker())
}

// hasSatisfiedMarker does not count a marker that the bot only quotes or shows as code.
func (p Post) hasSatisfiedMarker() bool {
	return !p.isPlain && slices.ContainsFunc(bots.WithLogin(p.Author.Login).Satisfied, func(marker string) bool {
		return strings.Contains(withoutQuotes(p.Body), marker) && !strings.Contains(body.Visible(p.Body), marker)
	})
}

// lastAnswer returns an index of t.words, or -1.
func (t turn) lastAnswer() int {
	for i, w := range slices.Backward(t.words) {
		if w.isAnswer {
			return i
		}
	}
	return -1
}

// lastAnswerText is "" if there is no answer.
func (t turn) lastAnswerText() string {
	if last := t.lastAnswer(); last != -1 {
		return t.words[last].said
	}
	return ""
}

// isAnswered reports whether an answer is the last word, and reaches all the others and their edits.
func (t turn) isAnswered() bool {
	last := t.lastAnswer()
	if last == -1 || last != len(t.words)-1 {
		return false
	}
	return !slices.ContainsFunc(t.words, func(w word) bool { return w.asksAfter(t.words[last].reach) })
}

func (w word) asksAfter(at string) bool {
	return !w.isAnswer && (w.shownAt() > at || w.isEditedAfter(at))
}

// isEditedAfter passes over the edit by which a bot marks its own post as dealt with.
func (w word) isEditedAfter(at string) bool {
	return w.EditedAt > at && !(w.Author.IsBot && (body.WithoutStamps(w.said) != w.said || w.hasSatisfiedMarker()))
}

// said is the text of a post in a thread without its noise, and with any suggestion.
func (d *Discussion) said(p Post) string { return d.read(p, comment.Thread, false).Text }
