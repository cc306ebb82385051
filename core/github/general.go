package github

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"copilot-review-reader/core/body"
	"copilot-review-reader/core/comment"
	"copilot-review-reader/core/digest"
	"copilot-review-reader/core/text"
)

// general is a comment outside the threads: a review's body, a conversation comment, or a finding in one of them.
type general struct {
	*comment.Comment
	said post
	text string // without noise, also where Body is raw
	// discussion is the post and the replies from our side that refer to it.
	discussion []post
	// isReply is set when the comment is shown as a reply to those in answers, and not on its own.
	isReply bool
	answers []*general

	isNotice, isReview, hasLocated bool
	words, sameAs                  string // worked out when first needed
}

func (g *general) gist() string {
	if g.sameAs == "" {
		g.sameAs = body.Gist(g.text, g.said.byBot)
	}
	return g.sameAs
}

func (n *normaliser) addGenerals() {
	generals := n.readGenerals()
	n.attachAnswers(generals)
	leaveOutRepeats(generals)
	for _, g := range generals {
		// A finding's id changes with its text, so an edit of the post around it does not undo its answer.
		g.Answered = n.isAnswered(g.discussion, func(post) bool { return g.Review == "" })
		g.AwaitsReply = g.Answered && !g.Resolved && g.LeftOut == "" && g.discussion[len(g.discussion)-1].leftOpen
	}
	if n.Unanswered {
		n.leaveOutSettled(generals)
	}
	for _, g := range generals {
		isUncounted := g.isNotice && g.text == "" // a notice has a sentence of its own
		if g.isReply {
			g.LeftOut = strayAnswer
			isUncounted = len(g.answers) == 0 || slices.ContainsFunc(g.answers, func(to *general) bool { return to.LeftOut == "" || to.LeftOut == answered })
		}
		if isUncounted && g.LeftOut != "" && !n.returnsLeftOut() {
			continue
		}
		n.add(g.Comment)
	}
}

// readGenerals returns them oldest first, each post before its findings.
func (n *normaliser) readGenerals() (generals []*general) {
	seen := map[string]bool{}
	read := func(said post, kind comment.Kind, id, route, fragment string) {
		// GitHub wraps every batch of thread comments in a review with no body.
		if said.isVisible() && (strings.TrimSpace(said.body) != "" || said.state == "APPROVED") && !seen[id] {
			seen[id], generals = true, append(generals, n.takeApart(said, kind, id, route, fragment)...)
		}
	}
	for _, said := range n.reviews {
		read(said, comment.Review, reviewPrefix+said.id, fmt.Sprintf("/pulls/%d/reviews/%s", n.Number, said.id), "#pullrequestreview-"+said.id)
	}
	for _, said := range n.conversation {
		read(said, comment.Conversation, conversationPrefix+said.id, "/issues/comments/"+said.id, "#issuecomment-"+said.id)
	}
	for _, said := range n.inserts {
		read(said, comment.Conversation, descriptionPrefix+said.id, fmt.Sprintf("/pulls/%d", n.Number), "")
	}
	slices.SortStableFunc(generals, func(a, b *general) int { return strings.Compare(a.CreatedAt, b.CreatedAt) })
	return generals
}

var verdicts = map[string]comment.Verdict{"APPROVED": comment.Approved, "CHANGES_REQUESTED": comment.ChangesRequested}

func (n *normaliser) takeApart(said post, kind comment.Kind, id, route, fragment string) []*general {
	read := n.readGeneral(said, kind)
	c := n.newComment(said, id, kind, route, fragment)
	c.Body, c.Severity, c.Verdict, c.Statements = read.Text, read.Severity, verdicts[said.state], []string{said.statement(read.Text, nil)}
	c.Resolved = said.state == "DISMISSED" || n.isDone(c)
	c.Body, c.LeftOut = n.bodyOf(said, read), string(read.LeftOut)
	switch {
	case said.byViewer && kind == comment.Conversation && slices.Contains(n.posted, replyDigest(said.body)):
		c.LeftOut = postedAnswer // version 0.1.0 posted replies bare, and noted them in the state
	case read.Text == "" && n.WithLeftOut && !n.Raw && !said.plain:
		c.Body, c.LeftOut = body.Visible(said.body), cmp.Or(c.LeftOut, emptied)
	case read.Text == "":
		c.LeftOut = cmp.Or(c.LeftOut, emptied)
	}
	parts := []*general{{Comment: c, said: said, text: read.Text, discussion: []post{said}, isNotice: read.Progress.IsNotice(), isReview: read.Progress == body.Reviewed}}

	repeats := map[string]int{}
	for _, finding := range read.Findings {
		key := digest.Of(finding.Path, finding.Text)
		repeats[key]++
		finding.Commit = cmp.Or(finding.Commit, said.commit, read.Commit)
		found := n.newComment(said, id+"-"+digest.Of(key, strconv.Itoa(repeats[key]))[:6], comment.Review, route, fragment)
		n.fillFinding(said, found, finding)
		parts[0].hasLocated = parts[0].hasLocated || found.Origin.Path != ""
		parts = append(parts, &general{Comment: found, said: said, text: finding.Text, discussion: []post{said}})
	}
	return parts
}

func (n *normaliser) fillFinding(said post, c *comment.Comment, finding body.Finding) {
	c.Body, c.Severity, c.Review = finding.Text, finding.Severity, said.id
	c.Statements = []string{said.statement(finding.Text, finding.Suggestion)}
	if path, ok := n.pathOf(finding.Path); ok {
		c.Origin = comment.Origin{Path: path, Lines: finding.Lines, Commit: finding.Commit}
		c.Origin.Excerpt = func() (int, []string) { return finding.Lines.Start, finding.Code }
	} else if finding.Path != "" {
		c.Body = strayPath(finding.Path) + c.Body
	}
	if !c.Origin.Lines.IsZero() {
		c.Suggestion = finding.Suggestion
	} else if finding.Suggestion != nil {
		c.Body += "\n\n" + text.Fence("suggestion", *finding.Suggestion)
	}
	c.Resolved = said.state == "DISMISSED" || n.isDone(c)
}
