package github

import (
	"slices"
	"strings"
	"unicode"

	"copilot-review-reader/core/body"
)

// GitHub has no replies in the conversation, so people answer there with a link or a quote, and we do with a marker.

// attachAnswers makes each general comment from our side that refers to earlier ones a reply to them.
func (n *normaliser) attachAnswers(generals []*general) {
	byID := map[string]*general{}
	for i, g := range generals {
		if byID[g.ID] = g; g.Review != "" || !n.isOurSide(g.said) || g.Verdict != "" {
			continue
		}
		if sections := sectionsOf(g.said.body); sections != nil {
			g.isReply = true
			for _, s := range sections {
				reply := g.said
				reply.body, reply.byTool, reply.leftOpen = s.text, true, s.leftOpen
				n.attach(g, reply, body.Visible(s.text), byID[s.id])
			}
		} else if g.LeftOut == "" {
			reply := g.said
			reply.byTool = isPlain(reply.body)
			n.attach(g, reply, g.text, append(linkedFrom(g.text, byID), quotedIn(g.text, generals[:i])...)...)
		}
	}
}

// attach adds reply, which stands in from, to each target. A target that is itself a reply stands for what it answers.
func (n *normaliser) attach(from *general, reply post, said string, targets ...*general) {
	var roots []*general
	for _, target := range targets {
		switch {
		case target == nil || target == from:
		case target.isReply && len(sectionsOf(target.said.body)) > 1:
			// It answers many comments, and which of them is meant is not known.
		case target.isReply:
			roots = append(roots, target.answers...)
		default:
			roots = append(roots, target)
		}
	}
	for i, root := range roots {
		if slices.Contains(roots[:i], root) {
			continue
		}
		from.isReply, from.answers = true, append(from.answers, root)
		root.discussion = append(root.discussion, reply)
		root.Replies = append(root.Replies, n.newReply(reply, said))
		noteActivity(root.Comment, reply)
		if !reply.byViewer {
			root.Statements = append(root.Statements, reply.statement(said, nil))
		}
	}
}

// linkedFrom finds links such as …/pull/7#issuecomment-12 outside quotes, whose links are someone else's.
func linkedFrom(said string, byID map[string]*general) (targets []*general) {
	for line := range strings.Lines(said) {
		if isQuote(line) {
			continue
		}
		for _, form := range [][2]string{{"#issuecomment-", conversationPrefix}, {"#pullrequestreview-", reviewPrefix}} {
			for _, rest := range strings.Split(line, form[0])[1:] {
				targets = append(targets, byID[form[1]+rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]])
			}
		}
	}
	return targets
}

func isQuote(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " "), ">") }

// quotedIn returns, for each quote, the one earlier comment that it is from.
func quotedIn(said string, earlier []*general) (targets []*general) {
	var quote string
	inFence := false
	for line := range strings.Lines(said + "\n\n") {
		if strings.HasPrefix(line, "```") {
			inFence = !inFence
		}
		if inner := strings.TrimLeft(line, " "); isQuote(line) && !inFence {
			if !isQuote(inner[1:]) { // a quote in the quote is from a comment before that one
				quote += inner
			}
		} else if quote != "" {
			targets, quote = append(targets, sourceOf(wordsOf(quote), earlier)), ""
		}
	}
	return targets
}

// sourceOf prefers a comment that is quoted whole. A few words, or words that different comments share, name none.
func sourceOf(quote string, earlier []*general) *general {
	const fewestWords = 3
	var partly []*general
	for _, g := range slices.Backward(earlier) {
		if g.words == "" {
			g.words = wordsOf(withoutQuotes(g.quotable()))
		}
		if g.words == quote && strings.TrimSpace(quote) != "" {
			return g
		}
		if len(strings.Fields(quote)) >= fewestWords && strings.Contains(g.words, quote) {
			partly = append(partly, g)
		}
	}
	// A review's body has the text of its findings too.
	if findings := slices.DeleteFunc(slices.Clone(partly), func(g *general) bool { return g.Review == "" }); len(findings) > 0 {
		partly = slices.DeleteFunc(partly, func(g *general) bool { return g.Review == "" && g.said.id == findings[0].said.id })
	}
	if len(partly) == 0 || slices.ContainsFunc(partly, func(g *general) bool { return g.Author != partly[0].Author || g.gist() != partly[0].gist() }) {
		return nil
	}
	return partly[0]
}

// quotable is the text as the page shows it, noise and all, since that is what a person quotes.
func (g *general) quotable() string {
	if g.Review == "" && g.said.byBot && !g.said.plain {
		return body.Visible(g.said.body)
	}
	return g.text
}

func withoutQuotes(said string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(said, "\n"), isQuote), "\n")
}

// wordsOf drops markup and spacing, and has a space at each end so that only whole words match.
func wordsOf(said string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(said), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ") + " "
}
