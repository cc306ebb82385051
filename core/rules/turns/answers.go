package turns

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/model"
	"copilot-review-reader/core/text/markdown"
)

// GitHub has no replies in the conversation, so people answer there with a link or a quote, and we do with a marker.

// attachAnswers makes each general comment from our side that refers to earlier ones a reply to them.
func (l *lister) attachAnswers(generals []*general) {
	byID := map[string]*general{}
	for i, g := range generals {
		byID[g.ID] = g
		if g.LeftOut == model.ApprovingRemark {
			l.attachGoAhead(g, generals[:i])
		}
		if g.isFinding() || !l.isOurSide(g.post) || g.Verdict != "" {
			continue
		}
		reply := g.post
		sections := sectionsOf(reply.Body)
		for _, s := range sections {
			g.isReply = true
			reply.Body, reply.byTool, reply.leftOpen, reply.outcome = s.text, true, s.leftOpen, s.outcome
			l.attach(g, reply, markdown.Visible(s.text), byID[s.id])
		}
		if sections == nil && g.LeftOut == "" {
			reply.byTool = hasPlainMarker(reply.Body)
			l.attach(g, reply, g.text, append(linkedFrom(g.text, byID), quotedIn(g.text, generals[:i])...)...)
		}
	}
}

// attachGoAhead makes a courtesy the reply to each question that we have put to its author, and left open.
func (l *lister) attachGoAhead(from *general, earlier []*general) {
	for _, g := range earlier {
		last := g.turn.messages[len(g.turn.messages)-1]
		if g.post.Author == from.post.Author && last.leftOpen && g.turn.endsInQuestion() && !g.Resolved {
			g.turn.messages = append(g.turn.messages, message{post: from.post, said: from.text, isCourtesy: true})
			shown := l.newReply(from.post, from.text)
			shown.Statement = from.post.statement(from.text, nil)
			g.Replies, g.Statements = append(g.Replies, shown), append(g.Statements, shown.Statement)
			noteActivity(g.Comment, from.post)
			from.isReply, from.answers = true, append(from.answers, g)
		}
	}
}

// attach adds reply, which stands in from, to each target. A target that is itself a reply stands for what it answers.
func (l *lister) attach(from *general, reply post, said string, targets ...*general) {
	var roots []*general
	for _, target := range targets {
		switch {
		case target == nil || target == from:
		case !target.isReply:
			roots = append(roots, target)
		case len(sectionsOf(target.post.Body)) <= 1: // of several sections, it is not known which is meant
			roots = append(roots, target.answers...)
		}
	}
	for i, root := range roots {
		if slices.Contains(roots[:i], root) {
			continue
		}
		if !waitsItself(reply, root) {
			from.isReply = true
			from.answers = append(from.answers, root)
			l.take(&root.turn, reply, said)
		}
		shown := l.newReply(reply, l.shown(reply, said))
		if !reply.ByViewer {
			shown.Statement = reply.statement(said, nil)
			root.Statements = append(root.Statements, shown.Statement)
		}
		root.Replies = append(root.Replies, shown)
		noteActivity(root.Comment, reply)
	}
}

// waitsItself reports whether a reply stays a comment of its own, and answers nothing. The user may link a comment to ask
// the agent for it, or quote our answer to reject it. And the author's reply to the user waits for the user.
func waitsItself(reply post, root *general) bool {
	return !reply.byTool && (reply.ByViewer || root.post.ByViewer)
}

var linkForms = []struct{ fragment, idPrefix string }{{"#issuecomment-", conversationPrefix}, {"#pullrequestreview-", reviewPrefix}}

// linkedFrom finds links such as …/pull/7#issuecomment-12 outside quotes, whose links are someone else's.
func linkedFrom(said string, byID map[string]*general) (targets []*general) {
	for line := range strings.Lines(withoutQuotes(said)) {
		for _, form := range linkForms {
			for _, rest := range strings.Split(line, form.fragment)[1:] {
				number := strings.TrimSuffix(rest, strings.TrimLeft(rest, "0123456789"))
				targets = append(targets, byID[form.idPrefix+number])
			}
		}
	}
	return targets
}

func isQuote(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), ">") }

func withoutQuotes(said string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(said, "\n"), isQuote), "\n")
}

// quotedIn returns, for each quote, the one earlier comment that it is from.
func quotedIn(said string, earlier []*general) (targets []*general) {
	var quote string
	inFence := false
	for line := range strings.Lines(said + "\n\n") {
		if strings.HasPrefix(line, "```") {
			inFence = !inFence
		}
		if isQuote(line) && !inFence {
			_, quoted, _ := strings.Cut(line, ">")
			if !isQuote(quoted) { // a quote in the quote is from a comment before that one
				quote += " " + quoted
			}
		} else if quote != "" {
			targets = append(targets, sourceOf(wordsOf(quote), earlier))
			quote = ""
		}
	}
	return targets
}

// sourceOf prefers a comment that is quoted whole. A few words, or words that different comments share, name none.
func sourceOf(quote string, earlier []*general) *general {
	const fewestWords = 3
	count := len(strings.Fields(quote))
	var partly []*general
	for _, g := range slices.Backward(earlier) {
		if count > 0 && g.quotableWords() == quote {
			return g
		}
		if count >= fewestWords && strings.Contains(g.quotableWords(), quote) {
			partly = append(partly, g)
		}
	}
	if len(partly) == 0 {
		return nil
	}
	// A review's body has the text of its findings too.
	if i := slices.IndexFunc(partly, (*general).isFinding); i != -1 {
		review := partly[i].post.ID
		partly = slices.DeleteFunc(partly, func(g *general) bool { return !g.isFinding() && g.post.ID == review })
	}
	newest := partly[0]
	if slices.ContainsFunc(partly, func(g *general) bool { return g.Author != newest.Author || g.text != newest.text }) {
		return nil
	}
	return newest
}

// quotableWords are those of the text as the page shows it, noise and all, since that is what a person quotes.
func (g *general) quotableWords() string {
	if g.words == "" {
		shown := g.text
		if !g.isFinding() && g.post.Author.IsBot && !g.post.isPlain {
			shown = markdown.Visible(g.post.Body)
		}
		g.words = wordsOf(withoutQuotes(shown))
	}
	return g.words
}

// wordsOf drops markup and spacing, and has a space at each end so that only whole words match.
func wordsOf(said string) string {
	words := strings.FieldsFunc(strings.ToLower(said), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return " " + strings.Join(words, " ") + " "
}
